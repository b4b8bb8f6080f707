// nanopb's descriptors of the eight file types, in the order of test::MeasuredTypes.
#pragma once

#include "prof_dag.pb.h"
#include "tflite_profiling.pb.h"
#include "tfprof_log.pb.h"
#include "tfprof_log_legacy.pb.h"
#include "tfprof_output.pb.h"

static const pb_msgdesc_t* const file_types[] = {
    caffe2_ProfDAGProtos_fields,
    tflite_profiling_BenchmarkProfilingData_fields,
    tensorflow_tfprof_GraphNodeProto_fields,
    tensorflow_tfprof_MultiGraphNodeProto_fields,
    tensorflow_tfprof_AdviceProto_fields,
    tensorflow_tfprof_OpLogProto_fields,
    tensorflow_tfprof_ProfileProto_fields,
    tensorflow_tfprof_legacy_OpLog_fields,
};
