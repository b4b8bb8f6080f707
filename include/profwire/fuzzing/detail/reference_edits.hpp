// The edits for fields that refer to other parts of the message, by position, id or name.
//
// Code checks such references before it follows them, and turns the whole message away for one that
// is wrong. So these edits are small, and take their values from where valid ones are: from the
// same field in other messages, and from fields that have a value in common with it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class ReferenceEdits : public Edits {
 public:
  using Edits::Edits;

  // Changes where one field points: once or a few times, in one message or in several.
  bool relink(const Entry& entry) {
    const FieldRef ref = draft_.random_field(entry.node, may_refer);
    if (ref.field == nullptr) return false;
    cells_ = cells_of(tree, arena_);
    column_ = column_of(cells_, ref.field, false, arena_);
    if (column_.size() < 2) return false;
    // A field that differs in every message is more often an id or a label than a reference.
    if (ref.is_singular() && column_seems_unique() && !random_.one_in(3)) return false;
    const bool stays = !ref.is_singular() && random_.one_in(2);
    const Entry* at = &entry;
    for (std::size_t left = 1 + random_.mostly_low(8); left != 0; --left) {
      relink_one({at->node, ref.field}, *at);
      if (!stays) at = random_.pick(column_).entry;
    }
    return true;
  }

  // Gives a message some of the scalars of another of its type. Those are valid together.
  bool imitate(const Entry& entry) {
    const Entry* model = nullptr;
    std::size_t seen = 0;
    for (const Entry& other : tree.entries) {
      if (&other != &entry && other.node.type == entry.node.type && random_.one_in(++seen))
        model = &other;
    }
    if (model == nullptr) return false;
    for (const FieldRef& to : fields_of(entry.node)) {
      if (to.holds_messages() || to.is_map() || random_.one_in(2)) continue;
      const FieldRef from{model->node, to.field};
      to.keep_first(0);
      for (std::size_t i = 0; i != from.size(); ++i) to.put(arena_, {}, from.get(i));
    }
    return true;
  }

  // Removes a message from its list. Half of the time, so go all that have one of its values.
  bool remove_element(const Entry& entry) {
    if (entry.field == nullptr || entry.field->is_singular()) return false;
    const FieldRef ref = draft_.random_field(entry.node, has_reference);
    if (ref.field == nullptr || random_.one_in(2)) {
      list_with(entry).erase(position_of(entry));
    } else {
      remove_users(draft_.root, ref.kind().is_text(), ref.get(random_index(ref)));
    }
    return true;
  }

  // Adds a copy of a submessage to its list, with new values where all the others differ, as ids
  // and names do.
  bool add_sibling(const Entry& entry) {
    if (entry.field == nullptr || entry.field->is_singular()) return false;
    cells_ = cells_of(tree, arena_);
    const FieldRef list = list_with(entry);
    for (const FieldRef& ref : fields_of(list.child(add_copy(list, position_of(entry))))) {
      column_ = may_refer(ref) ? column_of(cells_, ref.field, false, arena_) : Cells();
      if (column_.size() == 0) continue;
      if (ref.is_singular() && column_seems_unique() && !random_.one_in(8)) {
        ref.put(arena_, {}, unused_value(ref));
      } else if (!ref.is_singular() && ref.is_set() && random_.one_in(2)) {
        ref.keep_first(0);
      } else if (ref.is_set() && random_.one_in(4)) {
        set_one(ref, related_value(ref, entry));
      }
    }
    return true;
  }

 private:
  static bool has_reference(const FieldRef& ref) { return ref.is_set() && may_refer(ref); }

  // The list or map that holds the message, and the message's position there.
  FieldRef list_with(const Entry& entry) { return {tree.entries[entry.parent].node, entry.field}; }
  std::size_t position_of(const Entry& entry) const {
    std::size_t position = 0;
    for (const Entry* other = &tree.entries[entry.parent]; other != &entry; ++other) {
      if (other->parent == entry.parent && other->field == entry.field) ++position;
    }
    return position;
  }

  // Removes the value from the lists at or below `node`, and from its lists of messages each that
  // has the value in a singular field. Returns whether `node` itself has it so.
  bool remove_users(const TreeNode& node, bool is_text, const AnyValue& value) {
    bool uses = false;
    for (const FieldRef& ref : fields_of(node)) {
      const bool may_equal = may_refer(ref) && ref.kind().is_text() == is_text;
      if (!may_equal && !ref.holds_messages()) continue;
      ref.erase_if([&](std::size_t index) {
        const bool is_user = may_equal ? same_value(ref.get(index), value)
                                       : remove_users(ref.child_at(index), is_text, value);
        uses = uses || (is_user && ref.is_singular());
        return is_user && !ref.is_singular();
      });
    }
    return uses;
  }

  // Of 16 rolls, 3 exchange a value with another message's, 1 moves one here, 1 removes one, 1
  // replaces one everywhere, 4 insert and 6 set. One that does not apply falls to a later kind.
  void relink_one(const FieldRef& ref, const Entry& entry) {
    const AnyValue value = related_value(ref, entry);
    const Cell& cell = random_.pick(column_);
    const FieldRef other{cell.entry->node, ref.field};
    const bool has_other = cell.index < other.size();  // an earlier step may have removed it
    const std::size_t roll = random_.below(16);
    if (roll < 3 && has_other && ref.is_set()) {
      // An exchange or a move keeps the values distinct, if they are.
      const std::size_t index = random_index(ref);
      const AnyValue own = ref.get(index);
      ref.replace(index, other.get(cell.index));
      other.replace(cell.index, own);
    } else if (roll < 5 && has_other) {
      const AnyValue moved = other.get(cell.index);
      other.erase(cell.index);
      if (roll == 3) insert(ref, moved);
    } else if (roll == 5) {
      replace_in_column(cell, value);
    } else if (roll < 10 && ref.field->shape == Shape::repeated) {
      insert(ref, value);
    } else {
      set_one(ref, value);
    }
  }

  // A value that this field is likely to be allowed to have in the message `entry`.
  AnyValue related_value(const FieldRef& ref, const Entry& entry) {
    const Cell& cell = random_.pick(column_);
    if (!cell.is_text && random_.one_in(4)) {
      // Any position up to just past those in use, or one near the entry's own.
      if (random_.one_in(2)) return number_value(random_.bits() % (largest() % INT32_MAX + 3));
      return number_value(std::uint64_t{position_of(entry)} + random_.below(5) - 2);
    }
    const Cell& like = random_.one_in(2) ? cell : twin_of(cell, cells_, random_);
    const Cells source =
        &like == &cell ? column_ : column_of(cells_, like.field, like.is_key, arena_);
    const std::size_t count = source.size();
    std::size_t at = random_.below(count);
    if (random_.one_in(3)) {
      // One of the entry's own, or of its neighbours'.
      for (at = 0; at + 1 != count && source[at].entry < &entry;) ++at;
      at = (at + count * 2 + random_.below(5) - 2) % count;
    }
    return values_.fitted(ref.kind(), source[at].value);
  }

  AnyValue unused_value(const FieldRef& ref) {
    if (!column_[0].is_text) return number_value(largest() + 1);
    const Str stem = random_.pick(column_).value.text;
    const Str text = values_.texts.join(stem, values_.texts.decimal(column_.size()));
    return values_.fitted(ref.kind(), text_value(text));
  }

  // Judged by a few of its values, so that the cost is linear.
  bool column_seems_unique() {
    for (int tries = 0; tries != 4; ++tries) {
      const Cell& cell = random_.pick(column_);
      for (const Cell& other : column_) {
        if (&other != &cell && other.equals(cell)) return false;
      }
    }
    return true;
  }

  // The largest number in the column, or 0 if all are negative.
  std::uint64_t largest() const {
    std::uint64_t most = 0;
    for (const Cell& cell : column_) {
      if (cell.value.bits > most && cell.value.bits <= INT64_MAX) most = cell.value.bits;
    }
    return most;
  }

  // Afterwards nothing in the column refers to what `old` did.
  void replace_in_column(const Cell& old, const AnyValue& value) {
    for (const Cell& cell : column_) {
      const FieldRef ref{cell.entry->node, cell.field};
      if (!cell.equals(old) || cell.index >= ref.size() || !values_.has_room_for_text()) continue;
      ref.replace(cell.index, value);
      values_.count_text(value.text);
    }
  }

  void set_one(const FieldRef& ref, const AnyValue& value) {
    ref.is_set() ? ref.replace(random_index(ref), value) : insert(ref, value);
  }

  // In a list, the value goes to the end or to a random position.
  void insert(const FieldRef& ref, const AnyValue& value) {
    ref.put(arena_, draft_.new_key(ref), value);
    if (ref.field->shape == Shape::repeated && random_.one_in(2))
      move_value(ref, ref.size() - 1, random_index(ref));
  }

  Cells cells_;
  Cells column_;  // of the field that is being edited
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
