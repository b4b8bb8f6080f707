// Each producer's counting rules, as docs/schemas.md tells them. Pre: `profile` has no rows, and
// has its `in_ticks`, and its `log` if it came from one.
#pragma once

#include "tool/common/file_types.hpp"
#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

struct ReadHints {
  bool needs_ops = false;  // where a message has a list of ops beside one of types
};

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
void read_message(const tfprof::OpLogProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof_legacy::OpLog& message, const ReadHints& hints, Profile& profile);

// For a list in which the producer gives no two rows one name. Where a message is nothing but that
// list, this is the only sign that two were joined.
void doubt_repeated_names(const Section& section, Profile& profile);

}  // namespace profwire::tool::report
