// A message seen through its descriptor, as a tree of places that hold values.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/detail/skip.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

// One message of the tree.
struct Node {
  void* message;
  const MessageDescriptor* type;
  std::uint32_t depth_left;

  UnknownFields& unknown_fields() const { return type->unknown_fields(message); }
};

// One field of one message.
struct Place {
  Node node;
  const FieldDescriptor* field;

  bool holds_messages() const { return field->type == FieldType::message; }
  bool is_map() const { return field->shape == Shape::map; }
  // Whether a value here is within max_depth.
  PROFWIRE_DETAIL_FLATTEN bool is_in_reach() const {
    return field->levels_to_value() <= node.depth_left;
  }
  // Whether a value here would push another field of its oneof out.
  bool is_taken_by_another() const {
    return field->shape == Shape::oneof && size() == 0 &&
           case_number_in(member_of(node.message, *field)) != 0;
  }

  PROFWIRE_DETAIL_FLATTEN std::size_t size() const { return field->count(node.message); }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE AnyValue get(std::size_t index) const {
    return field->get(node.message, index);
  }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE AnyValue key(std::size_t index) const {
    return is_map() ? field->key(node.message, index) : AnyValue();
  }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE void replace(std::size_t index,
                                                                const AnyValue& value) const {
    field->replace(node.message, index, value);
  }

  // Does nothing if the map has that key already. A string is not copied.
  PROFWIRE_DETAIL_NOINLINE void replace_key(std::size_t index, const AnyValue& new_key) const {
    const TableField key_field = key_field_of(*field);
    unsigned char* const stored = values_of(node.message, *field).at(*field, index);
    const AnyValue old_key = load_any(key_field, stored);
    store_any(key_field, stored, new_key);
    const AnyValue narrowed = load_any(key_field, stored);
    for (std::size_t other = 0; other != size(); ++other) {
      const AnyValue taken = key(other);
      if (other != index && taken.bits == narrowed.bits &&
          compare_text(taken.text, narrowed.text) == 0) {
        return store_any(key_field, stored, old_key);
      }
    }
    field->rebuild_map_index(node.message, *field);
  }

  // Erases each value for whose index `goes` gives true, in one pass. It is asked in order, and may
  // look at that value and change it.
  template <class Predicate>
  void erase_if(Predicate goes) const {
    const std::size_t count = size();
    std::size_t kept = 0;
    for (std::size_t index = 0; index != count; ++index) {
      if (goes(index)) continue;
      if (kept != index) move_value(index, kept);
      ++kept;
    }
    if (kept != count) keep_first(kept);
  }
  void erase(std::size_t first, std::size_t count = 1) const {
    erase_if([=](std::size_t index) { return index - first < count; });
  }

  // Pre: count < size(), and those values exist.
  void keep_only(std::size_t first, std::size_t count) const {
    for (std::size_t i = 0; i != count && first != 0; ++i) move_value(first + i, i);
    keep_first(count);
  }
  // Pre: count < size().
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE void keep_first(std::size_t count) const {
    if (field->is_singular()) return unset_value(node.message, *field);
    shorten(list_of(node.message, *field), static_cast<std::uint32_t>(count), field->value_size);
    if (is_map()) field->rebuild_map_index(node.message, *field);
  }

  // As put_value. Pre: is_in_reach().
  PROFWIRE_DETAIL_NOINLINE AnyValue put(GrowingArena& arena, const AnyValue& the_key,
                                        AnyValue value) const {
    if (!field->put(node.message, arena, the_key, value)) abort_for_memory();
    return value;
  }

  // Pre: holds_messages() && is_in_reach().
  PROFWIRE_DETAIL_FLATTEN Node child(const AnyValue& value) const {
    return {value.message, &field->message_type(), node.depth_left - field->levels_to_value()};
  }
  Node child_at(std::size_t index) const { return child(get(index)); }

 private:
  PROFWIRE_DETAIL_NOINLINE void move_value(std::size_t from, std::size_t to) const {
    const Values values = values_of(node.message, *field);
    copy_bytes(values.at(*field, to), values.at(*field, from), field->value_size);
  }
};

// The whole fields that `bytes` starts with. Groups may go `max_depth` levels down.
PROFWIRE_DETAIL_NOINLINE Bytes sound_fields_of(Bytes bytes, std::uint32_t max_depth) {
  const std::uint8_t* end = bytes.begin();
  std::uint32_t tag = 0;
  for (Cursor in{end, bytes.end()}; in.left() != 0; end = in.at) {
    if (parse_tag(in, tag) != StatusCode::ok || skip_value(in, tag, max_depth) != StatusCode::ok) {
      break;
    }
  }
  return {bytes.data(), static_cast<std::size_t>(end - bytes.begin())};
}

inline void add_unknown_fields(const Node& node, Bytes fields, GrowingArena& arena) {
  if (!append_unknown<copy_with_loop>(node.unknown_fields(), fields, arena)) abort_for_memory();
}

inline void* create(const MessageDescriptor& type, GrowingArena& arena) {
  void* const message = type.create(arena);
  if (message == nullptr) abort_for_memory();
  return message;
}

// Copies lists and submessages, and shares strings. What would lie too deep below `into` is left
// out. Pre: `into` is empty and no part of `from`.
inline void copy_tree(const Node& from, const Node& into, GrowingArena& arena) {
  for (const FieldDescriptor& field : from.type->fields) {
    const Place source{from, &field};
    const Place target{into, &field};
    if (!target.is_in_reach()) continue;
    for (std::size_t index = 0, count = source.size(); index != count; ++index) {
      const AnyValue value = source.get(index);
      const AnyValue stored = target.put(arena, source.key(index), value);
      if (source.holds_messages()) copy_tree(source.child(value), target.child(stored), arena);
    }
  }
  add_unknown_fields(into, sound_fields_of(from.unknown_fields().bytes(), into.depth_left), arena);
}

// A copy of a value, made to lie in `home`, that no change to the tree can disturb.
// Pre: home.is_in_reach().
PROFWIRE_DETAIL_NOINLINE AnyValue detached_value(const Place& source, std::size_t index,
                                                 const Place& home, GrowingArena& arena) {
  AnyValue value = source.get(index);
  if (source.holds_messages()) {
    const Node original = source.child(value);
    value.message = create(*original.type, arena);
    copy_tree(original, home.child(value), arena);
  }
  return value;
}

// Puts a detached value in the tree, as Place::put does. A submessage replaces the one that was
// there.
PROFWIRE_DETAIL_NOINLINE AnyValue attach(const Place& place, const AnyValue& key,
                                         const AnyValue& value, GrowingArena& arena) {
  const AnyValue stored = place.put(arena, key, value);
  if (place.holds_messages()) {
    copy_bytes(stored.message, value.message, place.field->message_type().size());
  }
  return stored;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
