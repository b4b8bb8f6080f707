// The edits that change the numbers and strings of a message.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/generator.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Each public member is an edit that starts from the message `entry`. It returns false, with
// nothing changed, if it does not apply to that message. An object makes only one edit, since that
// invalidates its index. Pre: the tree is within max_depth.
class ValueEdits {
 public:
  using Entry = TreeIndex::Entry;

  ValueEdits(const TreeNode& root, Generator& generator)
      : tree_(root, generator.arena),
        generator_(generator),
        random_(generator.random),
        values_(generator.values) {
    constexpr std::size_t fill_chances[] = {8, 8, 6, 4, 2};
    generator_.fill_eighths = random_.pick(fill_chances);
  }
  ~ValueEdits() { values_.use_values_of(nullptr, nullptr); }
  ValueEdits(const ValueEdits&) = delete;
  ValueEdits& operator=(const ValueEdits&) = delete;

  // Changes one scalar or one map key.
  bool change_one(const Entry& entry) {
    const FieldRef ref = random_field(random_, entry.node, [](const FieldRef& p) {
      return is_set(p) && (p.is_map() || !p.holds_messages());
    });
    if (ref.field == nullptr) return false;
    const std::size_t index = random_.below(ref.size());
    if (ref.is_map() && (ref.holds_messages() || random_.one_in(2))) {
      ref.replace_key(index, values_.changed(ValueKind::of_keys(ref), ref.key(index)));
    } else {
      change_value(ref, index);
    }
    return true;
  }

  // Changes many values, so that one run of the code under test tries many guesses. It keeps to one
  // field across messages, or to strings, or to numbers, which leaves alone most of what the input
  // has already got right.
  bool change_many(const Entry& entry) {
    const FieldRef ref = random_field(random_, entry.node, holds_scalars);
    if (ref.field == nullptr) return false;
    if (random_.one_in(2)) {
      const TreeNode& scope = random_scope(entry);
      change_some(scope, ValueKind::of_values(ref).is_string_or_bytes(), 1 + random_.below(4));
      return true;
    }
    for_some_of_same_type(entry, [&](const TreeNode& node) { add_or_change({node, ref.field}); });
    return true;
  }

  // Changes or adds one scalar in each of many messages of any type, which suits a large input.
  bool change_across_tree(const Entry& entry) {
    if (tree_.entries.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const bool only_lists = random_.one_in(2);
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (&other != &entry && !random_.one_in(odds)) continue;
      const FieldRef ref =
          random_field(random_, other.node, only_lists ? is_list_of_scalars : holds_scalars);
      values_.use_values_of(&tree_, &other);
      if (ref.field != nullptr) add_or_change(ref);
    }
    return true;
  }

  // Gives one field the value of another field of the same message, in many messages at once.
  bool copy_field(const Entry& entry) {
    FieldPair pair = random_pair(entry.node);
    if (pair.to == nullptr) return false;
    const bool keeps_pair = random_.one_in(3);
    const bool appends = random_.one_in(2);
    for_some_of_same_type(entry, [&](const TreeNode& node) {
      if (!keeps_pair) pair = random_pair(node);
      if (pair.to == nullptr || !values_.has_room_for_text()) return;
      const FieldRef from{node, pair.from};
      const FieldRef to{node, pair.to};
      if (!is_set(from) || !to.is_within_max_depth()) return;
      const AnyValue value =
          values_.fitted(ValueKind::of_values(to), from.get(random_.below(from.size())));
      if (is_set(to) && !appends) return to.replace(random_.below(to.size()), value);
      to.put(arena(), values_.new_value(ValueKind::of_keys(to)), value);
    });
    return true;
  }

 protected:
  GrowingArena& arena() const { return generator_.arena; }
  const TreeNode& root() const { return tree_.entries[0].node; }
  static bool is_list_of_scalars(const FieldRef& ref) {
    return holds_scalars(ref) && !ref.field->is_singular();
  }

  // Picks the entry's message, its parent, or the root.
  const TreeNode& random_scope(const Entry& entry) {
    const std::size_t roll = random_.below(4);
    return roll < 2 ? entry.node : roll < 3 ? tree_.entries[entry.parent].node : root();
  }

  // `to` is null if there is no such pair.
  struct FieldPair {
    const FieldDescriptor* from;
    const FieldDescriptor* to;
  };

  // Picks a scalar field that is set, and a field that can take its value. It favours a target that
  // is set too and has the same Shape, as with the lists `inputs` and `outputs`, since those are
  // the likeliest to be related.
  FieldPair random_pair(const TreeNode& node) {
    const FieldRef from = random_field(random_, node, [](const FieldRef& p) {
      return is_set(p) && holds_scalars(p);
    });
    FieldPair pair{from.field, nullptr};
    if (from.field == nullptr) return pair;
    const ValueKind kind = ValueKind::of_values(from);
    std::size_t total = 0;
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef to{node, &field};
      const ValueKind other = ValueKind::of_values(to);
      const bool fits = kind.is_integer()
                            ? other.is_integer()
                            : other.type == kind.type && other.enum_type == kind.enum_type;
      if (!fits || !to.is_within_max_depth() || (&field == from.field && field.is_singular()))
        continue;
      const std::size_t weight =
          &field != from.field && field.shape == from.field->shape && is_set(to) ? 4 : 1;
      total += weight;
      if (random_.below(total) < weight) pair.to = &field;
    }
    return pair;
  }

  // Visits the entry's message, and all or about half of the others of its type. `visit` may change
  // only scalars. Setting one in a oneof may detach a submessage, and to visit that later is
  // harmless.
  template <class Visit>
  void for_some_of_same_type(const Entry& entry, Visit visit) {
    const std::size_t odds = 1 + random_.below(2);
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (other.node.type != entry.node.type) continue;
      if (&other != &entry && !random_.one_in(odds)) continue;
      values_.use_values_of(&tree_, &other);
      visit(other.node);
    }
  }

  void add_or_change(const FieldRef& ref) {
    if (is_set(ref) && (ref.field->is_singular() || random_.one_in(2))) {
      change_value(ref, random_.below(ref.size()));
    } else if (ref.is_within_max_depth()) {
      generator_.put_new(ref);
    }
  }

  void change_value(const FieldRef& ref, std::size_t index) {
    ref.replace(index, values_.changed(ValueKind::of_values(ref), ref.get(index)));
  }

  // Changes each string at or below `node` with a chance of 1 in `odds`, or each number if
  // `strings` is false.
  void change_some(const TreeNode& node, bool strings, std::size_t odds) {
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      for (std::size_t i = 0, count = ref.size(); i != count; ++i) {
        if (ref.holds_messages()) {
          change_some(ref.child_at(i), strings, odds);
        } else if (ValueKind::of_values(ref).is_string_or_bytes() == strings &&
                   random_.one_in(odds)) {
          change_value(ref, i);
        }
      }
    }
  }

  const TreeIndex tree_;
  Generator& generator_;
  Rng& random_;
  ValueMaker& values_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
