// Every operation on every schema, as a program with no heap would use them.
#include <profwire/profwire.hpp>
#include <profwire/schemas/benchmark_result.hpp>
#include <profwire/schemas/model_runtime_info.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tf_example.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace pw = profwire;

template <class Message>
bool rewrite(pw::Bytes input, pw::MutableBytes output) {
  pw::FixedArena<4096> arena;
  Message message;
  Message copy;
  return decode(input, message, arena).ok() && clone(message, copy, arena).ok() &&
         message == copy && pw::check_required(copy).ok() && pw::encoded_size(copy).ok() &&
         encode(copy, output).ok();
}

bool rewrite_all(pw::Bytes input, pw::MutableBytes output) {
  return rewrite<pw::prof_dag::ProfDAGProtos>(input, output) ||
         rewrite<pw::tflite_profiling::BenchmarkProfilingData>(input, output) ||
         rewrite<pw::tflite_profiling::ModelRuntimeDetails>(input, output) ||
         rewrite<pw::tflite_benchmark::BenchmarkResult>(input, output) ||
         rewrite<pw::tf::SequenceExample>(input, output) ||
         rewrite<pw::tfprof::MultiGraphNodeProto>(input, output) ||
         rewrite<pw::tfprof::AdviceProto>(input, output) ||
         rewrite<pw::tfprof::OpLogProto>(input, output) ||
         rewrite<pw::tfprof::ProfileProto>(input, output) ||
         rewrite<pw::tfprof_legacy::OpLog>(input, output);
}
