// Makes up submessages, and fills those that are there.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/value_maker.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Any of the `wanted` fields that are in reach; its field is null if there is none.
inline Place random_place(Random& random, const Node& node, bool (*wanted)(const Place&)) {
  Place chosen{node, nullptr};
  std::size_t seen = 0;
  for (const FieldDescriptor& field : node.type->fields) {
    const Place place{node, &field};
    if (wanted(place) && place.is_in_reach() && random.one_in(++seen)) chosen = place;
  }
  return chosen;
}

class Generator {
 public:
  Generator(std::uint64_t seed, const Rules& the_rules, std::size_t the_max_size,
            GrowingArena& the_arena)
      : random(seed),
        rules(the_rules),
        max_size(the_max_size),
        arena(the_arena),
        values(the_rules, the_max_size, random, the_arena) {}

  Random random;
  const Rules& rules;
  const std::size_t max_size;
  GrowingArena& arena;
  ValueMaker values;
  // The chance that fill() gives an empty field a value. Real messages are full, and code that
  // reads them often goes no further when one field is unset.
  std::size_t fills_in_eight = 8;

  AnyValue put_new(const Place& place) {
    const AnyValue key = values.new_value(Kind::of_keys(place));
    return place.put(arena, key, values.new_value(Kind::of_values(place)));
  }

  // Gives values to the node's empty fields, and spends about `budget` values on new submessages.
  void fill(const Node& node, std::size_t budget) {
    const Span<FieldDescriptor>& fields = node.type->fields;
    if (rules.add_unknown_fields && random.one_in(8)) add_unknown(node);
    if (fields.size() == 0) return;
    std::size_t open_submessages = 0;
    for (const FieldDescriptor& field : fields) {
      if (field.type == FieldType::message && is_open({node, &field})) ++open_submessages;
    }
    // With no fixed order, no field is always the one that goes short, or that wins its oneof.
    const std::size_t start = random.below(fields.size());
    for (std::size_t i = 0; i != fields.size(); ++i) {
      const Place place{node, &fields[(start + i) % fields.size()]};
      if (!is_open(place)) continue;
      if (!place.holds_messages()) {
        if (random.below(8) < fills_in_eight) fill_scalars(place, budget);
        continue;
      }
      const std::size_t even_share = (budget + random.below(open_submessages)) / open_submessages;
      const bool is_last = --open_submessages == 0;
      if (even_share == 0 || (!is_last && random.below(8) >= fills_in_eight + 2)) continue;
      const std::size_t wish = is_last ? budget : even_share / 2 + 1 + random.below(even_share);
      const std::size_t share = wish < budget ? wish : budget;
      budget -= share;
      fill_submessages(place, share);
    }
  }

  // Adds one value, and spends `budget` on it if it is a submessage.
  void add_to(const Place& place, std::size_t budget) {
    const AnyValue stored = put_new(place);
    if (place.holds_messages()) fill(place.child(stored), budget);
  }

  // Goes down through at most `levels` submessages, new where need be, and returns the last. It
  // likes to keep to one field, as that is how a tree gets deep.
  Node dive(Node node, std::size_t levels) {
    const bool keeps_to_a_field = random.one_in(2);
    for (Place way{node, nullptr}; levels != 0; --levels) {
      const bool goes_on = keeps_to_a_field && way.field != nullptr && way.node.type == node.type;
      way.node = node;
      if (!goes_on) way = random_place(random, node, levels > 1 ? leads_further : holds_messages);
      if (way.field == nullptr) way = random_place(random, node, holds_messages);
      if (way.field == nullptr || !way.is_in_reach()) break;
      node = way.child(put_new(way));
    }
    return node;
  }

  void add_unknown(const Node& node) {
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
  static bool holds_messages(const Place& place) { return place.holds_messages(); }
  static bool leads_further(const Place& place) {
    if (!place.holds_messages()) return false;
    for (const FieldDescriptor& field : place.field->message_type().fields) {
      if (field.type == FieldType::message) return true;
    }
    return false;
  }

  static bool is_open(const Place& place) {
    return place.size() == 0 && place.is_in_reach() && !place.is_taken_by_another();
  }

  void fill_scalars(const Place& place, std::size_t budget) {
    std::size_t count = 1;
    if (!place.field->is_singular()) count += random.mostly_low(8 + budget / 8);
    for (; count != 0; --count) put_new(place);
  }

  // Pre: budget > 0.
  void fill_submessages(const Place& place, std::size_t budget) {
    // A submessage costs about one value for each of its fields.
    const std::size_t cost = 1 + place.field->message_type().fields.size() / 2;
    std::size_t count = 1;
    if (!place.field->is_singular()) count += random.mostly_low(1 + budget / (cost + 1));
    const std::size_t each = budget / count;
    for (; count != 0; --count) add_to(place, each > cost ? each - cost : 0);
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
