// The edits that change numbers and strings.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/generator.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// An object makes one edit, to a tree that is within max_depth. Each edit starts from one message,
// and gives false, with nothing changed, if that does not suit it.
class ValueEdits {
 public:
  using Entry = TreeIndex::Entry;

  ValueEdits(const Node& root, Generator& generator)
      : tree_(root, generator.arena),
        generator_(generator),
        random_(generator.random),
        values_(generator.values) {
    constexpr std::size_t fill_chances[] = {8, 8, 6, 4, 2};
    generator_.fills_in_eight = random_.pick(fill_chances);
  }
  ~ValueEdits() { values_.borrow_from(nullptr, nullptr); }
  ValueEdits(const ValueEdits&) = delete;
  ValueEdits& operator=(const ValueEdits&) = delete;

  bool change_one(const Entry& entry) {
    const Place place = random_place(random_, entry.node, [](const Place& p) {
      return is_set(p) && (p.is_map() || !p.holds_messages());
    });
    if (place.field == nullptr) return false;
    const std::size_t index = random_.below(place.size());
    if (place.is_map() && (place.holds_messages() || random_.one_in(2))) {
      place.replace_key(index, values_.changed(Kind::of_keys(place), place.key(index)));
    } else {
      change_value(place, index);
    }
    return true;
  }

  // One run of the code under test then tries many guesses. Changing only one field, or one type of
  // value, leaves alone most of what the input has already got right.
  bool change_many(const Entry& entry) {
    const Place place = random_place(random_, entry.node, holds_scalars);
    if (place.field == nullptr) return false;
    if (random_.one_in(2)) {
      const Node& scope = random_scope(entry);
      change_some(scope, Kind::of_values(place).is_string_or_bytes(), 1 + random_.below(4));
      return true;
    }
    for_some_like(entry, [&](const Node& node) { add_or_change({node, place.field}); });
    return true;
  }

  // The same with a small change in each of many messages, which suits a large input.
  bool scatter(const Entry& entry) {
    if (tree_.entries.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const bool only_lists = random_.one_in(2);
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (&other != &entry && !random_.one_in(odds)) continue;
      const Place place =
          random_place(random_, other.node, only_lists ? is_list_of_scalars : holds_scalars);
      values_.borrow_from(&tree_, &other);
      if (place.field != nullptr) add_or_change(place);
    }
    return true;
  }

  // Gives one field the value of another field of the same message, in many messages at once.
  bool copy_field(const Entry& entry) {
    FieldPair pair = random_pair(entry.node);
    if (pair.to == nullptr) return false;
    const bool keeps_pair = random_.one_in(3);
    const bool appends = random_.one_in(2);
    for_some_like(entry, [&](const Node& node) {
      if (!keeps_pair) pair = random_pair(node);
      if (pair.to == nullptr || !values_.has_room_for_text()) return;
      const Place from{node, pair.from};
      const Place to{node, pair.to};
      if (!is_set(from) || !to.is_in_reach()) return;
      const AnyValue value = from.get(random_.below(from.size()));
      values_.count_text(value.text);
      if (is_set(to) && !appends) return to.replace(random_.below(to.size()), value);
      to.put(arena(), values_.new_value(Kind::of_keys(to)), value);
    });
    return true;
  }

 protected:
  GrowingArena& arena() const { return generator_.arena; }
  const Node& root() const { return tree_.entries[0].node; }
  static bool is_set(const Place& place) { return place.size() != 0; }
  static bool holds_scalars(const Place& place) { return !place.holds_messages(); }
  static bool is_list_of_scalars(const Place& place) {
    return holds_scalars(place) && !place.field->is_singular();
  }

  // The entry's message, one above it, or the root.
  const Node& random_scope(const Entry& entry) {
    const std::size_t roll = random_.below(4);
    return roll < 2 ? entry.node : roll < 3 ? tree_.entries[entry.parent].node : root();
  }

  // `to` is null if there is no such pair.
  struct FieldPair {
    const FieldDescriptor* from;
    const FieldDescriptor* to;
  };

  // A field that is set, and one that can take its value. Two fields that are both set and have one
  // shape, such as inputs and outputs, are the likeliest to be related.
  FieldPair random_pair(const Node& node) {
    const Place from =
        random_place(random_, node, [](const Place& p) { return is_set(p) && holds_scalars(p); });
    FieldPair pair{from.field, nullptr};
    if (from.field == nullptr) return pair;
    const Kind kind = Kind::of_values(from);
    std::size_t total = 0;
    for (const FieldDescriptor& field : node.type->fields) {
      const Place to{node, &field};
      const Kind other = Kind::of_values(to);
      const bool fits = kind.is_integer()
                            ? other.is_integer()
                            : other.type == kind.type && other.enum_type == kind.enum_type;
      if (!fits || !to.is_in_reach() || (&field == from.field && field.is_singular())) continue;
      const std::size_t weight =
          &field != from.field && field.shape == from.field->shape && is_set(to) ? 4 : 1;
      total += weight;
      if (random_.below(total) < weight) pair.to = &field;
    }
    return pair;
  }

  // Visits the entry's message, and all or half of the others of its type. `visit` may change
  // scalars. A oneof may lose a submessage by that, which is then changed in vain.
  template <class Visit>
  void for_some_like(const Entry& entry, Visit visit) {
    const std::size_t odds = 1 + random_.below(2);
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (other.node.type != entry.node.type) continue;
      if (&other != &entry && !random_.one_in(odds)) continue;
      values_.borrow_from(&tree_, &other);
      visit(other.node);
    }
  }

  void add_or_change(const Place& place) {
    if (is_set(place) && (place.field->is_singular() || random_.one_in(2))) {
      change_value(place, random_.below(place.size()));
    } else if (place.is_in_reach()) {
      generator_.put_new(place);
    }
  }

  void change_value(const Place& place, std::size_t index) {
    place.replace(index, values_.changed(Kind::of_values(place), place.get(index)));
  }

  // Each of the strings, or else of the numbers, at or below the node has a chance of 1 in `odds`.
  void change_some(const Node& node, bool strings, std::size_t odds) {
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      for (std::size_t i = 0, count = place.size(); i != count; ++i) {
        if (place.holds_messages()) {
          change_some(place.child_at(i), strings, odds);
        } else if (Kind::of_values(place).is_string_or_bytes() == strings && random_.one_in(odds)) {
          change_value(place, i);
        }
      }
    }
  }

  const TreeIndex tree_;
  Generator& generator_;
  Random& random_;
  ValueMaker& values_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
