// The edits that change, add, copy, move and remove the values of a message.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/draft.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Each public member is an edit that starts from the message `entry`. It returns false, with
// nothing changed, if it does not apply to that message. It may leave required fields unset, which
// Draft repairs. An object makes only one edit, since that invalidates its index.
class Edits {
 public:
  // Pre: the tree is within max_depth.
  explicit Edits(Draft& draft) : tree(draft.root, draft.arena), draft_(draft) {
    constexpr std::size_t fill_chances[] = {8, 8, 6, 4, 2};
    draft.fill_eighths = random_.pick(fill_chances);
  }

  const TreeIndex tree;

  // Changes one scalar or one map key.
  bool change_one(const Entry& entry) {
    const FieldRef ref = draft_.random_field(entry.node, has_scalar_or_key);
    if (ref.field == nullptr) return false;
    const std::size_t index = random_index(ref);
    if (ref.is_map() && (ref.holds_messages() || random_.one_in(2))) {
      ref.replace_key(index, values_.changed(ref.key_kind(), ref.key(index)));
    } else {
      change_value(ref, index);
    }
    return true;
  }

  // Changes many values, so that one run of the code under test tries many guesses. It keeps to one
  // field across messages, or to strings, or to numbers, which leaves alone most of what the input
  // has already got right.
  bool change_many(const Entry& entry) {
    const FieldRef ref = draft_.random_field(entry.node, holds_scalars);
    if (ref.field == nullptr) return false;
    if (random_.one_in(2)) {
      const TreeNode& scope = random_scope(entry);
      change_some(scope, ref.kind().is_text(), 1 + random_.below(4));
    } else {
      for_some_like(entry, [&](const TreeNode& node) { add_or_change({node, ref.field}); });
    }
    return true;
  }

