// Makes up values for any field, and keeps a tree valid and within its bounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <profwire/fuzzing/detail/numbers.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/text.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/wire/reader.hpp>
#include <profwire/wire/writer.hpp>

namespace profwire::detail::mutation {

// The options that do not depend on the message's type, and the size bound.
struct Settings {
  std::size_t max_size;
  bool add_unknown_fields;
  bool raw_proto2_strings;
  const std::function<std::size_t(std::uint8_t*, std::size_t, std::size_t)>& byte_mutator;
};

// What a field's values, or a map's keys, may be.
struct Kind {
  FieldType type;
  const EnumDescriptor* enum_type;
  Syntax syntax;

  static Kind of_values(const Place& place) {
    return {place.field->type, place.field->enum_type, place.node.type->syntax};
  }
  static Kind of_keys(const Place& place) {
    return {place.field->key_type, nullptr, place.node.type->syntax};
  }
  bool is_string_or_bytes() const { return stored_as(type) == FieldType::string; }
};

class Generator {
 public:
  Generator(std::uint64_t seed, const Settings& the_settings, GrowingArena& the_arena)
      : random(seed), settings(the_settings), arena(the_arena) {}

  Random random;
  const Settings settings;
  GrowingArena& arena;

  AnyValue new_value(const Kind& kind) {
    if (kind.is_string_or_bytes()) return text_value(kind, random_text(random, settings.max_size));
    AnyValue value;
    if (kind.type != FieldType::message && kind.type != FieldType::none) {
      value.bits = random_number(random, kind.type, kind.enum_type);
    }
    return value;
  }

  AnyValue text_value(const Kind& kind, std::string text) {
    const bool raw = kind.type == FieldType::bytes ||
                     (kind.syntax == Syntax::proto2 && settings.raw_proto2_strings);
    if (!raw) make_utf8(text);
    AnyValue value;
    value.text = arena.copy(text);
    return value;
  }

  // Sets at most `budget` values, at any depth.
  void fill(const Node& node, std::size_t budget) {
    // Scalars that are set over and over would use up what lists and submessages could have.
    for (std::size_t turns = 1 + 2 * node.type->fields.size(); budget != 0 && turns != 0; --turns) {
      budget -= add_to(node, budget);
    }
  }

  // The same for one of the node's fields. Returns what it spent, at least 1. Pre: budget > 0.
  std::size_t add_to(const Node& node, std::size_t budget) {
    const Span<FieldDescriptor>& fields = node.type->fields;
    const std::size_t choice = random.below(fields.size() + 1);
    if (choice == fields.size()) {
      if (settings.add_unknown_fields && random.one_in(2)) add_unknown(node);
      return 1;
    }
    const Place place{node, &fields[choice]};
    if (!place.is_in_reach()) return 1;
    const bool several = !place.field->is_singular() && random.one_in(3);
    const std::size_t count = several ? 1 + random.mostly_low(budget) : 1;
    std::size_t each = place.holds_messages() ? budget / count : 1;
    if (!random.one_in(3)) each = 1 + random.below(each);
    for (std::size_t i = 0; i < count; ++i) {
      const AnyValue stored = put_new(place);
      if (place.holds_messages()) fill(place.child(stored), each - 1);
    }
    return count * each;
  }

  // Adds up to a thousand values to one of the node's lists or maps. Coverage does not lead there,
  // as it tells few lengths apart.
  void lengthen(const Node& node) {
    const Place list =
        choose_field(node, [](const Place& place) { return !place.field->is_singular(); });
    if (list.field == nullptr) return;
    const std::size_t most = settings.max_size < 2048 ? settings.max_size / 2 + 1 : 1024;
    for (std::size_t left = 1 + random.mostly_low(most); left != 0; --left) put_new(list);
  }

  // Gives each empty field a value, here and `levels` further down. Real messages are full, and
  // code that reads them often goes no further when one field is unset.
  void populate(const Node& node, std::size_t levels) {
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      if (place.size() != 0 || !place.is_in_reach() || field.shape == Shape::oneof) continue;
      if (place.holds_messages() && levels == 0) continue;
      const AnyValue stored = put_new(place);
      if (place.holds_messages()) populate(place.child(stored), levels - 1);
    }
  }

  // Goes down through at most `levels` submessages, new where need be, and returns the last.
  Node dive(Node node, std::size_t levels) {
    for (; levels != 0; --levels) {
      const Place way =
          choose_field(node, [](const Place& place) { return place.holds_messages(); });
      if (way.field == nullptr) break;
      node = way.child(put_new(way));
    }
    return node;
  }

  // Sets missing required fields, and drops what is too deep or cannot be completed. False if the
  // node itself cannot be.
  bool repair(const Node& node) {
    UnknownFields& unknown = node.type->unknown_fields(node.message);
    Reader groups(unknown.bytes(), node.depth_left);
    while (groups.next()) continue;
    if (!groups.ok()) unknown.clear();

    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      if (field.required && place.size() == 0 && place.is_in_reach()) put_new(place);
      if (field.levels_to_value() == 0) continue;
      for (std::size_t index = place.size(); index-- != 0;) {
        const bool valid = place.is_in_reach() &&
                           (!place.holds_messages() || repair(place.child(place.get(index))));
        if (!valid) place.erase(index);
      }
      if (field.required && place.size() == 0) return false;
    }
    return true;
  }

  // Drops each value with a chance of 1 in `odds`. A required one is made as short as it can be, so
  // odds of 1 leave the smallest valid message.
  void thin_out(const Node& node, std::size_t odds) {
    UnknownFields& unknown = node.type->unknown_fields(node.message);
    if (!unknown.empty() && random.one_in(odds)) unknown.clear();
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      for (std::size_t index = place.size(); index-- != 0;) {
        const bool chosen = random.one_in(odds);
        if (chosen && !field.required) {
          place.erase(index);
        } else if (place.holds_messages()) {
          thin_out(place.child(place.get(index)), odds);
        } else if (chosen) {
          place.replace(index, shortest_value(field));
        }
      }
    }
  }

 private:
  // Any of the `wanted` fields that are in reach; its field is null if there is none.
  Place choose_field(const Node& node, bool (*wanted)(const Place&)) {
    Place chosen{node, nullptr};
    std::size_t seen = 0;
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      if (wanted(place) && place.is_in_reach() && random.one_in(++seen)) chosen = place;
    }
    return chosen;
  }

  AnyValue put_new(const Place& place) {
    const AnyValue key = new_value(Kind::of_keys(place));
    return place.put(arena, key, new_value(Kind::of_values(place)));
  }

  static AnyValue shortest_value(const FieldDescriptor& field) {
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

  void add_unknown(const Node& node) {
    auto number = static_cast<std::uint32_t>(random.one_in(16) ? max_field_number
                                                               : 1 + random.mostly_low(4096));
    while (node.type->find(number) != nullptr) number = number % max_field_number + 1;
    const std::string text = random_text(random, settings.max_size);
    const std::uint64_t bits = random_integer(random, 64);
    std::vector<std::uint8_t> room(text.size() + 2 * max_varint_size);
    Writer writer(room);
    switch (random.below(4)) {
      case 0: writer.varint(number, bits); break;
      case 1: writer.fixed32(number, static_cast<std::uint32_t>(bits)); break;
      case 2: writer.fixed64(number, bits); break;
      default: writer.length_delimited(number, text); break;
    }
    if (!append_unknown(node.type->unknown_fields(node.message), writer.written(), arena)) {
      abort_for_memory();
    }
  }
};

}  // namespace profwire::detail::mutation
