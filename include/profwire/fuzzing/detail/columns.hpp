// The integers and strings of a message tree, by field. All the values of one field, in whichever
// message, are its "column".
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/tree_index.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

// One value, or one key of a map, as it was when the cells were listed.
struct Cell {
  const FieldDescriptor* field;
  bool is_key;
  bool is_text;
  std::uint32_t entry;  // in the TreeIndex
  std::uint32_t index;  // in the field
  AnyValue value;

  bool is_in(const FieldDescriptor* column_field, bool column_has_keys) const {
    return field == column_field && is_key == column_has_keys;
  }
  bool equals(const Cell& other) const {
    return is_text == other.is_text && value.bits == other.value.bits &&
           (!is_text || compare_text(value.text, other.value.text) == 0);
  }
};

// Whether the field's values could name something: a position, an id or a name.
inline bool may_refer(const FieldRef& ref) {
  const ValueKind kind = ValueKind::of_values(ref);
  return kind.is_integer() || kind.type == FieldType::string;
}

// The cells of one column, in the order of the tree.
struct Column {
  ScratchList<const Cell*> cells;

  std::size_t size() const { return cells.size(); }
  const Cell& operator[](std::size_t index) const { return *cells[index]; }
};

class Columns {
 public:
  Columns(const TreeIndex& tree, GrowingArena& arena) : arena_(arena) {
    for (std::uint32_t entry = 0; entry != tree.entries.size(); ++entry) {
      const TreeNode& node = tree.entries[entry].node;
      for (const FieldDescriptor& field : node.type->fields) add_cells({node, &field}, entry);
    }
  }

  PROFWIRE_DETAIL_NOINLINE Column of(const FieldDescriptor* field, bool keys = false) const {
    Column column;
    for (std::size_t at = 0; at != cells_.size(); ++at) {
      if (cells_[at].is_in(field, keys)) column.cells.add(arena_, &cells_[at]);
    }
    return column;
  }

  // Picks a cell that has the same value as `cell` and is in another column, or else gives `cell`.
  PROFWIRE_DETAIL_NOINLINE const Cell& twin_of(const Cell& cell, Rng& random) const {
    const Cell* twin = &cell;
    for (std::size_t at = 0, seen = 0; at != cells_.size(); ++at) {
      const Cell& other = cells_[at];
      if (!other.is_in(cell.field, cell.is_key) && other.equals(cell) && random.one_in(++seen))
        twin = &other;
    }
    return *twin;
  }

 private:
  void add_cells(const FieldRef& ref, std::uint32_t entry) {
    const FieldDescriptor& field = *ref.field;
    const bool has_values = may_refer(ref);
    const bool is_text = field.type == FieldType::string;
    // A plain proto3 integer that is unset is position 0.
    const bool is_never_empty = field.shape == Shape::implicit_presence && !is_text;
    if (!has_values && !ref.is_map()) return;
    const std::size_t count = is_never_empty ? 1 : ref.size();
    // Of a long list, a sample is enough.
    const auto stride = static_cast<std::uint32_t>(count / 256 + 1);
    for (std::uint32_t index = 0; index < count; index += stride) {
      if (has_values) cells_.add(arena_, {&field, false, is_text, entry, index, ref.get(index)});
      if (!ref.is_map()) continue;
      cells_.add(arena_,
                 {&field, true, field.key_type == FieldType::string, entry, index, ref.key(index)});
    }
  }

  GrowingArena& arena_;
  ScratchList<Cell> cells_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
