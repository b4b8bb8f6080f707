// Each producer's counting rules, as docs/schemas.md tells them. Pre: `profile` has no rows.
#pragma once

#include <optional>

#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "tool/common/input.hpp"
#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

// What is known beside the message.
struct ReadHints {
  std::optional<LogFacts> log;
  bool needs_ops = false;  // where a message has a list of ops beside one of types
};

void read_message(const tflite_profiling::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const tflite_profiling::ModelProfilingData& message, const ReadHints& hints,
                  Profile& profile);
void read_message(const prof_dag::ProfDAGProtos& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::GraphNodeProto& root, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::MultiGraphNodeProto& root, const ReadHints& hints,
                  Profile& profile);
void read_message(const tfprof::ProfileProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof::OpLogProto& message, const ReadHints& hints, Profile& profile);
void read_message(const tfprof_legacy::OpLog& message, const ReadHints& hints, Profile& profile);

}  // namespace profwire::tool::report
