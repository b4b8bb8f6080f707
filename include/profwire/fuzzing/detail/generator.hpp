// Adds random fields and submessages to a message tree. ValueMaker supplies the scalar values.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/value_maker.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Predicates for random_field().
inline bool is_set(const FieldRef& ref) { return ref.size() != 0; }
inline bool holds_messages(const FieldRef& ref) { return ref.holds_messages(); }
inline bool holds_scalars(const FieldRef& ref) { return !ref.holds_messages(); }
inline bool is_list_or_map(const FieldRef& ref) { return !ref.field->is_singular(); }

// Picks, with equal chances, one of the message's fields for which `wanted` is true and whose
// values are within max_depth. If there is none, the result's `field` is null.
inline FieldRef random_field(Rng& random, const TreeNode& node, bool (*wanted)(const FieldRef&)) {
  FieldRef chosen{node, nullptr};
  std::size_t seen = 0;
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    if (wanted(ref) && ref.is_within_max_depth() && random.one_in(++seen)) chosen = ref;
  }
  return chosen;
}

class Generator {
 public:
  Generator(std::uint64_t seed, const Config& the_config, std::size_t the_max_size,
            GrowingArena& the_arena)
      : random(seed),
        config(the_config),
        max_size(the_max_size),
        arena(the_arena),
        values(the_config, the_max_size, random, the_arena) {}

  Rng random;
  const Config& config;
  const std::size_t max_size;
  GrowingArena& arena;
  ValueMaker values;
  // The chance, in eighths, that fill() gives an empty field a value. It is high because real
  // messages are full, and code that reads them often stops at the first unset field.
  std::size_t fill_eighths = 8;

  // Sets or appends one new value, and returns it as stored. A new submessage is empty.
  AnyValue put_new(const FieldRef& ref) {
    const AnyValue key = values.new_value(ValueKind::of_keys(ref));
    return ref.put(arena, key, values.new_value(ValueKind::of_values(ref)));
  }

