// Searches for a simpler number or string, for the shrinker. Each function offers candidates to
// `accepts`, which returns true and keeps the candidate if the test still fails with it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include <profwire/fuzzing/detail/tree_index.hpp>
#include <profwire/values/borrow.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::mutation {

using Accepts = std::function<bool(const AnyValue& value)>;

inline AnyValue number_value(std::uint64_t bits) { return {bits, {}, nullptr}; }

// Decides how far to skip after a piece of a list or a string could not be removed. If many in a
// row cannot, the failure most likely depends on the length, so the skip doubles after every 64
// refusals.
class Backoff {
 public:
  std::size_t after_refusal(std::size_t piece) { return piece << (refusals_++ / 64); }
  void note_success() { refusals_ = 0; }

 private:
  unsigned refusals_ = 0;
};

// Moves an integer towards 0, and makes it positive if it can. It tries 0 to 15, then the low 8, 16
// and 32 bits, and then a binary search, which finds the edge of a range.
inline void simplify_integer(std::uint64_t bits, bool is_signed, const Accepts& accepts) {
  bool is_negative = is_signed && bits >> 63U != 0;
  std::uint64_t accepted = is_negative ? 0 - bits : bits;
  for (std::uint64_t low = 0; low != 16 && (low < accepted || is_negative); ++low) {
    if (accepts(number_value(low))) return;
  }
  if (is_negative && accepts(number_value(accepted))) is_negative = false;
  for (unsigned width = 8; width != 64 && accepted >> width != 0; width *= 2) {
    const std::uint64_t low = accepted & ((std::uint64_t{1} << width) - 1);
    if (accepts(number_value(is_negative ? 0 - low : low))) accepted = low;
  }
  for (std::uint64_t refused = 0; accepted > refused + 1;) {
    const std::uint64_t middle = refused + (accepted - refused) / 2;
    (accepts(number_value(is_negative ? 0 - middle : middle)) ? accepted : refused) = middle;
  }
}

// Tries 0, 1 and -1. Failing those, it moves the exponent towards that of 1, and then clears as
// many low bits of the mantissa as it can.
inline void simplify_float(std::uint64_t bits, FieldType type, const Accepts& accepts) {
  const bool is_double = type == FieldType::float64;
  const std::uint64_t one =
      is_double ? bit_cast<std::uint64_t>(1.0) : bit_cast<std::uint32_t>(1.0F);
  const std::uint64_t sign = std::uint64_t{1} << (is_double ? 63U : 31U);
  for (const std::uint64_t plain : {std::uint64_t{0}, one, sign | one}) {
    if (bits == plain || accepts(number_value(plain))) return;
  }
  const unsigned digits = is_double ? 52 : 23;
  const bool is_large = (bits & ~sign) > one;
  for (std::uint64_t step = sign / 2; step >> digits != 0; step /= 2) {
    const std::uint64_t distance = is_large ? (bits & ~sign) - one : one - (bits & ~sign);
    const std::uint64_t nearer = is_large ? bits - step : bits + step;
    if (step <= distance && accepts(number_value(nearer))) bits = nearer;
  }
  for (unsigned cleared = digits; cleared != 0; --cleared) {
    const std::uint64_t rounded = bits >> cleared << cleared;
    if (rounded == bits || accepts(number_value(rounded))) return;
  }
}

// Tries the enum's values in the order of their declaration, up to the current one.
inline void simplify_enum(std::uint64_t bits, const EnumDescriptor& type, const Accepts& accepts) {
  for (const EnumValue& listed : type.values) {
    const auto other = static_cast<std::uint64_t>(listed.number);
    if (other == bits || accepts(number_value(other))) return;
  }
}

// Removes ever shorter pieces of the text, and then replaces what it can with 'a'. It never splits
// a UTF-8 character.
inline void simplify_text(std::string text, const Accepts& accepts) {
  const auto piece_end = [&](std::size_t first, std::size_t length) {
    const auto* const start = reinterpret_cast<const std::uint8_t*>(text.data());
    std::size_t end = first;
    while (end != text.size() && end - first < length) {
      const std::size_t size = utf8_character_size(start + end, start + text.size());
      end += size != 0 ? size : 1;
    }
    return end;
  };
  for (const bool cuts : {true, false}) {
    for (std::size_t length = text.size(); length != 0; length /= 2) {
      Backoff backoff;
      for (std::size_t first = 0; first < text.size();) {
        if (!cuts) first = (std::min)(text.find_first_not_of('a', first), text.size());
        const std::size_t size = piece_end(first, length) - first;
        if (size == 0) break;
        std::string candidate = std::string(text).replace(first, size, cuts ? 0 : size, 'a');
        if (accepts({0, borrow(candidate), nullptr})) {
          text = std::move(candidate);
          backoff.note_success();
        } else {
          first = piece_end(first, backoff.after_refusal(size));
        }
      }
    }
  }
}

inline void simplify(const ValueKind& kind, const AnyValue& value, const Accepts& accepts) {
  if (kind.is_string_or_bytes()) {
    simplify_text(std::string(value.text.view()), accepts);
  } else if (kind.is_float()) {
    simplify_float(value.bits, kind.type, accepts);
  } else if (kind.enum_type != nullptr) {
    simplify_enum(value.bits, *kind.enum_type, accepts);
  } else {
    simplify_integer(value.bits, type_traits.is_signed(kind.type), accepts);
  }
}

}  // namespace profwire::detail::mutation
