#include <memory>

#include <profwire/document.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "load/subject.hpp"
#include "support/require.hpp"

namespace profwire::bench {
namespace {

template <class Message>
Subject subject_of() {
  const auto document = std::make_shared<Document<Message>>();
  return {[document](const char* path) { require(document->load(path).ok(), "profwire loads"); },
          [document](const char* path) { require(document->save(path).ok(), "profwire saves"); }};
}

}  // namespace

Subject subject_for(const std::string& type, const std::string& /*mode*/) {
  if (type == "caffe2.ProfDAGProtos") return subject_of<prof_dag::ProfDAGProtos>();
  if (type == "tensorflow.tfprof.GraphNodeProto") return subject_of<tfprof::GraphNodeProto>();
  if (type == "tensorflow.tfprof.OpLogProto") return subject_of<tfprof::OpLogProto>();
  if (type == "tensorflow.tfprof.ProfileProto") return subject_of<tfprof::ProfileProto>();
  require(type == "tflite.profiling.BenchmarkProfilingData", "the benchmark knows the type");
  return subject_of<tflite_profiling::BenchmarkProfilingData>();
}

}  // namespace profwire::bench
