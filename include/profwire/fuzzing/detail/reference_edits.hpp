// The edits for fields that refer to other parts of the message, by position, id or name.
//
// Code checks such references before it follows them, and turns the whole message away for one that
// is wrong. So these edits are small, and take their values from where valid ones are: from the
// same field in other messages, and from fields that have a value in common with it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/columns.hpp>
#include <profwire/fuzzing/detail/structure_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// These edits follow the contract of ValueEdits.
class ReferenceEdits : public StructureEdits {
 public:
  using StructureEdits::StructureEdits;

  // Changes where one field points: once or a few times, in one message or in several.
  bool relink(const Entry& entry) {
    const FieldRef ref = random_field(random_, entry.node, may_refer);
    if (ref.field == nullptr) return false;
    const Columns columns(tree_, arena());
    const Column column = columns.of(ref.field);
    if (column.size() < 2) return false;
    // A field that differs in every message is more often an id or a label than a reference.
    if (ref.field->is_singular() && seems_unique(column) && !random_.one_in(3)) return false;
    const bool stays = !ref.field->is_singular() && random_.one_in(2);
    const Entry* at = &entry;
    for (std::size_t left = 1 + random_.mostly_low(8); left != 0; --left) {
      relink_one({at->node, ref.field}, *at, columns, column);
      if (!stays) at = &tree_.entries[random_.pick(column).entry];
    }
    return true;
  }

  // Gives a message some of the scalars of another of its type. Those are valid together.
  bool imitate(const Entry& entry) {
    const Entry* model = nullptr;
    for (std::size_t at = 0, seen = 0; at != tree_.entries.size(); ++at) {
      const Entry& other = tree_.entries[at];
      if (&other != &entry && other.node.type == entry.node.type && random_.one_in(++seen))
        model = &other;
    }
    if (model == nullptr) return false;
    for (const FieldDescriptor& field : entry.node.type->fields) {
      const FieldRef from{model->node, &field};
      const FieldRef to{entry.node, &field};
      if (to.holds_messages() || to.is_map() || random_.one_in(2)) continue;
      if (is_set(to)) to.keep_first(0);
      for (std::size_t index = 0; index != from.size(); ++index)
        to.put(arena(), {}, from.get(index));
    }
    return true;
  }

  // Removes a message from its list. Half of the time, so go all that have one of its values.
  bool remove_element(const Entry& entry) {
    if (entry.field == nullptr || entry.field->is_singular()) return false;
    const FieldRef ref = random_field(random_, entry.node, [](const FieldRef& p) {
      return is_set(p) && may_refer(p);
    });
    if (ref.field == nullptr || random_.one_in(2)) {
      FieldRef{tree_.entries[entry.parent].node, entry.field}.erase(position_of(entry));
    } else {
      remove_users(root(),
                   ValueKind::of_values(ref).is_integer(),
                   ref.get(random_.below(ref.size())));
    }
    return true;
  }

  // Adds a copy of a submessage to its list, with new values where all the others differ, as ids
  // and names do.
  bool add_sibling(const Entry& entry) {
    if (entry.field == nullptr || entry.field->is_singular()) return false;
    const Columns columns(tree_, arena());
    const FieldRef list{tree_.entries[entry.parent].node, entry.field};
    const TreeNode copy = list.child(add_copy(list, position_of(entry)));
    for (const FieldDescriptor& field : copy.type->fields) {
      const FieldRef ref{copy, &field};
      const Column column = may_refer(ref) ? columns.of(ref.field) : Column();
      if (column.size() == 0) continue;
      if (field.is_singular() && seems_unique(column) && !random_.one_in(8)) {
        ref.put(arena(), {}, unused_value(ref, column));
      } else if (!field.is_singular() && is_set(ref) && random_.one_in(2)) {
        ref.keep_first(0);
      } else if (is_set(ref) && random_.one_in(4)) {
        set_one(ref, related_value(ref, entry, columns, column));
      }
    }
    return true;
  }

