// Tells the subgraphs that an op called from those that were invoked as signatures of their own. A
// TFLite profile does not record who called whom, so this infers it from the ops that can call a
// subgraph and from the time that they took.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

// True for TFLite's control flow, for StableHLO's ops that have a body, and for TensorFlow's
// ("Flex") ops, which may run a function.
bool can_call_subgraph(std::string_view type);

// Finds the signature that each subgraph belongs to. sections[0] is the run, and the rest are the
// other subgraphs. starts[i] is the first run_order in sections[i + 1], and element i of the result
// is the position in `sections` of the section whose total includes sections[i + 1]:
//
//   0      an op of the run called it, directly or through other subgraphs
//   i + 1  no op could have called it, so it is a signature itself
//   other  an op of that other signature called it
std::vector<std::size_t> find_signatures(const std::vector<Section>& sections,
                                         const std::vector<std::int64_t>& starts);

}  // namespace profwire::tool::report
