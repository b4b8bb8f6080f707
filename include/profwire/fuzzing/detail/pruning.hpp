// Functions that make a message tree smaller.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// The value of this field that encodes to the fewest bytes.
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

// Each member gives the chance that a value is dropped, as 1 in so many. 0 means never.
struct DropOdds {
  std::size_t scalar;
  std::size_t submessage;
};

// Drops random values at and below `node`. A required scalar gets its shortest value instead, so
// odds of 1 leave the smallest valid message.
inline void drop_at_random(Rng& random, const TreeNode& node, DropOdds odds) {
  if (!node.unknown_fields().empty() && random.one_in(odds.scalar)) {
    node.unknown_fields().clear();
  }
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    const std::size_t own_odds = ref.holds_messages() ? odds.submessage : odds.scalar;
    ref.erase_if([&](std::size_t index) {
      const bool chosen = own_odds != 0 && random.one_in(own_odds);
      if (chosen && !field.required) return true;
      if (ref.holds_messages()) {
        drop_at_random(random, ref.child_at(index), odds);
      } else if (chosen) {
        ref.replace(index, shortest_value(field));
      }
      return false;
    });
  }
}

// Clears the same fields in every message: each field is hashed to one bit of `mask`. Lists and
// maps of submessages keep all their elements, so a message that makes a loop run often will mostly
// still do so.
inline void clear_fields(const TreeNode& node, std::uint64_t mask) {
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    const std::size_t count = ref.size();
    if (count == 0) continue;
    // Adding the offset separates fields that have the same number in different message types.
    const bool is_picked = (mask >> (field.number + field.offset) % 64 & 1U) != 0;
    if (is_picked && !field.required && (field.is_singular() || !ref.holds_messages())) {
      ref.keep_first(0);
      continue;
    }
    for (std::size_t index = 0; ref.holds_messages() && index != count; ++index) {
      clear_fields(ref.child_at(index), mask);
    }
  }
}

// Cuts a few of the message's own lists of submessages short, or empties them.
inline void cut_some_lists(Rng& random, const TreeNode& node) {
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    if (!ref.holds_messages() || field.is_singular() || ref.size() == 0 || !random.one_in(3))
      continue;
    ref.keep_first(random.one_in(2) ? 0 : random.below(ref.size()));
  }
}

// Cuts each list and map at and below `node` down to `length` consecutive values.
inline void shorten_lists(Rng& random, const TreeNode& node, std::size_t length) {
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    const std::size_t count = ref.size();
    if (count > length) ref.keep_only(random.below(count - length + 1), length);
    for (std::size_t index = 0; ref.holds_messages() && index != ref.size(); ++index) {
      shorten_lists(random, ref.child_at(index), length);
    }
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
