// The edits that add, copy, move and remove values.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/pruning.hpp>
#include <profwire/fuzzing/detail/value_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// These may leave required fields unset.
class ShapeEdits : public ValueEdits {
 public:
  using ValueEdits::ValueEdits;

  // A fuzzer strips its inputs of all that does not matter, so the empty fields are the ones that
  // can be tried at no loss.
  bool fill_gaps(const Entry& entry) {
    std::size_t messages_left = 8;
    fill_below(random_scope(entry), random_.one_in(2) ? 0 : random_.mostly_low(32), messages_left);
    return true;
  }

  bool add_one(const Entry& entry) {
    if (generator_.rules.add_unknown_fields && random_.one_in(8)) {
      generator_.add_unknown(entry.node);
      return true;
    }
    const Place place =
        random_.one_in(2)
            ? random_place(random_, entry.node, [](const Place& p) { return p.holds_messages(); })
            : random_place(random_, entry.node, [](const Place& p) {
                return !p.field->is_singular() || !is_set(p);
              });
    if (place.field == nullptr) return false;
    generator_.add_to(place, random_.below(48));
    return true;
  }

  // A twin, or one that differs in a few values.
  bool duplicate(const Entry& entry) {
    const Place list = random_place(random_, entry.node, [](const Place& p) {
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

  // Coverage tells few lengths apart, so it does not lead to a given one, or to a long list.
  bool resize_list(const Entry& entry) {
    const Place list =
        random_place(random_, entry.node, [](const Place& p) { return !p.field->is_singular(); });
    if (list.field == nullptr) return false;
    const std::size_t longest = generator_.max_size < 2048 ? generator_.max_size / 2 : 1024;
    const std::size_t roll = random_.below(16);
    const std::size_t length =
        roll == 0 ? random_.below(longest / 2 + 1) : values_.new_length(roll < 3 ? longest : 12);
    const std::size_t old_length = list.size();
    if (length < old_length) list.keep_first(length);
    // A long list is mostly of empty messages, which a fuzzer can keep at little cost.
    const bool copies = old_length != 0 && random_.one_in(length < 16 ? 2 : 16);
    for (std::size_t i = old_length, copied = 0; i < length && copied <= generator_.max_size; ++i) {
      if (!copies) {
        generator_.put_new(list);
        continue;
      }
      const AnyValue copy = add_copy(list, i % old_length);
      copied += list.holds_messages() ? *generator_.rules.encoded_size(list.child(copy))
                                      : copy.text.size();
    }
    return length != old_length;
  }

  bool deepen(const Entry& entry) {
    const Node last = generator_.dive(entry.node, 1 + random_.mostly_low(64));
    if (last.message == entry.node.message) return false;
    generator_.fill(last, random_.below(8));
    return true;
  }

  // Copies one of the donor's values to a field that can hold it.
  bool graft_from(const TreeIndex& donor, const TreeIndex::Entry& start) {
    // The root's own fields always have a home, so the search goes up towards it.
    for (const Entry* entry = &start;; entry = &donor.entries[entry->parent]) {
      const Place source = random_place(random_, entry->node, is_set);
      const Place home = source.field != nullptr ? random_home(*source.field) : source;
      if (home.field != nullptr) {
        const std::size_t index = random_.below(source.size());
        const bool keeps_key = home.field == source.field && random_.one_in(2);
        const AnyValue key = keeps_key ? source.key(index) : values_.new_value(Kind::of_keys(home));
        attach(home, key, detached_value(source, index, home, arena()), arena());
        return true;
      }
      if (entry->field == nullptr) return false;
    }
  }

  bool graft_own(const Entry& entry) { return graft_from(tree_, entry); }

  bool reorder(const Entry& entry) {
    const Place list =
        random_place(random_, entry.node, [](const Place& p) { return p.size() > 1; });
    if (list.field == nullptr) return false;
    const std::size_t one = random_.below(list.size());
    swap_values(list, one, (one + 1 + random_.below(list.size() - 1)) % list.size());
    return true;
  }

  bool remove_one(const Entry& entry) {
    if (!entry.node.unknown_fields().empty() && random_.one_in(2)) {
      entry.node.unknown_fields().clear();
      return true;
    }
    const Place place = random_place(random_, entry.node, is_set);
    if (place.field == nullptr) return false;
    if (random_.one_in(4)) {
      place.keep_first(0);
    } else {
      place.erase(random_.below(place.size()));
    }
    return true;
  }

  bool remove_many(const Entry& entry) {
    if (tree_.entries.size() + tree_.integers.size() + tree_.texts.size() < 4) return false;
    const std::size_t odds = 1 + random_.below(4);
    const bool submessages = random_.one_in(2);
    thin_out(random_, random_scope(entry), {odds, submessages ? 2 * odds : 0});
    return true;
  }

 private:
  void fill_below(const Node& node, std::size_t budget, std::size_t& messages_left) {
    --messages_left;
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      const std::size_t count = place.holds_messages() ? place.size() : 0;
      const std::size_t start = count > 1 ? random_.below(count) : 0;
      for (std::size_t i = 0; i != count && i != 3 && messages_left != 0; ++i) {
        fill_below(place.child_at((start + i) % count), budget, messages_left);
      }
    }
    generator_.fill(node, budget);
  }

  AnyValue add_copy(const Place& list, std::size_t index) {
    const AnyValue key = values_.new_value(Kind::of_keys(list));
    return attach(list, key, detached_value(list, index, list, arena()), arena());
  }

  Place random_home(const FieldDescriptor& source) {
    const MessageDescriptor* const type =
        source.message_type != nullptr ? &source.message_type() : nullptr;
    Place chosen{root(), nullptr};
    std::size_t seen = 0;
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Node& node = tree_.entries[at].node;
      for (const FieldDescriptor& field : node.type->fields) {
        const Place place{node, &field};
        const bool fits =
            &field == &source || (place.holds_messages() && &field.message_type() == type);
        if (fits && place.is_in_reach() && random_.one_in(++seen)) chosen = place;
      }
    }
    return chosen;
  }

  void swap_values(const Place& list, std::size_t one, std::size_t other) const {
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
