// Ways to make a tree smaller.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// The value that takes the fewest bytes.
inline AnyValue shortest_value(const FieldDescriptor& field) {
  AnyValue value;
  if (field.enum_type != nullptr) {
    value.bits = UINT64_MAX;
    for (const EnumValue& listed : field.enum_type->values) {
      const auto bits = static_cast<std::uint64_t>(listed.number);
      if (bits < value.bits) value.bits = bits;
    }
  }
  return value;
}

// The chances of being dropped, as 1 in so many. 0 is never.
struct Odds {
  std::size_t of_a_scalar;
  std::size_t of_a_submessage;
};

// Drops values at random. A required one is made as short as it can be, so odds of 1 leave the
// smallest valid message.
inline void thin_out(Random& random, const Node& node, Odds odds) {
  if (!node.unknown_fields().empty() && random.one_in(odds.of_a_scalar)) {
    node.unknown_fields().clear();
  }
  for (const FieldDescriptor& field : node.type->fields) {
    const Place place{node, &field};
    const std::size_t own_odds = place.holds_messages() ? odds.of_a_submessage : odds.of_a_scalar;
    place.erase_if([&](std::size_t index) {
      const bool chosen = own_odds != 0 && random.one_in(own_odds);
      if (chosen && !field.required) return true;
      if (place.holds_messages()) {
        thin_out(random, place.child_at(index), odds);
      } else if (chosen) {
        place.replace(index, shortest_value(field));
      }
      return false;
    });
  }
}

// Empties the same fields in every message: those that the bits of `mask` pick. A message
// that makes a loop run often mostly still does, as no list of submessages loses an element.
inline void empty_fields(const Node& node, std::uint64_t mask) {
  for (const FieldDescriptor& field : node.type->fields) {
    const Place place{node, &field};
    const std::size_t count = place.size();
    if (count == 0) continue;
    // The offset tells apart the fields that have one number in different types.
    const bool is_picked = (mask >> (field.number + field.offset) % 64 & 1U) != 0;
    if (is_picked && !field.required && (field.is_singular() || !place.holds_messages())) {
      place.keep_first(0);
      continue;
    }
    for (std::size_t index = 0; place.holds_messages() && index != count; ++index) {
      empty_fields(place.child_at(index), mask);
    }
  }
}

// Cuts each list and map down to `length` values that stood in a row.
inline void cut_lists(Random& random, const Node& node, std::size_t length) {
  for (const FieldDescriptor& field : node.type->fields) {
    const Place place{node, &field};
    const std::size_t count = place.size();
    if (count > length) place.keep_only(random.below(count - length + 1), length);
    for (std::size_t index = 0; place.holds_messages() && index != place.size(); ++index) {
      cut_lists(random, place.child_at(index), length);
    }
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
