// The changes that one mutation or cross-over is made of.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/generator.hpp>
#include <profwire/fuzzing/detail/pruning.hpp>

PROFWIRE_DETAIL_BEGIN_COLD
namespace profwire::detail::mutation {

// Makes one change to a tree that is within max_depth. That may leave required fields unset.
class Edit {
 public:
  Edit(const Node& root, Generator& generator)
      : tree_(root, generator.arena),
        generator_(generator),
        random_(generator.random),
        values_(generator.values) {
    constexpr std::size_t fill_chances[] = {8, 8, 6, 4, 2};
    generator_.fills_in_eight = random_.pick(fill_chances);
  }
  ~Edit() { values_.borrow_from(nullptr, nullptr); }
  Edit(const Edit&) = delete;
  Edit& operator=(const Edit&) = delete;

  // With `keeps_shape`, it changes one value and adds or removes none.
  void mutate(bool keeps_shape) {
    // Each gives false, with nothing changed, if the message that it is given does not suit it.
    struct Way {
      bool (Edit::*edit)(const Entry&);
      std::size_t percent;
    };
    static constexpr Way ways[] = {{&Edit::change_one, 12},
                                   {&Edit::change_many, 13},
                                   {&Edit::copy_field, 7},
                                   {&Edit::scatter, 7},
                                   {&Edit::fill_gaps, 11},
                                   {&Edit::add_one, 14},
                                   {&Edit::duplicate, 9},
                                   {&Edit::resize_list, 5},
                                   {&Edit::deepen, 3},
                                   {&Edit::graft_own, 3},
                                   {&Edit::reorder, 2},
                                   {&Edit::remove_one, 6},
                                   {&Edit::remove_many, 8}};
    for (int tries = 0; tries != 16; ++tries) {
      const Way* way = ways;
      for (std::size_t roll = keeps_shape ? 0 : random_.below(100); roll >= way->percent; ++way)
        roll -= way->percent;
      for (int entries = 0; entries != 3; ++entries) {
        const Entry& entry = tree_.random_entry(random_);
        values_.borrow_from(&tree_, &entry);
        if ((this->*way->edit)(entry)) return;
      }
    }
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

 private:
  using Entry = TreeIndex::Entry;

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
    const Place source = random_place(random_, entry.node, [](const Place& p) {
      return is_set(p) && holds_scalars(p);
    });
    if (source.field == nullptr) return false;
    const Kind kind = Kind::of_values(source);
    const FieldDescriptor* target = nullptr;
    std::size_t seen = 0;
    for (const FieldDescriptor& field : entry.node.type->fields) {
      const Place place{entry.node, &field};
      const Kind other = Kind::of_values(place);
      const bool fits = kind.is_integer()
                            ? other.is_integer()
                            : other.type == kind.type && other.enum_type == kind.enum_type;
      const bool is_new = &field != source.field || !field.is_singular();
      if (fits && is_new && place.is_in_reach() && random_.one_in(++seen)) target = &field;
    }
    if (target == nullptr) return false;
    const bool appends = random_.one_in(2);
    for_some_like(entry, [&](const Node& node) {
      const Place from{node, source.field};
      const Place to{node, target};
      if (!is_set(from) || !to.is_in_reach()) return;
      const AnyValue value = from.get(random_.below(from.size()));
      if (is_set(to) && !appends) return to.replace(random_.below(to.size()), value);
      to.put(arena(), values_.new_value(Kind::of_keys(to)), value);
    });
    return true;
  }

  // Visits the entry's message, and all or half of the others of its type. `visit` may change
  // scalars. A oneof may lose a submessage by that, which is then changed in vain.
  template <class Visit>
  void for_some_like(const Entry& entry, Visit visit) {
    const std::size_t odds = 1 + random_.below(2);
    for (std::size_t at = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (other.node.type != entry.node.type || (&other != &entry && !random_.one_in(odds)))
        continue;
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

  // A fuzzer strips its inputs of all that does not matter, so the empty fields are the ones that
  // can be tried at no loss.
  bool fill_gaps(const Entry& entry) {
    std::size_t messages_left = 8;
    fill_below(random_scope(entry), random_.one_in(2) ? 0 : random_.mostly_low(32), messages_left);
    return true;
  }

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

  AnyValue add_copy(const Place& list, std::size_t index) {
    const AnyValue key = values_.new_value(Kind::of_keys(list));
    return attach(list, key, detached_value(list, index, list, arena()), arena());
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
    if (!list.is_map() && random_.one_in(2))
      swap_values(list, random_.below(list.size()), list.size() - 1);
    return true;
  }

  // Coverage tells few lengths apart, so it does not lead to a given one, or to a long list.
  bool resize_list(const Entry& entry) {
    const Place list =
        random_place(random_, entry.node, [](const Place& p) { return !p.field->is_singular(); });
    if (list.field == nullptr) return false;
    const std::size_t longest = generator_.max_size < 2048 ? generator_.max_size / 2 : 1024;
    const std::size_t length = values_.new_length(random_.one_in(4) ? longest : 12);
    const std::size_t old_length = list.size();
    if (length < old_length) list.keep_first(length);
    // Copies stop once they could not all fit: each takes at least the room of what it copies.
    const std::size_t most_used = arena().used() + 64 * generator_.max_size;
    const bool copies = old_length != 0 && random_.one_in(2);
    for (std::size_t i = old_length; i < length && arena().used() < most_used; ++i) {
      static_cast<void>(copies ? add_copy(list, i % old_length) : generator_.put_new(list));
    }
    return length != old_length;
  }

  bool deepen(const Entry& entry) {
    const Node last = generator_.dive(entry.node, 1 + random_.mostly_low(64));
    if (last.message == entry.node.message) return false;
    generator_.fill(last, random_.below(8));
    return true;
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

  const TreeIndex tree_;
  Generator& generator_;
  Random& random_;
  ValueMaker& values_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_COLD
