// Which of some message types a file holds. Parsing cleanly says little, since a string swallows a
// submessage and anything else is an unknown field, so types are scored by what they recognise.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/diagnose/wire_stats.hpp"

namespace profwire::detail::diagnose {

using Candidates = std::vector<const MessageDescriptor*>;

// One survey for each candidate, over all the messages. A hopeless candidate is dropped early.
std::vector<WireStats> stats_per_candidate(const std::vector<Bytes>& messages,
                                           const Candidates& candidates, std::uint32_t max_depth);

std::int64_t score_of(const WireStats& stats);

// Whether the bytes are of this type, from a newer producer or damaged as they may be.
bool is_plausible(const WireStats& stats);

inline bool fits_wholly(const WireStats& stats) { return !stats.error && stats.mismatched() == 0; }

// The first of the plausible surveys with the best score, or null. One with a fault wins only when
// it explains far more than any without.
const WireStats* best_fit(const std::vector<WireStats>& all_stats);

// For surveys of a file's start: the one that knows every field of many, when no other comes near.
// Otherwise null.
const WireStats* clear_winner(const std::vector<WireStats>& all_stats);

// The best fit among all surveys, plausible or not. Pre: there is one.
const WireStats& nearest_fit(const std::vector<WireStats>& all_stats);

}  // namespace profwire::detail::diagnose
