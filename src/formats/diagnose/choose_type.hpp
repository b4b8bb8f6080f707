// Chooses which of several message types some encoded bytes are. That they parse says little: a
// string field accepts any submessage, and anything else passes as an unknown field. So the type is
// the one that knows the most of their bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/diagnose/wire_stats.hpp"

namespace profwire::detail::diagnose {

using Candidates = std::vector<const MessageDescriptor*>;

// One or two fields can match a type by chance.
inline constexpr std::size_t fields_beyond_chance = 3;

// Returns the stats of the candidate that knows the most bytes, and of those that know as many, in
// the order of `candidates`. Among these, a sound reading is preferred to one with a fault, and
// then one that holds no zero which proto3 would have left out. Pre: there is a candidate.
std::vector<WireStats> best_readings(const std::vector<Bytes>& messages,
                                     const Candidates& candidates, std::uint32_t max_depth);

// Whether the bytes are of this type, if perhaps damaged or from a newer producer: it knows most of
// them, or it knows a few fields for each that it does not.
bool is_evident(const WireStats& stats);

inline bool fits(const WireStats& stats) { return stats.is_sound() && is_evident(stats); }

}  // namespace profwire::detail::diagnose