  // Sets missing required fields, and drops values that are too deep or whose own required fields
  // cannot be set. Returns false if a required field of `node` itself cannot be set within
  // max_depth.
  bool repair(const TreeNode& node) {
    UnknownFields& unknown = node.unknown_fields();
    if (well_formed_prefix(unknown.bytes(), node.depth_left).size() != unknown.bytes().size())
      unknown.clear();
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      if (field.required && ref.size() == 0 && ref.is_within_max_depth()) put_new(ref);
      if (field.levels_to_value() == 0) continue;
      ref.erase_if([&](std::size_t index) {
        return !ref.is_within_max_depth() || (ref.holds_messages() && !repair(ref.child_at(index)));
      });
      if (field.required && ref.size() == 0) return false;
    }
    return true;
  }

  // Gives values to the empty fields of `node`. `budget` is roughly how many values may be created
  // in new submessages, and is divided among the message fields.
  void fill(const TreeNode& node, std::size_t budget) {
    const Span<FieldDescriptor>& fields = node.type->fields;
    if (config.add_unknown_fields && random.one_in(8)) add_unknown(node);
    if (fields.size() == 0) return;
    std::size_t message_fields_left = 0;
    for (const FieldDescriptor& field : fields) {
      if (field.type == FieldType::message && can_fill({node, &field})) ++message_fields_left;
    }
    // Start at a random field, so that it is not always the same one that gets the last of the
    // budget, or that is set in a oneof.
    const std::size_t start = random.below(fields.size());
    for (std::size_t i = 0; i != fields.size(); ++i) {
      const FieldRef ref{node, &fields[(start + i) % fields.size()]};
      if (!can_fill(ref)) continue;
      if (!ref.holds_messages()) {
        if (random.below(8) < fill_eighths) fill_scalars(ref, budget);
        continue;
      }
      const std::size_t even_share =
          (budget + random.below(message_fields_left)) / message_fields_left;
      const bool is_last = --message_fields_left == 0;
      if (even_share == 0 || (!is_last && random.below(8) >= fill_eighths + 2)) continue;
      const std::size_t wanted_share =
          is_last ? budget : even_share / 2 + 1 + random.below(even_share);
      const std::size_t share = wanted_share < budget ? wanted_share : budget;
      budget -= share;
      fill_submessages(ref, share);
    }
  }

  // Adds one value to the field. A submessage is filled with `budget`.
  void add_to(const FieldRef& ref, std::size_t budget) {
    const AnyValue stored = put_new(ref);
    if (ref.holds_messages()) fill(ref.child(stored), budget);
  }

  // Walks down at most `levels` submessages, creating them as needed, and returns the last. Half of
  // the time it follows the same field at each level, which is what makes a recursive type deep.
  TreeNode descend(TreeNode node, std::size_t levels) {
    const bool follows_one_field = random.one_in(2);
    for (FieldRef step{node, nullptr}; levels != 0; --levels) {
      const bool follows_again =
          follows_one_field && step.field != nullptr && step.node.type == node.type;
      step.node = node;
      if (!follows_again)
        step = random_field(random, node, levels > 1 ? holds_nesting_messages : holds_messages);
      if (step.field == nullptr) step = random_field(random, node, holds_messages);
      if (step.field == nullptr || !step.is_within_max_depth()) break;
      node = step.child(put_new(step));
    }
    return node;
  }

  // Appends an unknown field with a random wire type and a number that the message's type lacks.
  void add_unknown(const TreeNode& node) {
    auto number = static_cast<std::uint32_t>(random.one_in(16) ? max_field_number
                                                               : 1 + random.mostly_low(4096));
    while (node.type->find(number) != nullptr) number = number % max_field_number + 1;
    constexpr WireType types[] = {WireType::varint,
                                  WireType::fixed32,
                                  WireType::fixed64,
                                  WireType::length_delimited};
    const WireType type = random.pick(types);
    const Str text =
        type == WireType::length_delimited ? TextMaker(random, arena).random_text(max_size) : Str();
    const std::uint64_t bits =
        type == WireType::length_delimited ? text.size() : random_integer(random, 64);
    std::uint8_t head[2 * max_varint_size];
    std::uint8_t* end = write_varint(head, make_tag(number, type));
    if (type == WireType::fixed32 || type == WireType::fixed64) {
      store_little(end, bits);
      end += type == WireType::fixed32 ? 4 : 8;
    } else {
      end = write_varint(end, bits);
    }
    add_unknown_fields(node, {head, static_cast<std::size_t>(end - head)}, arena);
    add_unknown_fields(node, {text.data(), text.size()}, arena);
  }

 private:
  // Whether the field holds messages that can have submessages of their own.
  static bool holds_nesting_messages(const FieldRef& ref) {
    if (!ref.holds_messages()) return false;
    for (const FieldDescriptor& field : ref.field->message_type().fields) {
      if (field.type == FieldType::message) return true;
    }
    return false;
  }

  // Whether the field is empty, and can be set without passing max_depth or clearing another.
  static bool can_fill(const FieldRef& ref) {
    return ref.size() == 0 && ref.is_within_max_depth() && !ref.is_other_case_set();
  }

  void fill_scalars(const FieldRef& ref, std::size_t budget) {
    std::size_t count = 1;
    if (!ref.field->is_singular()) count += random.mostly_low(8 + budget / 8);
    for (; count != 0; --count) put_new(ref);
  }

  // Pre: budget > 0.
  void fill_submessages(const FieldRef& ref, std::size_t budget) {
    // A submessage costs about one value for each of its fields.
    const std::size_t cost = 1 + ref.field->message_type().fields.size() / 2;
    std::size_t count = 1;
    if (!ref.field->is_singular()) count += random.mostly_low(1 + budget / (cost + 1));
    const std::size_t each = budget / count;
    for (; count != 0; --count) add_to(ref, each > cost ? each - cost : 0);
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
