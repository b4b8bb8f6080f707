// Lists the profiling messages that producers write as whole files. The tool tries these on its
// input, and each needs a read_message() in read/producers/producers.hpp.
#pragma once

#include <string_view>
#include <tuple>

#include <profwire/schemas/benchmark_result.hpp>
#include <profwire/schemas/model_runtime_info.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace profwire::tool {

template <class Type>
struct FileType {
  using Message = Type;
  constexpr FileType(std::string_view its_producer, int its_rank)
      : producer(its_producer), rank(its_rank) {}

  std::string_view producer;
  int rank;  // of two types that fit a file equally well, the one with the lower rank is taken
};

// Some types rank lower because their files can also be valid as an earlier type. A legacy OpLog
// that holds no zeros is a valid OpLogProto, and an op log with only names and flops is a valid
// ModelProfilingData. The last two fit short files by chance: Caffe2's net name "Model" also
// decodes as a latency. The rows are in the order of their ranks.
inline constexpr std::tuple file_types{
    FileType<tflite_profiling::BenchmarkProfilingData>("TFLite", 0),
    FileType<prof_dag::ProfDAGProtos>("Caffe2", 0),
    FileType<tfprof::GraphNodeProto>("tfprof", 0),
    FileType<tfprof::MultiGraphNodeProto>("tfprof", 0),
    FileType<tfprof::ProfileProto>("tfprof", 0),
    FileType<tfprof::AdviceProto>("tfprof", 0),
    FileType<tfprof::OpLogProto>("tfprof", 0),
    FileType<tfprof_legacy::OpLog>("tfprof", 1),
    FileType<tflite_profiling::ModelProfilingData>("TFLite", 2),
    FileType<tflite_profiling::ModelRuntimeDetails>("TFLite", 3),
    FileType<tflite_benchmark::BenchmarkResult>("TFLite", 3),
};

template <class Visit>
void for_each_file_type(Visit visit) {
  std::apply([&](const auto&... type) { (visit(type), ...); }, file_types);
}

}  // namespace profwire::tool
