// The search for a simpler number or string. `accepts(value)` tries one, and is true if it will do.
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

// How far to move on after a piece could not be cut. Where many in a row cannot, the failure most
// likely needs the length, so it tries ever fewer.
class Stride {
 public:
  std::size_t after_refusal(std::size_t piece) { return piece << (refusals_++ / 64); }
  void note_success() { refusals_ = 0; }

 private:
  unsigned refusals_ = 0;
};

// Towards 0, and positive if that will do. Halving finds the edge of a range.
inline void simplify_integer(std::uint64_t bits, bool is_signed, const Accepts& accepts) {
  bool is_negative = is_signed && bits >> 63U != 0;
  std::uint64_t accepted = is_negative ? 0 - bits : bits;
  for (std::uint64_t low = 0; low != 16 && (low < accepted || is_negative); ++low) {
    if (accepts(number_value(low))) return;
  }
  if (is_negative && accepts(number_value(accepted))) is_negative = false;
  // Its low bits may be what matters.
  for (unsigned width = 8; width != 64 && accepted >> width != 0; width *= 2) {
    const std::uint64_t low = accepted & ((std::uint64_t{1} << width) - 1);
    if (accepts(number_value(is_negative ? 0 - low : low))) accepted = low;
  }
  for (std::uint64_t refused = 0; accepted > refused + 1;) {
    const std::uint64_t middle = refused + (accepted - refused) / 2;
    (accepts(number_value(is_negative ? 0 - middle : middle)) ? accepted : refused) = middle;
  }
}

// 0, 1 or -1, or else an exponent near theirs and the fewest binary digits.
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

// The first that is listed and will do.
inline void simplify_enum(std::uint64_t bits, const EnumDescriptor& type, const Accepts& accepts) {
  for (const EnumValue& listed : type.values) {
    const auto other = static_cast<std::uint64_t>(listed.number);
    if (other == bits || accepts(number_value(other))) return;
  }
}

// Cuts out ever shorter pieces, and then turns what it can into 'a'. It never splits a character.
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
      Stride stride;
      for (std::size_t first = 0; first < text.size();) {
        if (!cuts) first = (std::min)(text.find_first_not_of('a', first), text.size());
        const std::size_t size = piece_end(first, length) - first;
        if (size == 0) break;
        std::string shorter = std::string(text).replace(first, size, cuts ? 0 : size, 'a');
        if (accepts({0, borrow(shorter), nullptr})) {
          text = std::move(shorter);
          stride.note_success();
        } else {
          first = piece_end(first, stride.after_refusal(size));
        }
      }
    }
  }
}

inline void simplify(const Kind& kind, const AnyValue& value, const Accepts& accepts) {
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
