// The edits that change the structure of a message: they add, copy, move and remove values.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/pruning.hpp>
#include <profwire/fuzzing/detail/value_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// These edits follow the contract of ValueEdits. They may leave required fields unset, which Draft
// repairs.
class StructureEdits : public ValueEdits {
 public:
  using ValueEdits::ValueEdits;

  // Fills the empty fields of a few messages. A fuzzer strips its inputs of all that does not
  // affect coverage, so the empty fields can be tried without losing any.
  bool fill_empty_fields(const Entry& entry) {
    std::size_t messages_left = 8;
    fill_below(random_scope(entry), random_.one_in(2) ? 0 : random_.mostly_low(32), messages_left);
    return true;
  }

  bool add_one(const Entry& entry) {
    if (generator_.config.add_unknown_fields && random_.one_in(8)) {
      generator_.add_unknown(entry.node);
      return true;
    }
    const FieldRef ref = random_.one_in(2)
                             ? random_field(random_, entry.node, holds_messages)
                             : random_field(random_, entry.node, [](const FieldRef& p) {
                                 return !p.field->is_singular() || !is_set(p);
                               });
    if (ref.field == nullptr) return false;
    generator_.add_to(ref, random_.below(48));
    return true;
  }

  // Adds a copy of an element to its list or map. A copied submessage may have a few values
  // changed.
  bool duplicate(const Entry& entry) {
    const FieldRef list = random_field(random_, entry.node, [](const FieldRef& p) {
      return is_set(p) && !p.field->is_singular();
    });
    if (list.field == nullptr) return false;
    const AnyValue copy = add_copy(list, random_.below(list.size()));
    if (list.holds_messages() && random_.one_in(2)) {
      const bool strings = random_.one_in(3);
      change_some(list.child(copy), strings, 1 + random_.below(3));
    }
    if (!list.is_map() && random_.one_in(2)) {
      swap_values(list, random_.below(list.size()), list.size() - 1);
    }
    return true;
  }

  // Gives a list or a map a new length in one step. Coverage distinguishes few lengths, so it would
  // not lead the fuzzer to a particular length or to a long list.
  bool resize_list(const Entry& entry) {
    const FieldRef list = random_field(random_, entry.node, is_list_or_map);
    if (list.field == nullptr) return false;
    const std::size_t longest = generator_.max_size < 2048 ? generator_.max_size / 2 : 1024;
    const std::size_t roll = random_.below(16);
    const std::size_t length =
        roll == 0 ? random_.below(longest / 2 + 1) : values_.new_length(roll < 3 ? longest : 12);
    const std::size_t old_length = list.size();
    if (length < old_length) list.keep_first(length);
    // A long list is usually grown with new values and not with copies, because new submessages are
    // empty and so keep the input small.
    const bool copies = old_length != 0 && random_.one_in(length < 16 ? 2 : 16);
    for (std::size_t i = old_length, copied = 0; i < length && copied <= generator_.max_size; ++i) {
      if (!copies) {
        generator_.put_new(list);
        continue;
      }
      const AnyValue copy = add_copy(list, i % old_length);
      copied += list.holds_messages() ? *Config::encoded_size(list.child(copy)) : copy.text.size();
    }
    return length != old_length;
  }

  // Adds a chain of nested submessages.
  bool deepen(const Entry& entry) {
    const TreeNode last = generator_.descend(entry.node, 1 + random_.mostly_low(64));
    if (last.message == entry.node.message) return false;
    generator_.fill(last, random_.below(8));
    return true;
  }

  // Copies one value of the donor, from `start` or from a message above it, to a field of this tree
  // that can hold it.
  bool copy_value_from(const TreeIndex& donor, const TreeIndex::Entry& start) {
    // The search moves up towards the donor's root, since this tree's root has the same fields.
    for (const Entry* entry = &start;; entry = &donor.entries[entry->parent]) {
      const FieldRef source = random_field(random_, entry->node, is_set);
      const FieldRef destination =
          source.field != nullptr ? random_destination(*source.field) : source;
      if (destination.field != nullptr) {
        const std::size_t index = random_.below(source.size());
        const bool keeps_key = destination.field == source.field && random_.one_in(2);
        const AnyValue key =
            keeps_key ? source.key(index) : values_.new_value(ValueKind::of_keys(destination));
        const AnyValue copy =
            attach(destination, key, detached_value(source, index, arena()), arena());
        // It may lie deeper here than it did there.
        if (destination.holds_messages()) generator_.repair(destination.child(copy));
        return true;
      }
      if (entry->field == nullptr) return false;
    }
  }

