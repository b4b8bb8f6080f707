// Guesses which of several message types some encoded bytes are. That they parse says little: a
// string field accepts any submessage, and anything else passes as an unknown field. So each type
// is scored by how many fields it recognises.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/diagnose/wire_stats.hpp"

namespace profwire::detail::diagnose {

using Candidates = std::vector<const MessageDescriptor*>;

// Returns one WireStats for each candidate, in the same order, summed over all the messages. A
// candidate that is hopeless is abandoned early.
std::vector<WireStats> stats_per_candidate(const std::vector<Bytes>& messages,
                                           const Candidates& candidates, std::uint32_t max_depth);

// A known field adds one point, and every other field or error takes points off.
std::int64_t score_of(const WireStats& stats);

// Whether the bytes could be of this type, allowing for a newer producer and for some damage.
bool is_plausible(const WireStats& stats);

inline bool fits_wholly(const WireStats& stats) { return !stats.error && stats.mismatched() == 0; }

// Returns the plausible candidate with the best score (the first, if several have it), or null. A
// candidate with an error wins only if it scores far more than every candidate without one.
const WireStats* best_fit(const std::vector<WireStats>& all_stats);

// For stats of the start of a file: returns the candidate that fits so clearly that the rest need
// not be scored, or null. thresholds.hpp has the rule.
const WireStats* clear_winner(const std::vector<WireStats>& all_stats);

// Returns best_fit(), or if that is null, the candidate that knows the most fields. Pre:
// `all_stats` is not empty.
const WireStats& nearest_fit(const std::vector<WireStats>& all_stats);

}  // namespace profwire::detail::diagnose
