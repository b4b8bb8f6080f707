// Runs the table engine's merge for callers that cannot report a message as too deep: Document's
// copy constructor, and adding to a list or a map. Submessages wait on the heap and not on the
// stack, so there is no limit on depth.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/hosted/detail/heap_buffer.hpp>

namespace profwire::detail {

// The stack of a walk that must not recurse. Unlike std::vector it reports a full heap. T is
// trivially copyable.
template <class T>
class HeapStack {
 public:
  bool empty() const { return count_ == 0; }
  void clear() { count_ = 0; }

  [[nodiscard]] bool push(const T& item) {
    const std::size_t needed = (count_ + 1) * sizeof(T);
    if (bytes_.size() < needed) bytes_.resize(2 * needed);
    if (bytes_.size() < needed) return false;
    ::new (Placement{items() + count_++}) T(item);
    return true;
  }
  T pop() { return items()[--count_]; }

 private:
  T* items() { return static_cast<T*>(static_cast<void*>(bytes_.data())); }

  HeapBuffer bytes_;
  std::size_t count_ = 0;
};

// Its functions return out_of_memory, or too_deep for a message that holds itself.
class DeepCopy : table::Merger {
 public:
  explicit DeepCopy(Arena& into) : Merger{into, table::merge_map, put_on_stack} {}

  // Pre: `into` is empty.
  StatusCode copy_message(MessageTable table, const void* from, void* into) {
    return finish(merge_message(table, from, into, one_level));
  }

  // Makes a submessage, a list or a map point to a copy of what it pointed to. After a failure it
  // is as it was.
  StatusCode copy_in_place(void* message, TableField field) {
    unsigned char* const member = member_of(message, field);
    field.offset = 0;  // as the one field of a message that is no more than the member
    RawOneof copy;     // the largest of members
    static_assert(sizeof(RawList) <= sizeof copy);
    const StatusCode code = finish(merge_member(field, member, &copy, one_level));
    const std::size_t size = field.is_singular() ? sizeof(void*) : sizeof(RawList);
    if (code == StatusCode::ok) copy_bytes(member, &copy, size);
    return code;
  }

 private:
  // A message's own fields, where a map's entry counts as a level.
  static constexpr std::uint32_t one_level = 2;

  // A message that holds itself is found by Brent's method. `landmark` is the ancestor at the
  // latest depth that is a power of two, and meeting it again means a cycle.
  struct Path {
    std::size_t depth;
    const void* landmark;
  };

  struct Pending {
    MessageTable table;
    const void* from;
    void* into;
    Path path;
  };

  static StatusCode put_on_stack(Merger& merger, MessageTable table, const void* from, void* into) {
    auto& self = static_cast<DeepCopy&>(merger);
    if (from == self.path_.landmark) return StatusCode::too_deep;
    const std::size_t depth = self.path_.depth + 1;
    const Path below{depth, (depth & (depth - 1)) == 0 ? from : self.path_.landmark};
    return self.pending_.push({table, from, into, below}) ? StatusCode::ok
                                                          : StatusCode::out_of_memory;
  }

  // Copies the submessages that wait, and theirs.
  StatusCode finish(StatusCode code) {
    while (code == StatusCode::ok && !pending_.empty()) {
      const Pending next = pending_.pop();
      path_ = next.path;
      code = merge_message(next.table, next.from, next.into, one_level);
    }
    pending_.clear();
    path_ = {};
    return code;
  }

  HeapStack<Pending> pending_;
  Path path_{};  // to the message in hand
};

// Makes a message that is added to a list or a map independent of all but the arena's document.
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
    if (unknown.empty() || arena_.block_of(Access::raw(unknown)) != nullptr) return true;
    const Bytes foreign = unknown.bytes();
    unknown.clear();
    return append_unknown(unknown, foreign, arena_);
  }

  bool search_field(void* message, const TableField& field) {
    const Values values = values_of(message, field);
    // A list, a map and a submessage have room of their own, and so may an empty list. A borrowed
    // list's room is its owner's, wherever it lies.
    const bool is_list = !field.is_singular();
    const bool has_room =
        is_list ? values.first != nullptr : field.holds_messages() && values.count != 0;
    auto* const block = has_room ? arena_.block_of(values.first) : nullptr;
    if (has_room && (block == nullptr || (is_list && list_of(message, field).capacity == 0))) {
      // A part that holds itself stays as it is, for encode() to refuse.
      return copy_.copy_in_place(message, field) != StatusCode::out_of_memory;
    }
    for (std::uint32_t i = 0; i != values.count && !field.holds_numbers(); ++i) {
      void* const value = values.at(field, i);
      if (field.holds_messages()) {
        if (!block->is_first_search(value)) continue;
        if (!pending_.push({submessage_table(field), value})) return false;
      } else if (const Str text = load_as<Str>(value); arena_.block_of(text.data()) == nullptr) {
        const Result<Str> copy = arena_.Arena::copy(text);
        if (!copy.ok()) return false;
        store_text(value, *copy);
      }
    }
    return true;
  }

  Growing& arena_;
  DeepCopy copy_;
  HeapStack<Part> pending_;
};

}  // namespace profwire::detail