 private:
  // Removes the value from the lists at or below `node`, and from its lists of messages each that
  // has the value in a singular field. Returns whether `node` itself has it so.
  bool remove_users(const TreeNode& node, bool is_integer, const AnyValue& value) {
    bool uses = false;
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      const bool may_equal = may_refer(ref) && ValueKind::of_values(ref).is_integer() == is_integer;
      if (!may_equal && !ref.holds_messages()) continue;
      ref.erase_if([&](std::size_t index) {
        const AnyValue own = ref.get(index);
        const bool is_user = may_equal
                                 ? own.bits == value.bits && compare_text(own.text, value.text) == 0
                                 : remove_users(ref.child(own), is_integer, value);
        uses = uses || (is_user && field.is_singular());
        return is_user && !field.is_singular();
      });
    }
    return uses;
  }

  enum class Relink { exchange, move, remove, replace_all, insert, replace };

  void relink_one(const FieldRef& ref, const Entry& entry, const Columns& columns,
                  const Column& column) {
    const AnyValue value = related_value(ref, entry, columns, column);
    // An earlier step may have removed this cell's value.
    const Cell& cell = random_.pick(column);
    const FieldRef other{tree_.entries[cell.entry].node, ref.field};
    const bool has_other = cell.index < other.size();
    const Relink step = random_step();
    if (step == Relink::exchange && has_other && is_set(ref)) {
      // An exchange or a move keeps the values distinct, if they are.
      const std::size_t index = random_.below(ref.size());
      const AnyValue own = ref.get(index);
      ref.replace(index, other.get(cell.index));
      other.replace(cell.index, own);
    } else if (step <= Relink::remove && has_other) {
      const AnyValue moved = other.get(cell.index);
      other.erase(cell.index);
      if (step == Relink::move) insert(ref, moved);
    } else if (step == Relink::replace_all) {
      replace_all(column, cell, value);
    } else if (step <= Relink::insert && ref.field->shape == Shape::repeated) {
      insert(ref, value);
    } else {
      set_one(ref, value);
    }
  }

  Relink random_step() {
    constexpr std::size_t sixteenths[] = {3, 1, 1, 1, 4, 6};  // in the order of the enum
    std::size_t step = 0;
    for (std::size_t roll = random_.below(16); roll >= sixteenths[step]; ++step) {
      roll -= sixteenths[step];
    }
    return static_cast<Relink>(step);
  }

  // A value that this field is likely to be allowed to have in the message `entry`.
  AnyValue related_value(const FieldRef& ref, const Entry& entry, const Columns& columns,
                         const Column& column) {
    const Cell& cell = random_.pick(column);
    if (!cell.is_text && random_.one_in(4)) {
      // Any position up to just past those in use, or one near the entry's own.
      if (random_.one_in(2))
        return {random_.bits() % (largest_in(column) % INT32_MAX + 3), {}, nullptr};
      return {std::uint64_t{position_of(entry)} + random_.below(5) - 2, {}, nullptr};
    }
    const Cell& like = random_.one_in(2) ? cell : columns.twin_of(cell, random_);
    const Column source = &like == &cell ? column : columns.of(like.field, like.is_key);
    std::size_t at = random_.below(source.size());
    if (random_.one_in(3)) {
      // One of the entry's own, or of its neighbours'.
      for (at = 0; at + 1 != source.size() && &tree_.entries[source[at].entry] < &entry;) ++at;
      at = (at + source.size() * 2 + random_.below(5) - 2) % source.size();
    }
    return values_.fitted(ValueKind::of_values(ref), source[at].value);
  }

  AnyValue unused_value(const FieldRef& ref, const Column& column) {
    if (!column[0].is_text) return {largest_in(column) + 1, {}, nullptr};
    const TextMaker texts(random_, arena());
    const Str text = texts.join(random_.pick(column).value.text, texts.decimal(column.size()));
    return values_.fitted(ValueKind::of_values(ref), {0, text, nullptr});
  }

  // Judged by a few of its values, so that the cost is linear.
  bool seems_unique(const Column& column) {
    for (int tries = 0; tries != 4; ++tries) {
      const Cell& cell = random_.pick(column);
      for (std::size_t at = 0; at != column.size(); ++at) {
        if (&column[at] != &cell && column[at].equals(cell)) return false;
      }
    }
    return true;
  }

  static std::uint64_t largest_in(const Column& column) {
    std::int64_t largest = 0;
    for (std::size_t at = 0; at != column.size(); ++at) {
      const auto number = static_cast<std::int64_t>(column[at].value.bits);
      if (number > largest) largest = number;
    }
    return static_cast<std::uint64_t>(largest);
  }

  // The message's position in the list or map that holds it.
  std::size_t position_of(const Entry& entry) const {
    std::size_t position = 0;
    for (const Entry* other = &tree_.entries[entry.parent]; other != &entry; ++other) {
      if (other->parent == entry.parent && other->field == entry.field) ++position;
    }
    return position;
  }

  // Afterwards nothing in the column refers to what `old` did.
  void replace_all(const Column& column, const Cell& old, const AnyValue& value) {
    for (std::size_t at = 0; at != column.size() && values_.has_room_for_text(); ++at) {
      const FieldRef ref{tree_.entries[column[at].entry].node, old.field};
      if (!column[at].equals(old) || column[at].index >= ref.size()) continue;
      ref.replace(column[at].index, value);
      values_.count_text(value.text);
    }
  }

  void set_one(const FieldRef& ref, const AnyValue& value) {
    if (!is_set(ref)) return insert(ref, value);
    ref.replace(random_.below(ref.size()), value);
  }

  // In a list, the value goes to the end or to a random position.
  void insert(const FieldRef& ref, const AnyValue& value) {
    ref.put(arena(), values_.new_value(ValueKind::of_keys(ref)), value);
    if (ref.field->shape == Shape::repeated && random_.one_in(2))
      move_to(ref, ref.size() - 1, random_.below(ref.size()));
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
