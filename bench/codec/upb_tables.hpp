// upb's tables, by the full name of their message.
#pragma once

#include <map>
#include <string>

#include "prof_dag.upb_minitable.h"
#include "tflite_profiling.upb_minitable.h"
#include "tfprof_log.upb_minitable.h"
#include "tfprof_log_legacy.upb_minitable.h"
#include "tfprof_output.upb_minitable.h"

namespace profwire::bench {

inline const upb_MiniTable* upb_table_of(const std::string& type) {
  const std::map<std::string, const upb_MiniTable*> tables = {
      {"caffe2.ProfDAGProtos", &caffe2__ProfDAGProtos_msg_init},
      {"tflite.profiling.BenchmarkProfilingData",
       &tflite__profiling__BenchmarkProfilingData_msg_init},
      {"tensorflow.tfprof.GraphNodeProto", &tensorflow__tfprof__GraphNodeProto_msg_init},
      {"tensorflow.tfprof.MultiGraphNodeProto", &tensorflow__tfprof__MultiGraphNodeProto_msg_init},
      {"tensorflow.tfprof.AdviceProto", &tensorflow__tfprof__AdviceProto_msg_init},
      {"tensorflow.tfprof.OpLogProto", &tensorflow__tfprof__OpLogProto_msg_init},
      {"tensorflow.tfprof.ProfileProto", &tensorflow__tfprof__ProfileProto_msg_init},
      {"tensorflow.tfprof.OpLog", &tensorflow__tfprof_0legacy__OpLog_msg_init}};
  return tables.at(type);
}

}  // namespace profwire::bench
