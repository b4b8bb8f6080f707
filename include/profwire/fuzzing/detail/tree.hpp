// Reads and edits a message of any type through its descriptor. The mutator sees it as a tree: a
// TreeNode is one message, and a FieldRef is one field of that message.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/hosted/growing_arena.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

// The comparison in std::min would count as coverage.
inline std::size_t lesser(std::size_t a, std::size_t b) { return a < b ? a : b; }

// The spare byte keeps data() from being null.
inline MutableBytes new_bytes(std::size_t size, GrowingArena& arena) {
  return {&or_abort(static_cast<std::uint8_t*>(arena.allocate(size + 1))), size};
}

inline void* new_message(const MessageDescriptor& type, GrowingArena& arena) {
  return &or_abort(static_cast<char*>(type.create(arena)));
}

inline AnyValue number_value(std::uint64_t bits) { return {bits, {}, nullptr}; }
inline AnyValue text_value(Str text) { return {0, text, nullptr}; }

inline bool same_value(const AnyValue& a, const AnyValue& b) {
  return a.bits == b.bits && compare_text(a.text, b.text) == 0;
}

inline Str name_of(const MessageDescriptor& type) {
  return make_str(type.full_name.data(), type.full_name.size());
}

// The type of a field's values, or of a map's keys.
struct ValueKind {
  FieldType type;
  const EnumDescriptor* enum_type;
  bool checks_utf8;

  bool is_text() const { return stored_as(type) == FieldType::string; }  // or bytes
  bool is_float() const { return type == FieldType::float32 || type == FieldType::float64; }
  bool is_integer() const {
    const FieldType stored = stored_as(type);
    return stored == FieldType::int32 || stored == FieldType::uint32 ||
           stored == FieldType::int64 || stored == FieldType::uint64;
  }
};

// One message of the tree. `depth_left` is how many levels max_depth allows below it.
struct TreeNode {
  void* message;
  const MessageDescriptor* type;
  std::uint32_t depth_left;

  UnknownFields& unknown_fields() const { return type->unknown_fields(message); }
};

// One field of one message. Every field is treated as a sequence of values: a singular field has
// none or one, and a map has one for each key.
struct FieldRef {
  TreeNode node;
  const FieldDescriptor* field;

  ValueKind kind() const { return {field->type, field->enum_type, field->checks_utf8()}; }
  ValueKind key_kind() const { return {field->key_type, nullptr, field->checks_utf8()}; }
  bool holds_messages() const { return field->type == FieldType::message; }
  bool is_map() const { return field->shape == Shape::map; }
  PROFWIRE_DETAIL_FLATTEN bool is_singular() const { return field->is_singular(); }
  // Whether a value of this field would be within max_depth.
  PROFWIRE_DETAIL_FLATTEN bool has_room() const {
    return field->levels_to_value() <= node.depth_left;
  }

  PROFWIRE_DETAIL_FLATTEN std::size_t size() const { return field->count(node.message); }
  bool is_set() const { return size() != 0; }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE AnyValue get(std::size_t index) const {
    return field->get(node.message, index);
  }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE AnyValue key(std::size_t index) const {
    return is_map() ? field->key(node.message, index) : AnyValue();
  }

  // The submessages that this field holds. Pre: has_room().
  std::size_t child_count() const { return holds_messages() ? size() : 0; }
  TreeNode child_at(std::size_t index) const { return child(get(index)); }
  PROFWIRE_DETAIL_FLATTEN TreeNode child(const AnyValue& value) const {
    return {value.message, &field->message_type(), node.depth_left - field->levels_to_value()};
  }

  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE void replace(std::size_t index,
                                                                const AnyValue& value) const {
    field->replace(node.message, index, value);
  }

  // Changes the key of a map's entry, unless another entry has that key. A string is not copied.
  PROFWIRE_DETAIL_NOINLINE void replace_key(std::size_t index, const AnyValue& new_key) const {
    const AnyValue old_key = key(index);
    store_any(key_field_of(*field), place_of(index), new_key);
    const AnyValue stored = key(index);  // which may have been cut to 32 bits
    for (std::size_t other = 0; other != size(); ++other) {
      if (other != index && same_value(key(other), stored))
        return store_any(key_field_of(*field), place_of(index), old_key);
    }
    field->rebuild_map_index(node.message, *field);
  }

  // Sets a singular field, appends to a list, or sets a map's value under `the_key`. A submessage
  // is not taken from `value`: the existing one, or else a new empty one, is returned in the
  // result's `message`. Pre: has_room().
  PROFWIRE_DETAIL_NOINLINE AnyValue put(GrowingArena& arena, const AnyValue& the_key,
                                        AnyValue value) const {
    if (!field->put(node.message, arena, the_key, value)) abort_for_memory();
    return value;
  }

  // Puts a copy of one of `source`'s values. A submessage replaces any that was there.
  PROFWIRE_DETAIL_NOINLINE AnyValue put_copy(GrowingArena& arena, const AnyValue& the_key,
                                             const FieldRef& source, std::size_t index) const {
    const AnyValue original = source.get(index);
    if (!holds_messages()) return put(arena, the_key, original);
    // The copy is made first, since this field may lie inside the original.
    const MessageDescriptor& type = field->message_type();
    void* const copy = new_message(type, arena);
    table::Merger merger{arena, table::merge_map, nullptr};
    if (merger.merge_message(type.table, original.message, copy, UINT32_MAX) != StatusCode::ok)
      abort_for_memory();
    const AnyValue stored = put(arena, the_key, {});
    copy_bytes(stored.message, copy, type.size());
    return stored;
  }

  // Erases each value for which `should_erase(index)` is true, in one pass. The predicate is called
  // in order of index, and may read and change the value at that index.
  template <class Predicate>
  void erase_if(Predicate should_erase) const {
    std::size_t kept = 0;
    for (std::size_t index = 0, count = size(); index != count; ++index) {
      if (should_erase(index)) continue;
      if (kept != index) copy_bytes(place_of(kept), place_of(index), field->value_size);
      ++kept;
    }
    keep_first(kept);
  }
  void erase(std::size_t first, std::size_t count = 1) const {
    erase_if([=](std::size_t index) { return index - first < count; });
  }
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE void keep_first(std::size_t count) const {
    if (count >= size()) return;
    if (is_singular()) return unset_value(node.message, *field);
    shorten(list_of(node.message, *field), static_cast<std::uint32_t>(count), field->value_size);
    if (is_map()) field->rebuild_map_index(node.message, *field);
  }

 private:
  PROFWIRE_DETAIL_NOINLINE unsigned char* place_of(std::size_t index) const {
    return values_of(node.message, *field).at(*field, index);
  }
};

// The range and its iterator in one, for `for (const FieldRef& ref : fields_of(node))`.
struct FieldRange {
  FieldRef at;

  FieldRange begin() const { return *this; }
  PROFWIRE_DETAIL_FLATTEN const FieldDescriptor* end() const { return at.node.type->fields.end(); }
  const FieldRef& operator*() const { return at; }
  void operator++() { ++at.field; }
  bool operator!=(const FieldDescriptor* last) const { return at.field != last; }
};

inline FieldRange fields_of(const TreeNode& node) { return {{node, node.type->fields.first}}; }

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
