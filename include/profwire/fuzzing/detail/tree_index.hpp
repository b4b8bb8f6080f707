// Lists of the messages, numbers and strings in a tree, so that one can be picked at random.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

// A list of plain data in an arena. It stands in for Repeated, which tells ASan of each added
// element and is slower for that.
template <class T>
class ScratchList {
 public:
  std::uint32_t size() const { return raw_.size; }
  T* begin() const { return static_cast<T*>(raw_.data); }
  T* end() const { return begin() + size(); }
  T& operator[](std::size_t index) const { return begin()[index]; }

  void add(GrowingArena& arena, const T& value) {
    const bool is_full = size() == raw_.capacity;
    if (is_full && !grow<copy_with_loop>(raw_, size() + 16, sizeof(T), arena)) abort_for_memory();
    begin()[raw_.size++] = value;
  }

 private:
  RawList raw_;
};

// Whether this is google.protobuf.Any: a URL that names a type, and the bytes of such a message.
PROFWIRE_DETAIL_FLATTEN inline bool is_any(const MessageDescriptor& type) {
  const Span<FieldDescriptor>& fields = type.fields;
  return fields.size() == 2 && fields[0].type == FieldType::string && fields[0].is_singular() &&
         fields[1].type == FieldType::bytes && fields[1].is_singular() &&
         compare_text(name_of(type), "google.protobuf.Any") == 0;
}

struct Range {
  std::uint32_t first;
  std::uint32_t end;
};

// One message of a TreeIndex, with the ranges of its `integers` and `texts` at or below the
// message.
struct Entry {
  TreeNode node;
  // The parent's entry, and the parent's field that holds this message. The root is entry 0, is its
  // own parent, and has a null field.
  std::uint32_t parent;
  const FieldDescriptor* field;
  Range integers;
  Range texts;
};

// Everything is listed depth first. A change to the tree invalidates the entries' nodes, but the
// values are copies and stay usable.
class TreeIndex {
 public:
  struct Float {
    FieldType type;
    std::uint64_t bits;
  };

  // Pre: the whole tree is within max_depth.
  TreeIndex(const TreeNode& root, GrowingArena& arena) : arena_(arena) { visit(root, 0, nullptr); }

  ScratchList<Entry> entries;
  ScratchList<std::uint64_t> integers;  // values, keys, and the lengths of lists
  ScratchList<Str> texts;               // values and keys
  ScratchList<Float> floats;
  ScratchList<TreeNode> anys;
  ScratchList<std::uint64_t> ids;  // the integer keys of the maps of messages

  // Picks a message. Half of the time it first picks among the fields that hold messages, however
  // many each holds. Otherwise one long list would get nearly all the edits.
  PROFWIRE_DETAIL_NOINLINE const Entry& random_entry(Rng& random) const {
    if (random.one_in(2)) return random.pick(entries);
    const FieldCount& chosen = random.pick(field_counts_);
    const Entry* entry = entries.begin();
    for (std::size_t left = random.below(chosen.count);; ++entry) {
      if (entry->field == chosen.field && left-- == 0) return *entry;
    }
  }

 private:
  // How many messages of the tree are held by one field of the schema.
  struct FieldCount {
    const FieldDescriptor* field;
    std::uint32_t count;
  };

  void visit(const TreeNode& node, std::uint32_t parent, const FieldDescriptor* parent_field) {
    const std::uint32_t self = entries.size();
    entries.add(arena_, {node, parent, parent_field, {integers.size(), 0}, {texts.size(), 0}});
    count_message_of(parent_field);
    if (is_any(*node.type)) anys.add(arena_, node);
    for (const FieldRef& ref : fields_of(node)) {
      const std::size_t count = ref.size();
      if (count != 0 && !ref.is_singular()) integers.add(arena_, count);
      for (std::size_t index = 0; index != count; ++index) {
        if (ref.is_map()) add_value(ref.key_kind(), ref.key(index));
        if (ref.holds_messages()) {
          if (ref.is_map() && ref.key_kind().is_integer()) ids.add(arena_, ref.key(index).bits);
          visit(ref.child_at(index), self, ref.field);
        } else {
          add_value(ref.kind(), ref.get(index));
        }
      }
    }
    entries[self].integers.end = integers.size();
    entries[self].texts.end = texts.size();
  }

  PROFWIRE_DETAIL_NOINLINE void add_value(const ValueKind& kind, const AnyValue& value) {
    if (kind.is_integer()) return integers.add(arena_, value.bits);
    if (kind.is_text()) return texts.add(arena_, value.text);
    if (kind.is_float()) floats.add(arena_, {kind.type, value.bits});
  }

  void count_message_of(const FieldDescriptor* field) {
    std::uint32_t at = field_counts_.size();
    while (at != 0 && field_counts_[at - 1].field != field) --at;
    if (at == 0) return field_counts_.add(arena_, {field, 1});
    ++field_counts_[at - 1].count;
  }

  GrowingArena& arena_;
  ScratchList<FieldCount> field_counts_;
};

// Whether the field's values could name something: a position, an id or a name.
inline bool may_refer(const FieldRef& ref) {
  return ref.field->type == FieldType::string || ref.kind().is_integer();
}

// A map's key or a value that may refer, as it was when the cells were listed. The cells of one
// field, in whichever message, are its "column". A map's keys are a column of their own.
struct Cell {
  const FieldDescriptor* field;
  bool is_key;
  bool is_text;
  const Entry* entry;
  std::size_t index;  // in the field
  AnyValue value;

  bool equals(const Cell& other) const {
    return is_text == other.is_text && same_value(value, other.value);
  }
};

using Cells = ScratchList<Cell>;

PROFWIRE_DETAIL_NOINLINE Cells cells_of(const TreeIndex& tree, GrowingArena& arena) {
  Cells cells;
  for (const Entry& entry : tree.entries) {
    for (const FieldRef& ref : fields_of(entry.node)) {
      const bool has_values = may_refer(ref);
      if (!has_values && !ref.is_map()) continue;
      const bool is_text = ref.field->type == FieldType::string;
      const bool has_text_keys = ref.field->key_type == FieldType::string;
      // A plain proto3 integer that is unset is position 0. Of a long list, a sample is enough.
      const bool is_never_empty = ref.field->shape == Shape::implicit_presence && !is_text;
      const std::size_t count = is_never_empty ? 1 : ref.size();
      for (std::size_t i = 0; i < count; i += count / 256 + 1) {
        if (has_values) cells.add(arena, {ref.field, false, is_text, &entry, i, ref.get(i)});
        if (ref.is_map()) cells.add(arena, {ref.field, true, has_text_keys, &entry, i, ref.key(i)});
      }
    }
  }
  return cells;
}

PROFWIRE_DETAIL_NOINLINE Cells column_of(const Cells& cells, const FieldDescriptor* field,
                                         bool keys, GrowingArena& arena) {
  Cells column;
  for (const Cell& cell : cells) {
    if (cell.field == field && cell.is_key == keys) column.add(arena, cell);
  }
  return column;
}

// Picks a cell that has the same value as `cell` and is in another column, or else gives `cell`.
PROFWIRE_DETAIL_NOINLINE const Cell& twin_of(const Cell& cell, const Cells& cells, Rng& random) {
  const Cell* twin = &cell;
  std::size_t seen = 0;
  for (const Cell& other : cells) {
    const bool is_elsewhere = other.field != cell.field || other.is_key != cell.is_key;
    if (is_elsewhere && other.equals(cell) && random.one_in(++seen)) twin = &other;
  }
  return *twin;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
