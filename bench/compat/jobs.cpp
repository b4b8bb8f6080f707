// Compiled twice into one program: with protoc's classes, and with the stand-ins.
#include "compat/jobs.hpp"

#include <memory>
#include <string>

#include "support/require.hpp"

#ifdef WITH_PROTOC
#include <benchmark_result.pb.h>
#include <model_runtime_info.pb.h>
#include <prof_dag.pb.h>
#include <tf_example.pb.h>
#define JOBS jobs_with_protoc
#else
#include "caffe2/proto/prof_dag.pb.h"
#include "tensorflow/core/example/example.pb.h"
#include "tflite/profiling/proto/model_runtime_info.pb.h"
#include "tflite/tools/benchmark/proto/benchmark_result.pb.h"
#define JOBS jobs_with_stand_ins
#endif

namespace profwire::bench {
namespace {

template <class Message>
void make_jobs_if_it_is(const std::string& type, const std::string& bytes, Jobs& jobs) {
  if (Message().GetTypeName() != type) return;
  const auto message = std::make_shared<Message>();
  const auto output = std::make_shared<std::string>();
  require(message->ParseFromString(bytes) && message->SerializeAsString() == bytes,
          "the file comes back byte for byte");
  jobs.parse_new = [&bytes] { require(Message().ParseFromString(bytes), "the file parses"); };
  jobs.parse_reused = [message, &bytes] { require(message->ParseFromString(bytes), "it parses"); };
  jobs.serialize = [message, output] {
    require(message->SerializeToString(output.get()), "the message serializes");
  };
}

}  // namespace

Jobs JOBS(const std::string& type, const std::string& bytes) {
  Jobs jobs;
  make_jobs_if_it_is<caffe2::ProfDAGProtos>(type, bytes, jobs);
  make_jobs_if_it_is<tflite::profiling::BenchmarkProfilingData>(type, bytes, jobs);
  make_jobs_if_it_is<tflite::profiling::ModelRuntimeDetails>(type, bytes, jobs);
  make_jobs_if_it_is<tflite::tools::benchmark::BenchmarkResult>(type, bytes, jobs);
  make_jobs_if_it_is<tensorflow::Example>(type, bytes, jobs);
  require(jobs.serialize != nullptr, "the type has a stand-in");
  return jobs;
}

}  // namespace profwire::bench
