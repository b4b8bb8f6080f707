// A list of the messages, numbers and strings in a tree, to choose from at random.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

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
  bool is_float() const { return type == FieldType::float32 || type == FieldType::float64; }
  bool is_integer() const {
    const FieldType stored = stored_as(type);
    return stored == FieldType::int32 || stored == FieldType::uint32 ||
           stored == FieldType::int64 || stored == FieldType::uint64;
  }
};

// A list in an arena, for plain data. Repeated would have ASan follow each step of its growth.
template <class T>
class ScratchList {
 public:
  std::uint32_t size() const { return raw_.size; }
  T& operator[](std::size_t index) const { return static_cast<T*>(raw_.data)[index]; }

  void add(GrowingArena& arena, const T& value) {
    if (raw_.size == raw_.capacity) {
      constexpr std::size_t first_room = 16;
      if (!grow<copy_with_loop>(raw_, raw_.size != 0 ? raw_.size : first_room, sizeof(T), arena)) {
        abort_for_memory();
      }
    }
    (*this)[raw_.size++] = value;
  }

 private:
  RawList raw_;
};

// Everything is listed depth first, so what lies in one message and below it stands in a row. The
// messages go stale when the tree is changed, but the values do not.
class TreeIndex {
 public:
  struct Range {
    std::uint32_t first;
    std::uint32_t end;
  };

  struct Entry {
    Node node;
    // The root is entry 0, is its own parent, and has no field.
    std::uint32_t parent;
    const FieldDescriptor* field;
    Range integers;
    Range texts;
  };

  struct Float {
    FieldType type;
    std::uint64_t bits;
  };

  // Pre: everything in the tree is in reach.
  TreeIndex(const Node& root, GrowingArena& arena) : arena_(arena) { visit(root, 0, nullptr); }

  ScratchList<Entry> entries;
  ScratchList<std::uint64_t> integers;  // values, keys, and the lengths of lists
  ScratchList<Str> texts;               // values and keys
  ScratchList<Float> floats;
  ScratchList<std::uint64_t> ids;  // the integer keys of the maps of messages

  // Half of the time each field that holds messages has the same chance, however many it holds.
  // Otherwise one long list would draw nearly all edits to itself.
  PROFWIRE_DETAIL_NOINLINE const Entry& random_entry(Random& random) const {
    if (random.one_in(2)) return entries[random.below(entries.size())];
    const Group& group = groups_[random.below(groups_.size())];
    std::size_t left = random.below(group.count);
    for (std::size_t at = 0;; ++at) {
      if (entries[at].field == group.field && left-- == 0) return entries[at];
    }
  }

 private:
  struct Group {
    const FieldDescriptor* field;
    std::uint32_t count;
  };

  void visit(const Node& node, std::uint32_t parent, const FieldDescriptor* via) {
    const std::uint32_t self = entries.size();
    entries.add(arena_, {node, parent, via, {integers.size(), 0}, {texts.size(), 0}});
    count_in_group(via);
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      const auto count = static_cast<std::uint32_t>(place.size());
      if (count == 0) continue;
      if (!field.is_singular()) integers.add(arena_, count);
      for (std::uint32_t index = 0; index != count; ++index) {
        if (place.is_map()) note(Kind::of_keys(place), place.key(index));
        if (place.holds_messages()) {
          if (Kind::of_keys(place).is_integer()) ids.add(arena_, place.key(index).bits);
          visit(place.child_at(index), self, &field);
        } else {
          note(Kind::of_values(place), place.get(index));
        }
      }
    }
    entries[self].integers.end = integers.size();
    entries[self].texts.end = texts.size();
  }

  PROFWIRE_DETAIL_NOINLINE void note(const Kind& kind, const AnyValue& value) {
    if (kind.is_integer()) {
      integers.add(arena_, value.bits);
    } else if (kind.is_string_or_bytes()) {
      texts.add(arena_, value.text);
    } else if (kind.is_float()) {
      floats.add(arena_, {kind.type, value.bits});
    }
  }

  void count_in_group(const FieldDescriptor* field) {
    std::uint32_t at = groups_.size();
    while (at != 0 && groups_[at - 1].field != field) --at;
    if (at == 0) return groups_.add(arena_, {field, 1});
    ++groups_[at - 1].count;
  }

  GrowingArena& arena_;
  ScratchList<Group> groups_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
