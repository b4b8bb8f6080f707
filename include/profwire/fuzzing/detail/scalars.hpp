// Makes and changes single numbers and strings, favouring the edges of their range. A number is
// given as its bits, as in AnyValue::bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/values/borrow.hpp>
#include <profwire/wire/utf8.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// The width in bits of a stored value. Pre: `type` is a number or an enum.
constexpr unsigned width_of(FieldType type) {
  const FieldType stored = stored_as(type);
  const bool wide =
      stored == FieldType::int64 || stored == FieldType::uint64 || stored == FieldType::float64;
  return wide ? 64 : 32;
}

// The result may have bits above `width`, which are dropped when it is stored.
inline std::uint64_t random_integer(Rng& random, unsigned width) {
  const std::uint64_t sign = std::uint64_t{1} << (width - 1);
  const std::uint64_t edges[] = {0, 1, UINT64_MAX, sign, sign - 1};
  switch (random.below(6)) {
    case 0: return random.pick(edges);
    case 1: {  // next to a power of two, where a varint grows or a narrower type overflows
      const std::uint64_t power = std::uint64_t{1} << random.below(width);
      const std::uint64_t neighbour = power + random.below(3) - 1;
      return random.one_in(4) ? 0 - neighbour : neighbour;
    }
    case 2: {
      const std::uint64_t bits = random.bits() >> (64 - width);
      return bits >> random.below(width);
    }
    default: {
      const std::uint64_t low_value = random.mostly_low(256);
      return random.one_in(8) ? 0 - low_value : low_value;
    }
  }
}

// The special values are built as bits, because under -ffast-math the compiler may mishandle a NaN,
// an infinity or a subnormal.
template <class Float, class Bits>
std::uint64_t random_float(Rng& random) {
  using Limits = std::numeric_limits<Float>;
  constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
  constexpr Bits least_normal = Bits{1} << (Limits::digits - 1);
  constexpr Bits infinity = sign - least_normal;
  constexpr Bits nan = infinity + least_normal / 2;
  const auto one = bit_cast<Bits>(Float{1});
  const auto epsilon = bit_cast<Bits>(Limits::epsilon());
  // Below infinity is the largest finite value, and 1 is the least subnormal.
  const Bits edges[] = {0, one, infinity, nan, infinity - 1, least_normal, 1, epsilon};
  Bits magnitude = 0;
  switch (random.below(8)) {
    case 0: return static_cast<Bits>(random.bits());
    case 1:
    case 2: magnitude = random.pick(edges); break;
    case 3:
    case 4: magnitude = bit_cast<Bits>(static_cast<Float>(random.mostly_low(65536)) / 8); break;
    default: {  // like a measurement: any mantissa, and a magnitude between 2^-32 and 2^32
      const auto scale = static_cast<Bits>(least_normal * random.mostly_low(32));
      magnitude = one + static_cast<Bits>(random.bits()) % least_normal;
      magnitude = random.one_in(2) ? magnitude + scale : magnitude - scale;
    }
  }
  return random.one_in(4) ? magnitude | sign : magnitude;
}

// Changes `bits` a little, as an integer. That suits a float too: a small step gives a neighbouring
// value, and a large one changes the mantissa or the exponent.
inline std::uint64_t nearby_number(Rng& random, std::uint64_t bits, unsigned width) {
  const std::uint64_t bit = std::uint64_t{1} << random.below(width);
  switch (random.below(8)) {
    case 0:
    case 1: return bits + 1 + random.mostly_low(16);
    case 2:
    case 3: return bits - 1 - random.mostly_low(16);
    case 4: return bits + bit;
    case 5: return bits - bit;
    case 6: return 0 - bits;
    default: return random.one_in(2) ? bits * 2 : bits / 2;
  }
}

// Pre: first <= end <= text.size().
inline Str slice(Str text, std::size_t first, std::size_t end) {
  return make_str(text.data() + first, end - first);
}

// Its strings may hold any bytes, and are in static storage or in the arena. It avoids std::string,
// whose comparisons would crowd those of the code under test out of libFuzzer's table.
struct TextMaker {
  Rng& random;
  GrowingArena& arena;

  char* allocate(std::size_t size) const {
    return reinterpret_cast<char*>(new_bytes(size, arena).data());
  }

  Str join(Str first, Str second, Str third = {}) const {
    const std::size_t size = first.size() + second.size() + third.size();
    char* const joined = allocate(size);
    copy_bytes(joined, first.data(), first.size());
    copy_bytes(joined + first.size(), second.data(), second.size());
    copy_bytes(joined + size - third.size(), third.data(), third.size());
    return make_str(joined, size);
  }

