// Large profiles, each made from a real one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/input_file.hpp"
#include "support/require.hpp"

namespace profwire::bench {

// The same nodes again, under new ids.
inline void write_larger_dump(const std::string& from, int copies, const std::string& to) {
  Document<tfprof::ProfileProto> dump;
  require(dump.load(from).ok(), "PROFILE_PROTO can be read");
  Map<std::int64_t, tfprof::ProfileNode> nodes;
  for (std::int64_t id = 0; copies != 0; --copies) {
    for (const auto& entry : dump->nodes) {
      require(clone(entry.value, nodes.ensure(dump.arena(), id++), dump.arena()).ok(),
              "a copy fits");
    }
  }
  dump->nodes = std::move(nodes);
  require(dump.save(to).ok(), "a file can be written");
}

// Messages that follow one another merge, so the root gets all their children.
inline void write_larger_view(const std::string& from, int copies, const std::string& to) {
  const std::string one = contents_of(from);
  std::string all;
  while (copies-- != 0) all += one;
  // Written anew, as the tool refuses messages that were only joined.
  Document<tfprof::GraphNodeProto> view;
  require(view.decode(all).ok() && view.save(to).ok(), "SCOPE_VIEW can be read and written");
}

// The model's ops over and over, so that no name is unique. One in `gap` is left out.
inline void write_long_run(const std::string& from, std::size_t length, std::size_t gap,
                           const std::string& to) {
  Document<tflite_profiling::BenchmarkProfilingData> profile;
  require(profile.load(from).ok() && !profile->runtime_profile->subgraph_profiles.empty(),
          "TFLITE_PROFILE has ops");
  auto& ops = profile->runtime_profile.get()->subgraph_profiles[0].per_op_profiles;
  const auto model = std::exchange(ops, {});
  for (std::size_t i = 1; i <= length; ++i) {
    if (i % gap == 0) continue;
    auto& op = ops.add(profile.arena());
    require(clone(model[i % model.size()], op, profile.arena()).ok(), "a copy fits");
    op.run_order = static_cast<std::int64_t>(i);
  }
  require(profile.save(to).ok(), "a file can be written");
}

}  // namespace profwire::bench
