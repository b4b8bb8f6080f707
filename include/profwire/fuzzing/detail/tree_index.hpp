// An index of all the messages, numbers and strings in a message tree, so that one can be picked at
// random.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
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
  T& operator[](std::size_t index) const { return static_cast<T*>(raw_.data)[index]; }

  void add(GrowingArena& arena, const T& value) {
    if (raw_.size == raw_.capacity) {
      constexpr std::size_t first_capacity = 16;
      if (!grow<copy_with_loop>(raw_,
                                raw_.size != 0 ? raw_.size : first_capacity,
                                sizeof(T),
                                arena)) {
        abort_for_memory();
      }
    }
    (*this)[raw_.size++] = value;
  }

 private:
  RawList raw_;
};

// Everything is listed depth first, so the values at and below one message are a contiguous range.
// A change to the tree invalidates the entries' nodes, but the values are copies and stay usable.
class TreeIndex {
 public:
  struct Range {
    std::uint32_t first;
    std::uint32_t end;
  };

  // One message of the tree, with the ranges of `integers` and `texts` that are at or below it.
  struct Entry {
    TreeNode node;
    // The parent's entry, and the parent's field that holds this message. The root is entry 0, is
    // its own parent, and has a null field.
    std::uint32_t parent;
    const FieldDescriptor* field;
    Range integers;
    Range texts;
  };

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
  ScratchList<std::uint32_t> anys;  // the entries that are a google.protobuf.Any
  ScratchList<std::uint64_t> ids;   // the integer keys of the maps of messages

  // Picks a message. Half of the time it first picks among the fields that hold messages, however
  // many each holds. Otherwise one long list would get nearly all the edits.
  PROFWIRE_DETAIL_NOINLINE const Entry& random_entry(Rng& random) const {
    if (random.one_in(2)) return entries[random.below(entries.size())];
    const FieldCount& chosen = field_counts_[random.below(field_counts_.size())];
    std::size_t left = random.below(chosen.count);
    for (std::size_t at = 0;; ++at) {
      if (entries[at].field == chosen.field && left-- == 0) return entries[at];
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
    if (is_any(*node.type)) anys.add(arena_, self);
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      const auto count = static_cast<std::uint32_t>(ref.size());
      if (count == 0) continue;
      if (!field.is_singular()) integers.add(arena_, count);
      for (std::uint32_t index = 0; index != count; ++index) {
        if (ref.is_map()) add_value(ValueKind::of_keys(ref), ref.key(index));
        if (ref.holds_messages()) {
          if (ValueKind::of_keys(ref).is_integer()) ids.add(arena_, ref.key(index).bits);
          visit(ref.child_at(index), self, &field);
        } else {
          add_value(ValueKind::of_values(ref), ref.get(index));
        }
      }
    }
    entries[self].integers.end = integers.size();
    entries[self].texts.end = texts.size();
  }

  PROFWIRE_DETAIL_NOINLINE void add_value(const ValueKind& kind, const AnyValue& value) {
    if (kind.is_integer()) {
      integers.add(arena_, value.bits);
    } else if (kind.is_string_or_bytes()) {
      texts.add(arena_, value.text);
    } else if (kind.is_float()) {
      floats.add(arena_, {kind.type, value.bits});
    }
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

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
