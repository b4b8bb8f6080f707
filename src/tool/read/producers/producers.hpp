// One read_message() for each message type that holds a profile. Each applies its producer's rules
// for adding up figures, which its file states.
#pragma once

#include <string_view>

#include "tool/common/file_types.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

struct ReadHints {
  // If a message has both a list of ops and a list of types, make the ops the run.
  bool needs_ops = false;
  bool needs_timeline = false;
};

// TFLite's message has no count of runs, so these two infer it unless profile.runs is set.
void read_message(const tflite_profiling::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const tflite_profiling::ModelProfilingData& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const tflite_profiling::ModelRuntimeDetails& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const tflite_benchmark::BenchmarkResult& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const prof_dag::ProfDAGProtos& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::GraphNodeProto& root, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::MultiGraphNodeProto& root, const ReadHints& hints,
                  Profile& profile);
void read_message(const tfprof::ProfileProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::AdviceProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::OpLogProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof_legacy::OpLog& message, const ReadHints& hints, Profile& profile);

// Returns a row with the name, the stem and the type of one of TFLite's ops.
Row tflite_op_named(std::string_view name, std::string_view type);

// Adds a doubt if two rows have the same name. Use it where the producer's names are unique:
// concatenated protobuf messages parse as one with the lists joined, and a repeated name may be the
// only sign of that.
void doubt_repeated_names(const Section& section, Profile& profile);

}  // namespace profwire::tool
