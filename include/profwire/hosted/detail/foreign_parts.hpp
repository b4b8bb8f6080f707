// Makes a message that is added to a list or a map independent of all but the arena's document.
#pragma once

#include <cstdint>

#include <profwire/hosted/detail/deep_copy.hpp>

namespace profwire::detail {

// A part that lies outside the document is copied whole, since its owner can still reach all of it.
// One that lies inside stays, and is searched in turn: its strings may point into another input.
// The arena remembers which submessages were searched, so a tree that is built from its leaves up
// is searched once and not once for each level. A template, since GrowingArena includes this.
template <class Growing>
class ForeignPartCopier {
 public:
  explicit ForeignPartCopier(Growing& arena) : arena_(arena), copy_(arena) {}

  // False when the heap is full.
  bool run(MessageTable table, void* message) {
    bool ok = search({table, message});
    while (ok && !pending_.empty()) ok = search(pending_.pop());
    return ok;
  }

 private:
  struct Part {
    MessageTable table;
    void* message;
  };

  bool search(Part part) {
    for (std::uint32_t i = 0; i != part.table.field_count(); ++i) {
      if (!search_field(part.message, part.table.field(i))) return false;
    }
    if (part.table.is_map_entry()) return true;
    UnknownFields& unknown = part.table.unknown_fields(part.message);
    if (unknown.empty() || arena_.owns(Access::raw(unknown))) return true;
    const Bytes foreign = unknown.bytes();
    unknown.clear();
    return append_unknown(unknown, foreign, arena_);
  }

  bool search_field(void* message, const TableField& field) {
    const Values values = values_of(message, field);
    if (lies_outside(message, field, values)) {
      // A part that holds itself stays as it is, for encode() to refuse.
      return copy_.copy_in_place(message, field) != StatusCode::out_of_memory;
    }
    for (std::uint32_t i = 0; i != values.count && !field.holds_numbers(); ++i) {
      void* const value = values.at(field, i);
      if (field.holds_messages()) {
        if (arena_.is_first_search(value) && !pending_.push({submessage_table(field), value})) {
          return false;
        }
      } else if (const Str text = load_as<Str>(value); !arena_.owns(text.data())) {
        const Result<Str> copy = arena_.Arena::copy(text);
        if (!copy.ok()) return false;
        store_text(value, *copy);
      }
    }
    return true;
  }

  // Whether the field is a list, a map or a submessage whose own room is not in the document.
  bool lies_outside(const void* message, const TableField& field, Values values) const {
    if (field.is_singular()) {
      return field.holds_messages() && values.count != 0 && !arena_.owns(values.first);
    }
    // An empty list may still have room elsewhere, and a borrowed one has none of its own.
    const RawList& list = list_of(message, field);
    return list.data != nullptr && (list.capacity == 0 || !arena_.owns(list.data));
  }

  Growing& arena_;
  DeepCopy copy_;
  HeapStack<Part> pending_;
};

}  // namespace profwire::detail