  // Changes or adds one scalar in each of many messages of any type, which suits a large input.
  bool change_across_tree(const Entry& entry) {
    if (tree.entries.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const auto is_wanted = random_.one_in(2) ? is_list_of_scalars : holds_scalars;
    for (const Entry& other : tree.entries) {
      if (&other != &entry && !random_.one_in(odds)) continue;
      const FieldRef ref = draft_.random_field(other.node, is_wanted);
      values_.nearby = &other;
      if (ref.field != nullptr) add_or_change(ref);
    }
    return true;
  }

  // Gives one field the value of another field of the same message, in many messages at once.
  bool copy_field(const Entry& entry) {
    FieldRef from = draft_.random_field(entry.node, has_scalar);
    FieldRef to = random_target(from);
    if (to.field == nullptr) return false;
    const bool keeps_fields = random_.one_in(3);
    const bool appends = random_.one_in(2);
    for_some_like(entry, [&](const TreeNode& node) {
      from = keeps_fields ? FieldRef{node, from.field} : draft_.random_field(node, has_scalar);
      to = keeps_fields ? FieldRef{node, to.field} : random_target(from);
      if (to.field == nullptr || !values_.has_room_for_text()) return;
      if (!from.is_set() || !to.has_room()) return;
      const AnyValue value = values_.fitted(to.kind(), from.get(random_index(from)));
      if (to.is_set() && !appends) return to.replace(random_index(to), value);
      to.put(arena_, draft_.new_key(to), value);
    });
    return true;
  }

  // Fills the empty fields of a few messages. A fuzzer strips its inputs of all that does not
  // affect coverage, so the empty fields can be tried without losing any.
  bool fill_empty_fields(const Entry& entry) {
    const TreeNode& scope = random_scope(entry);
    std::size_t messages_left = 8;
    fill_below(scope, random_.one_in(2) ? 0 : random_.mostly_low(32), messages_left);
    return true;
  }

  bool add_one(const Entry& entry) {
    if (draft_.maybe_add_unknown(entry.node)) return true;
    const auto is_wanted = random_.one_in(2) ? holds_messages : takes_one_more;
    const FieldRef ref = draft_.random_field(entry.node, is_wanted);
    if (ref.field == nullptr) return false;
    const std::size_t budget = random_.below(48);
    const AnyValue added = draft_.put_new(ref);
    if (ref.holds_messages()) draft_.fill(ref.child(added), budget);
    return true;
  }

  // Adds a copy of an element to its list or map. A copied submessage may have a few changes.
  bool duplicate(const Entry& entry) {
    const FieldRef list = draft_.random_field(entry.node, has_element);
    if (list.field == nullptr) return false;
    const AnyValue copy = add_copy(list, random_index(list));
    if (list.holds_messages() && random_.one_in(2)) {
      const bool texts = random_.one_in(3);
      change_some(list.child(copy), texts, 1 + random_.below(3));
    }
    if (!list.is_map() && random_.one_in(2)) swap_values(list, random_index(list), list.size() - 1);
    return true;
  }

  // Gives a list or a map a new length in one step. Coverage distinguishes few lengths, so it would
  // not lead the fuzzer to a particular length or to a long list.
  bool resize_list(const Entry& entry) {
    const FieldRef list = draft_.random_field(entry.node, is_list_or_map);
    if (list.field == nullptr) return false;
    const std::size_t longest = lesser(draft_.max_size / 2, 1024);
    const std::size_t roll = random_.below(16);
    const std::size_t length =
        roll == 0 ? random_.below(longest / 2 + 1) : values_.new_length(roll < 3 ? longest : 12);
    const std::size_t old_length = list.size();
    list.keep_first(length);
    // A long list is usually grown with new values and not with copies, because new submessages are
    // empty and so keep the input small.
    const bool copies = old_length != 0 && random_.one_in(length < 16 ? 2 : 16);
    for (std::size_t i = old_length, copied = 0; i < length && copied <= draft_.max_size; ++i) {
      const AnyValue added = copies ? add_copy(list, i % old_length) : draft_.put_new(list);
      if (!copies) continue;
      copied += list.holds_messages() ? *encoded_size_of(list.child(added)) : added.text.size();
    }
    return length != old_length;
  }

  // Adds a chain of nested submessages.
  bool deepen(const Entry& entry) {
    const TreeNode last = draft_.descend(entry.node, 1 + random_.mostly_low(64));
    if (last.message == entry.node.message) return false;
    draft_.fill(last, random_.below(8));
    return true;
  }

  bool copy_within_tree(const Entry& entry) { return copy_from(tree, entry); }

  // Copies one value of the donor's `entry` to a field of this tree that can hold it. Failing that
  // it tries the entry's parent, since at least the two roots have the same fields.
  bool copy_from(const TreeIndex& donor, const Entry& entry) {
    const FieldRef from = draft_.random_field(entry.node, is_set);
    const FieldRef to = from.field != nullptr ? random_destination(from) : from;
    if (to.field == nullptr)
      return entry.field != nullptr && copy_from(donor, donor.entries[entry.parent]);
    const std::size_t index = random_index(from);
    const bool keeps_key = to.field == from.field && random_.one_in(2);
    const AnyValue key = keeps_key ? from.key(index) : draft_.new_key(to);
    const AnyValue copy = to.put_copy(arena_, key, from, index);
    if (to.holds_messages()) draft_.repair(to.child(copy));  // as it may lie deeper here
    return true;
  }

  bool reorder(const Entry& entry) {
    const FieldRef list = draft_.random_field(entry.node, has_several);
    if (list.field == nullptr) return false;
    const std::size_t one = random_index(list);
    const std::size_t other = (one + 1 + random_.below(list.size() - 1)) % list.size();
    random_.one_in(2) ? swap_values(list, one, other) : move_value(list, one, other);
    return true;
  }

  bool remove_one(const Entry& entry) {
    if (!entry.node.unknown_fields().empty() && random_.one_in(2)) {
      entry.node.unknown_fields().clear();
      return true;
    }
    const FieldRef ref = draft_.random_field(entry.node, is_set);
    if (ref.field == nullptr) return false;
    random_.one_in(4) ? ref.keep_first(0) : ref.erase(random_index(ref));
    return true;
  }

  bool remove_many(const Entry& entry) {
    if (tree.entries.size() + tree.integers.size() + tree.texts.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const std::size_t message_odds = random_.one_in(2) ? 2 * odds : 0;
    draft_.drop_at_random(random_scope(entry), odds, message_odds);
    return true;
  }

 protected:
  std::size_t random_index(const FieldRef& ref) { return random_.below(ref.size()); }

  AnyValue add_copy(const FieldRef& list, std::size_t index) {
    return list.put_copy(arena_, draft_.new_key(list), list, index);
  }

  // Moves one value of a list, and keeps the order of the others.
  void move_value(const FieldRef& list, std::size_t from, std::size_t to) const {
    for (; from < to; ++from) swap_values(list, from, from + 1);
    for (; from > to; --from) swap_values(list, from, from - 1);
  }

  Draft& draft_;
  Rng& random_ = draft_.random;
  ValueMaker& values_ = draft_.values;
  GrowingArena& arena_ = draft_.arena;

 private:
  static bool is_list_or_map(const FieldRef& f) { return !f.is_singular(); }
  static bool is_list_of_scalars(const FieldRef& f) { return holds_scalars(f) && !f.is_singular(); }
  static bool takes_one_more(const FieldRef& f) { return !f.is_singular() || !f.is_set(); }
  static bool has_element(const FieldRef& f) { return !f.is_singular() && f.is_set(); }
  static bool has_several(const FieldRef& f) { return f.size() > 1; }
  static bool has_scalar(const FieldRef& f) { return holds_scalars(f) && f.is_set(); }
  static bool has_scalar_or_key(const FieldRef& f) {
    return (f.is_map() || holds_scalars(f)) && f.is_set();
  }

  // Picks the entry's message, its parent, or the root.
  const TreeNode& random_scope(const Entry& entry) {
    const std::size_t roll = random_.below(4);
    return roll < 2 ? entry.node : roll < 3 ? tree.entries[entry.parent].node : draft_.root;
  }

  // Picks a field of the same message that can take the scalars of `from`. It favours one that is
  // set and has the same Shape, as the lists `inputs` and `outputs` do, since those are the
  // likeliest to be related. If there is none, or `from` is none, the result's `field` is null.
  FieldRef random_target(const FieldRef& from) {
    FieldRef chosen{from.node, nullptr};
    if (from.field == nullptr) return chosen;
    const ValueKind kind = from.kind();
    std::size_t total = 0;
    for (const FieldRef& to : fields_of(from.node)) {
      const bool is_alike = to.field->type == kind.type && to.field->enum_type == kind.enum_type;
      const bool fits = kind.is_integer() ? to.kind().is_integer() : is_alike;
      const bool is_itself = to.field == from.field;
      if (!fits || !to.has_room() || (is_itself && to.is_singular())) continue;
      const bool is_favoured = !is_itself && to.field->shape == from.field->shape && to.is_set();
      const std::size_t weight = is_favoured ? 4 : 1;
      total += weight;
      if (random_.below(total) < weight) chosen = to;
    }
    return chosen;
  }

  // Picks a field of this tree that can hold a value of `from`: the same field in any message, or
  // one that holds the same message type. If there is none, the result's `field` is null.
  FieldRef random_destination(const FieldRef& from) {
    const auto* const type = from.holds_messages() ? &from.field->message_type() : nullptr;
    FieldRef chosen{draft_.root, nullptr};
    std::size_t seen = 0;
    for (const Entry& entry : tree.entries) {
      for (const FieldRef& to : fields_of(entry.node)) {
        const bool fits =
            to.field == from.field || (to.holds_messages() && &to.field->message_type() == type);
        if (fits && to.has_room() && random_.one_in(++seen)) chosen = to;
      }
    }
    return chosen;
  }

  // Visits the entry's message, and all or about half of the others of its type. `visit` may change
  // only scalars. Setting one in a oneof may detach a submessage, which is harmless to visit later.
  template <class Visit>
  void for_some_like(const Entry& entry, Visit visit) {
    const std::size_t odds = 1 + random_.below(2);
    for (const Entry& other : tree.entries) {
      if (other.node.type != entry.node.type) continue;
      values_.nearby = &other;
      if (&other == &entry || random_.one_in(odds)) visit(other.node);
    }
  }

  void add_or_change(const FieldRef& ref) {
    const bool changes = ref.is_set() && (ref.is_singular() || random_.one_in(2));
    if (changes) return change_value(ref, random_index(ref));
    if (ref.has_room()) draft_.put_new(ref);
  }

  void change_value(const FieldRef& ref, std::size_t index) {
    ref.replace(index, values_.changed(ref.kind(), ref.get(index)));
  }

  // Changes each string at or below `node`, or else each number, with a chance of 1 in `odds`.
  void change_some(const TreeNode& node, bool texts, std::size_t odds) {
    for (const FieldRef& ref : fields_of(node)) {
      for (std::size_t i = 0, count = ref.size(); i != count; ++i) {
        if (ref.holds_messages()) {
          change_some(ref.child_at(i), texts, odds);
        } else if (ref.kind().is_text() == texts && random_.one_in(odds)) {
          change_value(ref, i);
        }
      }
    }
  }

  // Fills `node` and up to three submessages in each of its fields, recursively, until
  // `messages_left` runs out.
  void fill_below(const TreeNode& node, std::size_t budget, std::size_t& messages_left) {
    --messages_left;
    for (const FieldRef& ref : fields_of(node)) {
      const std::size_t count = ref.child_count();
      const std::size_t start = count > 1 ? random_.below(count) : 0;
      for (std::size_t i = 0; i != count && i != 3 && messages_left != 0; ++i)
        fill_below(ref.child_at((start + i) % count), budget, messages_left);
    }
    draft_.fill(node, budget);
  }

  // In a map, the two values change places and the keys stay.
  void swap_values(const FieldRef& list, std::size_t one, std::size_t other) const {
    if (one == other) return;
    const AnyValue first = list.get(one);
    const AnyValue second = list.get(other);
    if (list.holds_messages()) {
      const std::size_t size = list.field->message_type().size();
      void* const spare = new_bytes(size, arena_).data();
      copy_bytes(spare, first.message, size);
      copy_bytes(first.message, second.message, size);
      copy_bytes(second.message, spare, size);
    } else {
      list.replace(one, second);
      list.replace(other, first);
    }
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