  // Repeats one letter `size` times. It is chosen among the first `letters` of the alphabet.
  Str repeated_letter(std::size_t size, std::size_t letters) const {
    char* const text = allocate(size);
    const auto letter = static_cast<char>('a' + random.below(letters));
    for (std::size_t i = 0; i != size; ++i) text[i] = letter;
    return make_str(text, size);
  }

  Str resized(Str text, std::size_t size) const {
    if (size <= text.size()) return slice(text, 0, size);
    return join(text, repeated_letter(size - text.size(), 1));
  }

  Str decimal(std::uint64_t bits) const {
    constexpr std::size_t capacity = sizeof "-9223372036854775808";
    char* const digits = allocate(capacity);
    const int size = std::snprintf(digits, capacity, "%lld", static_cast<long long>(bits));
    return make_str(digits, static_cast<std::size_t>(size));
  }

  // Returns a character that separates the parts of a name, a path or a list.
  Str separator() const {
    static constexpr char separators[] = "////:::..__-- ,,;=@#()[]\"\n";
    return make_str(&separators[random.below(sizeof separators - 1)], 1);
  }

  Str character() const {
    // These are the first and last code point of each UTF-8 length, those on either side of the
    // surrogates, and characters that printers must escape.
    static constexpr Str edges[] = {borrow("\0", 1),
                                    "\x7F",
                                    "\xC2\x80",
                                    "\xDF\xBF",
                                    "\xE0\xA0\x80",
                                    "\xED\x9F\xBF",
                                    "\xEE\x80\x80",
                                    "\xEF\xBF\xBF",
                                    "\xF0\x90\x80\x80",
                                    "\xF4\x8F\xBF\xBF",
                                    "\n",
                                    "\"",
                                    "\\",
                                    "%"};
    const std::size_t roll = random.below(8);
    if (roll == 0) return random.pick(edges);
    if (roll == 1) return separator();
    char* const one = allocate(1);
    *one = static_cast<char>(roll == 2   ? random.below(256)
                             : roll == 3 ? '0' + random.below(10)
                                         : ' ' + random.below(95));
    return make_str(one, 1);
  }

  // Returns up to 31 random characters, or now and then a long string. Only the long one is limited
  // to `max_size` bytes.
  Str random_text(std::size_t max_size) const {
    // At these sizes the length prefix grows by a byte, or a fixed buffer tends to end.
    static constexpr std::size_t edges[] =
        {127, 128, 255, 256, 257, 1024, 4096, 16383, 16384, 65536};
    if (random.one_in(20)) {
      const std::size_t size = edges[random.mostly_low(sizeof edges / sizeof edges[0])];
      if (size <= max_size) return repeated_letter(size, 26);
    }
    constexpr std::size_t longest_character = 4;
    const std::size_t count = random.below(random.one_in(8) ? 32 : 10);
    char* const text = allocate(count * longest_character);
    std::size_t size = 0;
    for (std::size_t i = 0; i != count; ++i) {
      for (const char byte : character()) text[size++] = byte;
    }
    return make_str(text, size);
  }

  // Makes one small edit: it cuts off an end, removes or repeats a part, or inserts or replaces a
  // character.
  Str edited(Str text) const {
    const std::size_t at = random.below(text.size() + 1);
    const std::size_t end = at + (at != text.size() ? 1 + random.mostly_low(text.size() - at) : 0);
    const Str head = slice(text, 0, at);
    const Str tail = slice(text, at, text.size());
    switch (random.below(8)) {
      case 0: return head;
      case 1: return tail;
      case 2: return join(head, slice(text, end, text.size()));
      case 3: return join(slice(text, 0, end), tail);
      case 4:
      case 5: return join(head, character(), tail);
      default: return join(head, character(), slice(tail, tail.empty() ? 0 : 1, tail.size()));
    }
  }

  // Inserts `part` into `text`, or overwrites with it, at the start, at the end or anywhere.
  Str spliced(Str text, Str part) const {
    const std::size_t covered = random.one_in(2) && part.size() <= text.size() ? part.size() : 0;
    const std::size_t last = text.size() - covered;
    const std::size_t positions[] = {0, last, last, random.below(last + 1)};
    const std::size_t at = random.pick(positions);
    return join(slice(text, 0, at), part, slice(text, at + covered, text.size()));
  }

  // Returns a copy that is valid UTF-8 and as long: each invalid byte loses its top bit.
  Str as_utf8(Str text) const {
    const Str copy = join(text, {});
    auto* at = const_cast<std::uint8_t*>(bytes_of(copy));
    for (const std::uint8_t* const end = at + copy.size(); at != end;) {
      const std::size_t size = *at < 0x80 ? 1 : utf8_character_size(at, end);
      if (size == 0) *at &= 0x7FU;
      at += size;
    }
    return copy;
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
