// The numbers by which a file's type is guessed. They count fields at all depths, as a Survey does.
#pragma once

#include <cstddef>
#include <cstdint>

namespace profwire::detail::diagnose::threshold {

// One or two fields can match a type by chance.
inline constexpr std::size_t fields_beyond_chance = 3;
// Text that is cut up at random lengths can have a few sound fields, but not this many.
inline constexpr std::size_t fields_of_a_truncated_stream = 8;
// A repair that brings out this many more sound fields has found the damage.
inline constexpr std::size_t fields_of_a_repair = 4;

// A newer producer adds fields, but never changes a wire type or breaks the format, so either of
// those costs this many points where an unknown field costs one.
inline constexpr std::uint64_t cost_of_a_wrong_field = 4;
// Damage spoils a few neighbouring fields. A wrong type spoils them throughout.
inline constexpr std::size_t known_fields_per_conflict = 20;
inline constexpr std::size_t known_fields_per_fault = 4;

// Past these no rest of a file makes a type plausible in practice, so its survey stops.
constexpr bool is_hopeless(std::size_t known, std::size_t conflicting, std::size_t errors) {
  return errors > 8 || (conflicting > 64 && conflicting > known / 4);
}

// A string swallows any submessage, so a wrong type often reads a damaged file without a fault.
// The type with the fault wins if it explains more than twice as much, and some for small files.
constexpr bool outweighs_its_error(std::int64_t invalid_score, std::int64_t valid_score) {
  return invalid_score > 2 * valid_score + 4;
}

// Types that share their first fields score alike, so another is named beside the one that was
// asked for only if it scores half as much again, and some for small files.
constexpr bool fits_clearly_better(std::int64_t score, std::int64_t score_of_given) {
  return 2 * score > 3 * score_of_given + 2;
}

// Strings that happen to read as submessages can double a wrong type's score, and add some in a
// small file.
constexpr bool leads_beyond_chance(std::int64_t score, std::int64_t rival_score) {
  return score > 2 * rival_score + 4;
}

// Surveying all of a large file takes as long as decoding it. Its start is tried first where that
// is at most a quarter of it, and settles the type if that knows every one of many fields and no
// other type reaches half its score.
inline constexpr std::size_t bytes_of_a_start = 32768;
inline constexpr std::size_t bytes_of_a_large_file = 4 * bytes_of_a_start;
inline constexpr std::size_t fields_of_a_clear_start = 500;
constexpr bool comes_near(std::int64_t rival_score, std::int64_t best_score) {
  return rival_score > best_score / 2;
}

}  // namespace profwire::detail::diagnose::threshold
