// Runs the table engine's merge for callers that cannot report a message as too deep: Document's
// copy constructor, and adding to a list or a map. Submessages wait on the heap and not on the
// stack, so there is no limit on depth.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/hosted/detail/heap_stack.hpp>

namespace profwire::detail {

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

}  // namespace profwire::detail
