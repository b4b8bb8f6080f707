// Reads and edits a message of any type through its descriptor. The mutator sees it as a tree: a
// TreeNode is one message, and a FieldRef is one field of that message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/detail/skip.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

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

  bool holds_messages() const { return field->type == FieldType::message; }
  bool is_map() const { return field->shape == Shape::map; }
  // Whether a value of this field would be within max_depth.
  PROFWIRE_DETAIL_FLATTEN bool is_within_max_depth() const {
    return field->levels_to_value() <= node.depth_left;
  }
  // Whether this field is in a oneof of which another field is set.
  bool is_other_case_set() const {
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

  // Changes the key of a map's entry, unless another entry has that key. A string is not copied.
  PROFWIRE_DETAIL_NOINLINE void replace_key(std::size_t index, const AnyValue& new_key) const {
    const TableField key_field = key_field_of(*field);
    unsigned char* const stored = values_of(node.message, *field).at(*field, index);
    const AnyValue old_key = load_any(key_field, stored);
    store_any(key_field, stored, new_key);
    // Read the key back, since storing it may have cut it to 32 bits.
    const AnyValue narrowed = load_any(key_field, stored);
    for (std::size_t other = 0; other != size(); ++other) {
      const AnyValue other_key = key(other);
      if (other != index && other_key.bits == narrowed.bits &&
          compare_text(other_key.text, narrowed.text) == 0) {
        return store_any(key_field, stored, old_key);
      }
    }
    field->rebuild_map_index(node.message, *field);
  }

  // Erases each value for which `should_erase(index)` is true, in one pass. The predicate is called
  // in order of index, and may read and change the value at that index.
  template <class Predicate>
  void erase_if(Predicate should_erase) const {
    const std::size_t count = size();
    std::size_t kept = 0;
    for (std::size_t index = 0; index != count; ++index) {
      if (should_erase(index)) continue;
      if (kept != index) move_value(index, kept);
      ++kept;
    }
    if (kept != count) keep_first(kept);
  }
  void erase(std::size_t first, std::size_t count = 1) const {
    erase_if([=](std::size_t index) { return index - first < count; });
  }

  // Keeps only `count` values, starting at `first`. Pre: count < size(), and first + count <=
  // size().
  void keep_only(std::size_t first, std::size_t count) const {
    for (std::size_t i = 0; i != count && first != 0; ++i) move_value(first + i, i);
    keep_first(count);
  }
  // Keeps only the first `count` values. Pre: count < size().
  PROFWIRE_DETAIL_FLATTEN PROFWIRE_DETAIL_NOINLINE void keep_first(std::size_t count) const {
    if (field->is_singular()) return unset_value(node.message, *field);
    shorten(list_of(node.message, *field), static_cast<std::uint32_t>(count), field->value_size);
    if (is_map()) field->rebuild_map_index(node.message, *field);
  }

  // Sets a singular field, appends to a list, or sets a map's value under `the_key`. A submessage
  // is not taken from `value`: the existing one, or else a new empty one, is returned in the
  // result's `message`. Pre: is_within_max_depth().
  PROFWIRE_DETAIL_NOINLINE AnyValue put(GrowingArena& arena, const AnyValue& the_key,
                                        AnyValue value) const {
    if (!field->put(node.message, arena, the_key, value)) abort_for_memory();
    return value;
  }

  // The node of a submessage that this field holds. Pre: holds_messages() && is_within_max_depth().
  PROFWIRE_DETAIL_FLATTEN TreeNode child(const AnyValue& value) const {
    return {value.message, &field->message_type(), node.depth_left - field->levels_to_value()};
  }
  TreeNode child_at(std::size_t index) const { return child(get(index)); }

 private:
  PROFWIRE_DETAIL_NOINLINE void move_value(std::size_t from, std::size_t to) const {
    const Values values = values_of(node.message, *field);
    copy_bytes(values.at(*field, to), values.at(*field, from), field->value_size);
  }
};

inline Str name_of(const MessageDescriptor& type) {
  return make_str(type.full_name.data(), type.full_name.size());
}

// Whether this is google.protobuf.Any: a URL that names a type, and the bytes of such a message.
PROFWIRE_DETAIL_FLATTEN inline bool is_any(const MessageDescriptor& type) {
  const auto is_field = [&type](std::size_t index, FieldType wanted) {
    return type.fields[index].type == wanted && type.fields[index].is_singular();
  };
  return type.fields.size() == 2 && is_field(0, FieldType::string) &&
         is_field(1, FieldType::bytes) && compare_text(name_of(type), "google.protobuf.Any") == 0;
}

// The type of a field's values, or of a map's keys.
struct ValueKind {
  FieldType type;
  const EnumDescriptor* enum_type;
  bool checks_utf8;

  static ValueKind of_values(const FieldRef& ref) {
    return {ref.field->type, ref.field->enum_type, ref.field->checks_utf8()};
  }
  static ValueKind of_keys(const FieldRef& ref) {
    return {ref.field->key_type, nullptr, ref.is_map() && ref.field->checks_utf8()};
  }

  bool is_string_or_bytes() const { return stored_as(type) == FieldType::string; }
  bool is_float() const { return type == FieldType::float32 || type == FieldType::float64; }
  bool is_integer() const {
    const FieldType stored = stored_as(type);
    return stored == FieldType::int32 || stored == FieldType::uint32 ||
           stored == FieldType::int64 || stored == FieldType::uint64;
  }
};

// Returns the longest prefix of `bytes` that is a sequence of complete fields, with groups nested
// at most `max_depth` deep.
PROFWIRE_DETAIL_NOINLINE Bytes well_formed_prefix(Bytes bytes, std::uint32_t max_depth) {
  const std::uint8_t* end = bytes.begin();
  std::uint32_t tag = 0;
  for (Cursor in{end, bytes.end()}; in.left() != 0; end = in.at) {
    if (parse_tag(in, tag) != StatusCode::ok || skip_value(in, tag, max_depth) != StatusCode::ok) {
      break;
    }
  }
  return {bytes.data(), static_cast<std::size_t>(end - bytes.begin())};
}

inline void add_unknown_fields(const TreeNode& node, Bytes fields, GrowingArena& arena) {
  if (!append_unknown<copy_with_loop>(node.unknown_fields(), fields, arena)) abort_for_memory();
}

inline void* create(const MessageDescriptor& type, GrowingArena& arena) {
  void* const message = type.create(arena);
  if (message == nullptr) abort_for_memory();
  return message;
}

// Returns a copy of a value that later changes to the tree cannot affect.
PROFWIRE_DETAIL_NOINLINE AnyValue detached_value(const FieldRef& source, std::size_t index,
                                                 GrowingArena& arena) {
  AnyValue value = source.get(index);
  if (source.holds_messages()) {
    const MessageDescriptor& type = source.field->message_type();
    const void* const original = std::exchange(value.message, create(type, arena));
    table::Merger merger{arena, table::merge_map, nullptr};
    if (merger.merge_message(type.table, original, value.message, UINT32_MAX) != StatusCode::ok) {
      abort_for_memory();
    }
  }
  return value;
}

// Stores the result of detached_value() in the tree, as FieldRef::put does, except that a
// submessage is taken from `value` and replaces any that was there.
PROFWIRE_DETAIL_NOINLINE AnyValue attach(const FieldRef& ref, const AnyValue& key,
                                         const AnyValue& value, GrowingArena& arena) {
  const AnyValue stored = ref.put(arena, key, value);
  if (ref.holds_messages()) {
    copy_bytes(stored.message, value.message, ref.field->message_type().size());
  }
  return stored;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
