// A message seen through its descriptor, as a tree of places that hold values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/hosted/growing_arena.hpp>

namespace profwire::detail::mutation {

// One message of the tree.
struct Node {
  void* message;
  const MessageDescriptor* type;
  std::uint32_t depth_left;
};

// One field of one message.
struct Place {
  Node node;
  const FieldDescriptor* field;

  bool holds_messages() const { return field->type == FieldType::message; }
  bool is_map() const { return field->shape == Shape::map; }
  // Whether a value here is within max_depth.
  bool is_in_reach() const { return field->levels_to_value() <= node.depth_left; }

  std::size_t size() const { return field->count(node.message); }
  AnyValue get(std::size_t index) const { return field->get(node.message, index); }
  AnyValue key(std::size_t index) const {
    return is_map() ? field->key(node.message, index) : AnyValue();
  }
  void replace(std::size_t index, const AnyValue& value) const {
    field->replace(node.message, index, value);
  }
  void erase(std::size_t index) const { field->erase(node.message, index); }

  // As put_value. Pre: is_in_reach().
  AnyValue put(GrowingArena& arena, const AnyValue& the_key, AnyValue value) const {
    if (!field->put(node.message, arena, the_key, value)) abort_for_memory();
    return value;
  }

  // Pre: holds_messages() && is_in_reach().
  Node child(const AnyValue& value) const {
    return {value.message, &field->message_type(), node.depth_left - field->levels_to_value()};
  }
};

// One value of such a field.
struct Site {
  Place place;
  std::size_t index;

  AnyValue get() const { return place.get(index); }
};

// All of a tree, the shallowest first. It goes stale when the tree is changed.
struct Survey {
  // Pre: everything in the tree is in reach.
  explicit Survey(const Node& root) {
    nodes.reserve(64);
    sites.reserve(128);
    nodes.push_back(root);
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      const Node node = nodes[next];
      for (const FieldDescriptor& field : node.type->fields) {
        const Place place{node, &field};
        for (std::size_t index = 0, size = place.size(); index < size; ++index) {
          sites.push_back({place, index});
          if (place.holds_messages()) nodes.push_back(place.child(place.get(index)));
        }
      }
    }
  }

  std::vector<Node> nodes;
  std::vector<Site> sites;
};

// Copies lists and submessages, and shares strings. Pre: `into` is empty and no part of `from`.
inline void copy_tree(const Node& from, void* into, GrowingArena& arena) {
  for (const FieldDescriptor& field : from.type->fields) {
    const Place source{from, &field};
    const Place target{{into, from.type, from.depth_left}, &field};
    for (std::size_t index = 0; index < source.size(); ++index) {
      const AnyValue value = source.get(index);
      const AnyValue stored = target.put(arena, source.key(index), value);
      if (source.holds_messages()) copy_tree(source.child(value), stored.message, arena);
    }
  }
  const Bytes unknown = from.type->unknown_fields(from.message).bytes();
  if (!append_unknown(from.type->unknown_fields(into), unknown, arena)) {
    abort_for_memory();
  }
}

// A site's value that no change to the tree can disturb.
inline AnyValue detached_value(const Site& site, GrowingArena& arena) {
  AnyValue value = site.get();
  if (site.place.holds_messages()) {
    const Node original = site.place.child(value);
    value.message = original.type->create(arena);
    if (value.message == nullptr) abort_for_memory();
    copy_tree(original, value.message, arena);
  }
  return value;
}

// Puts a detached value in the tree; a submessage replaces the one that was there.
inline void attach(const Place& place, const AnyValue& key, const AnyValue& value,
                   GrowingArena& arena) {
  const AnyValue stored = place.put(arena, key, value);
  if (place.holds_messages()) {
    copy_bytes(stored.message, value.message, place.field->message_type().size());
  }
}

}  // namespace profwire::detail::mutation
