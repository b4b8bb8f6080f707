// Which subgraphs of a TFLite profile ran inside the ops of which others. The file has no call
// edges, so this goes by the ops that can call a subgraph and by the time that they took.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

// TFLite's control flow, StableHLO's ops with a body, and TensorFlow's ops, which may run a
// function.
bool can_call_subgraph(std::string_view type);

// `sections` are the run and then the other subgraphs, and `starts` has the first run_order of each
// of those. For each of those, the result has the position in `sections` of the one whose total
// includes it: 0, its own where no op could have called it, or that of another such.
std::vector<std::size_t> find_signatures(const std::vector<Section>& sections,
                                         const std::vector<std::int64_t>& starts);

}  // namespace profwire::tool::report
