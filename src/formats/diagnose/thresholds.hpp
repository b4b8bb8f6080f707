// The thresholds by which a file's message type, and any damage to it, is guessed. Fields are
// counted at all depths, as in WireStats, and a score is a result of score_of().
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/wire/format.hpp>

namespace profwire::detail::diagnose::threshold {

// One or two fields can match a type by chance.
inline constexpr std::size_t fields_beyond_chance = 3;
// Text that is split at random lengths can give a few valid fields, but not this many. So this many
// known fields show that a truncated stream of delimited messages really is one.
inline constexpr std::size_t fields_of_a_truncated_stream = 8;
// A trial repair that makes this many more fields valid has found the damage.
inline constexpr std::size_t fields_of_a_repair = 4;

// A newer producer adds fields, but never changes a wire type or breaks the wire format. So each of
// those takes this many points off a score, while an undeclared field takes one.
inline constexpr std::uint64_t cost_of_a_wrong_field = 4;
// Damage spoils a few neighbouring fields, while the wrong type misreads fields throughout. A type
// is plausible only with this many known fields for each conflicting field and for each error.
inline constexpr std::size_t known_fields_per_conflict = 20;
inline constexpr std::size_t known_fields_per_error = 4;

// With this many errors or conflicting fields, the rest of a file does not make the type plausible
// in practice, so it need not be read.
constexpr bool is_hopeless(std::size_t known, std::size_t conflicting, std::size_t errors) {
  return errors > 8 || (conflicting > 64 && conflicting > known / 4);
}

// A string field accepts the bytes of any submessage, so the wrong type often reads a damaged file
// with no error while the right type finds one. The type that found an error wins if it scores more
// than twice as much. The added constant guards against chance in small files.
constexpr bool outweighs_its_error(std::int64_t invalid_score, std::int64_t valid_score) {
  return invalid_score > 2 * valid_score + 4;
}

// Types that share their first fields score alike. So the tool suggests another type than that of
// --type only if it scores over 1.5 times as much, plus a margin for small files.
constexpr bool fits_clearly_better(std::int64_t score, std::int64_t score_of_given) {
  return 2 * score > 3 * score_of_given + 2;
}

// Strings that happen to parse as submessages can double a wrong type's score, and add a few points
// in a small file. A lead counts only if it is larger than that.
constexpr bool leads_beyond_chance(std::int64_t score, std::int64_t rival_score) {
  return score > 2 * rival_score + 4;
}

// Scoring a whole file takes as long as decoding it, so the start of a large file is scored first.
// The start settles the type if it has at least `fields_of_a_clear_start` fields, one type knows
// them all, and no other type has more than half of that type's score.
inline constexpr std::size_t bytes_of_a_start = 32768;
inline constexpr std::size_t bytes_of_a_large_file = 4 * bytes_of_a_start;
inline constexpr std::size_t fields_of_a_clear_start = 500;
constexpr bool comes_near(std::int64_t rival_score, std::int64_t best_score) {
  return rival_score > best_score / 2;
}

// The rest are for diagnosing damage.

// Damage is diagnosed whatever depth the caller allows, so it has a generous limit of its own.
inline constexpr std::uint32_t max_depth_of_a_repair = 4 * default_max_depth;
// Most repairs are tried on only this much of the input, which bounds their cost.
inline constexpr std::size_t bytes_of_a_sample = 65536;
// For the same reason, a stream is recognised by at most this many of its messages.
inline constexpr std::size_t messages_of_a_sample = 1024;

// Input that is shorter than this and all zeros or all 0xFF is not taken for erased flash.
inline constexpr std::size_t min_erased_bytes = 4;
// A message's own last bytes may look like padding, as a double of 0.0 does, but hardly more.
inline constexpr std::size_t max_bytes_like_padding = 8;
// Behind a truncated message, whose end is not known, it takes this many bytes to be padding.
inline constexpr std::size_t min_padding_after_truncation = 16;

// Binary data in which this many LF bytes all follow a CR has had its line ends converted.
inline constexpr std::size_t crlfs_beyond_chance = 8;
// A lost CR is looked for at this many LF bytes before the first error. Each try reads this many
// bytes past the error, to see whether more fields have become valid.
inline constexpr int tries_for_a_lost_cr = 16;
inline constexpr std::size_t bytes_past_a_lost_cr = 1024;

}  // namespace profwire::detail::diagnose::threshold