  bool copy_within_tree(const Entry& entry) { return copy_value_from(tree_, entry); }

  bool reorder(const Entry& entry) {
    const FieldRef list =
        random_field(random_, entry.node, [](const FieldRef& p) { return p.size() > 1; });
    if (list.field == nullptr) return false;
    const std::size_t one = random_.below(list.size());
    const std::size_t other = (one + 1 + random_.below(list.size() - 1)) % list.size();
    if (random_.one_in(2)) {
      swap_values(list, one, other);
    } else {
      move_to(list, one, other);
    }
    return true;
  }

  bool remove_one(const Entry& entry) {
    if (!entry.node.unknown_fields().empty() && random_.one_in(2)) {
      entry.node.unknown_fields().clear();
      return true;
    }
    const FieldRef ref = random_field(random_, entry.node, is_set);
    if (ref.field == nullptr) return false;
    if (random_.one_in(4)) {
      ref.keep_first(0);
    } else {
      ref.erase(random_.below(ref.size()));
    }
    return true;
  }

  bool remove_many(const Entry& entry) {
    if (tree_.entries.size() + tree_.integers.size() + tree_.texts.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const bool submessages = random_.one_in(2);
    drop_at_random(random_, random_scope(entry), {odds, submessages ? 2 * odds : 0});
    return true;
  }

 protected:
  AnyValue add_copy(const FieldRef& list, std::size_t index) {
    const AnyValue key = values_.new_value(ValueKind::of_keys(list));
    return attach(list, key, detached_value(list, index, arena()), arena());
  }

  // Moves one value of a list, and keeps the order of the others.
  void move_to(const FieldRef& list, std::size_t from, std::size_t to) const {
    for (; from < to; ++from) swap_values(list, from, from + 1);
    for (; from > to; --from) swap_values(list, from, from - 1);
  }

 private:
  // Fills `node` and up to three submessages in each of its fields, recursively, until
  // `messages_left` runs out.
  void fill_below(const TreeNode& node, std::size_t budget, std::size_t& messages_left) {
    --messages_left;
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      const std::size_t count = ref.holds_messages() ? ref.size() : 0;
      const std::size_t start = count > 1 ? random_.below(count) : 0;
      for (std::size_t i = 0; i != count && i != 3 && messages_left != 0; ++i) {
        fill_below(ref.child_at((start + i) % count), budget, messages_left);
      }
    }
    generator_.fill(node, budget);
  }

  // Picks a field of this tree that can hold a value of `source`: the same field in any message, or
  // one that holds the same message type. If there is none, the result's `field` is null.
  FieldRef random_destination(const FieldDescriptor& source) {
    const MessageDescriptor* const type =
        source.type == FieldType::message ? &source.message_type() : nullptr;
    FieldRef chosen{root(), nullptr};
    std::size_t seen = 0;
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const TreeNode& node = tree_.entries[at].node;
      for (const FieldDescriptor& field : node.type->fields) {
        const FieldRef ref{node, &field};
        const bool fits =
            &field == &source || (ref.holds_messages() && &field.message_type() == type);
        if (fits && ref.is_within_max_depth() && random_.one_in(++seen)) chosen = ref;
      }
    }
    return chosen;
  }

  // In a map, the two values change places and the keys stay.
  void swap_values(const FieldRef& list, std::size_t one, std::size_t other) const {
    if (one == other) return;
    const AnyValue first = list.get(one);
    const AnyValue second = list.get(other);
    if (list.holds_messages()) {
      const MessageDescriptor& type = list.field->message_type();
      void* const spare = create(type, arena());
      copy_bytes(spare, first.message, type.size());
      copy_bytes(first.message, second.message, type.size());
      copy_bytes(second.message, spare, type.size());
    } else {
      list.replace(one, second);
      list.replace(other, first);
    }
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
