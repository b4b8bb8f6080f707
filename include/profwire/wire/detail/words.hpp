// Work on eight or sixteen bytes at a time. Nothing here reads or writes outside the range it is
// given.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// The top bit of each byte: set in a varint that goes on, and in what is not ASCII.
inline constexpr std::uint64_t high_bits = 0x8080808080808080;

// Decodes up to eight bytes of a varint that were loaded as one little-endian word, by dropping the
// top bit of each byte and closing the gaps. The three steps join neighbours into groups of 14, 28
// and 56 bits. For example, the bytes 96 01 load as 0x0196 and give 150.
PROFWIRE_DETAIL_INLINE std::uint64_t compact_varint_bytes(std::uint64_t bytes) {
  bytes = (bytes & 0x007F007F007F007F) | ((bytes & 0x7F007F007F007F00) >> 1U);
  bytes = (bytes & 0x00003FFF00003FFF) | ((bytes & 0x3FFF00003FFF0000) >> 2U);
  return (bytes & 0x0FFFFFFF) | ((bytes >> 32U) << 28U);
}

// The reverse: puts each seven of the low 56 bits of `value` in a byte of their own, with the top
// bits clear.
PROFWIRE_DETAIL_INLINE std::uint64_t spread_varint_bytes(std::uint64_t value) {
  value = (value & 0x0FFFFFFF) | ((value << 4U) & 0x0FFFFFFF00000000);
  value = (value & 0x00003FFF00003FFF) | ((value << 2U) & 0x3FFF00003FFF0000);
  return value + (value & 0x3F803F803F803F80);
}

#if PROFWIRE_DETAIL_BUILTINS
using WordPair = std::uint64_t __attribute__((vector_size(16)));
#else
struct WordPair {
  std::uint64_t words[2];

  std::uint64_t operator[](std::size_t index) const { return words[index]; }
  void operator|=(const WordPair& other) {
    words[0] |= other[0];
    words[1] |= other[1];
  }
};
#endif

// ORs the piece of `from` at `offset` into `seen`, and if `Copies`, also copies it to `to`.
template <bool Copies, class Piece>
PROFWIRE_DETAIL_INLINE void accumulate_piece([[maybe_unused]] std::uint8_t* to,
                                             const std::uint8_t* from, std::size_t offset,
                                             Piece& seen) {
  Piece piece;
  copy_bytes(&piece, from + offset, sizeof piece);
  if constexpr (Copies) copy_bytes(to + offset, &piece, sizeof piece);
  seen |= piece;
}

// Returns whether all of the text is ASCII, and if `Copies`, copies it in the same pass. It covers
// the text with pieces that may overlap, so no loop over single bytes is needed: 11 bytes are read
// as bytes 0 to 7 and bytes 3 to 10.
template <bool Copies>
PROFWIRE_DETAIL_INLINE bool test_ascii(std::uint8_t* to, const std::uint8_t* from,
                                       std::size_t size) {
  if (PROFWIRE_DETAIL_LIKELY(size >= 16)) {
    WordPair seen{};
    accumulate_piece<Copies>(to, from, size - 16, seen);
    if (size > 32) {
      accumulate_piece<Copies>(to, from, size - 32, seen);
      accumulate_piece<Copies>(to, from, 16, seen);
      for (std::size_t left = size - 32; left > 32; left -= 32) {
        accumulate_piece<Copies>(to, from, left - 16, seen);
        accumulate_piece<Copies>(to, from, left - 32, seen);
      }
    }
    accumulate_piece<Copies>(to, from, 0, seen);
    return ((seen[0] | seen[1]) & high_bits) == 0;
  }
  if (size >= 8) {
    std::uint64_t seen = 0;
    accumulate_piece<Copies>(to, from, 0, seen);
    accumulate_piece<Copies>(to, from, size - 8, seen);
    return (seen & high_bits) == 0;
  }
  if (size >= 4) {
    std::uint32_t seen = 0;
    accumulate_piece<Copies>(to, from, 0, seen);
    accumulate_piece<Copies>(to, from, size - 4, seen);
    return (seen & high_bits) == 0;
  }
  std::uint8_t seen = 0;
  if (size != 0) {
    accumulate_piece<Copies>(to, from, 0, seen);
    accumulate_piece<Copies>(to, from, size / 2, seen);
    accumulate_piece<Copies>(to, from, size - 1, seen);
  }
  return seen < 0x80;
}

PROFWIRE_DETAIL_HOT bool is_ascii(const std::uint8_t* text, std::size_t size) {
  return test_ascii<false>(nullptr, text, size);
}

PROFWIRE_DETAIL_HOT bool copy_and_test_ascii(std::uint8_t* to, const std::uint8_t* from,
                                             std::size_t size) {
  return test_ascii<true>(to, from, size);
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
