// Turns a shallow copy of a message into a deep one, for callers that cannot return a Status, such
// as Document's copy constructor. Unlike clone(), it does not recurse but keeps a stack on the
// heap, so it has no limit on depth. It needs neither engine.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fields/detail/table_map.hpp>
#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/values/status.hpp>

namespace profwire::detail {

class DeepCopier {
 public:
  explicit DeepCopier(Arena& arena) : arena_(arena) {}

  // Makes the message point to copies in the arena, all the way down; the originals are only read.
  // `may_stay(address)` picks what to leave out among the message's own strings, lists, maps and
  // submessages. It is given null for a borrowed list.
  // Returns out_of_memory, or too_deep for a message that holds itself. Either leaves it valid, and
  // partly copied.
  template <class MayStay>
  StatusCode run(MessageTable table, void* message, const MayStay& may_stay) {
    bool ok = copy_fields(table, message, may_stay);
    while (ok && pending_count_ != 0) {
      Pending& top = pending()[pending_count_ - 1];
      const Pending next = top;
      top.first += next.table.size();
      if (--top.count == 0) --pending_count_;
      path_ = next.path;
      ok = copy_fields(next.table, next.first, nothing_stays);
    }
    return ok ? StatusCode::ok : failure_;
  }

  static bool nothing_stays(const void* /*address*/) { return false; }

 private:
  // What is needed to notice a message that holds itself, by Brent's method of finding cycles.
  // `landmark` is the original message at the latest depth that is a power of two. Meeting it again
  // further down means a cycle.
  struct Path {
    std::size_t depth;
    Values landmark;
  };

  // Messages in a row that lie in the arena, and still point to the originals.
  struct Pending {
    MessageTable table;
    unsigned char* first;
    std::uint32_t count;
    Path path;
  };

  template <class MayStay>
  bool copy_fields(MessageTable table, void* message, const MayStay& may_stay) {
    for (std::uint32_t i = 0; i != table.field_count(); ++i) {
      const TableField field = table.field(i);
      const Values values = values_of(message, field);
      if (!field.is_singular()) {
        const RawList& list = list_of(message, field);
        if (may_stay(list.capacity != 0 ? list.data : nullptr)) continue;
        if (!copy_list(message, field)) return false;
      } else if (values.count == 0 || field.holds_numbers()) {
        continue;
      } else if (!field.holds_messages()) {
        if (!may_stay(load_as<Str>(values.first).data()) && !copy_text(values.first)) return false;
      } else if (field.is_bare_value()) {
        if (!push({submessage_table(field), values.first, 1, path_})) return false;
      } else if (!may_stay(values.first) && !copy_submessage(message, field)) {
        return false;
      }
    }
    if (table.is_map_entry()) return true;
    UnknownFields& unknown = table.unknown_fields(message);
    return unknown.empty() || may_stay(Access::raw(unknown)) || copy_unknown(unknown);
  }

  bool copy_text(void* at) {
    const Result<Str> copy = arena_.copy(load_as<Str>(at));
    if (copy.ok()) store_text(at, *copy);
    return copy.ok();
  }

  bool copy_unknown(UnknownFields& unknown) {
    UnknownFields copy;
    if (!append_unknown(copy, unknown.bytes(), arena_)) return false;
    unknown = stl::move(copy);
    return true;
  }

  bool copy_submessage(void* message, const TableField& field) {
    const Values original = values_of(message, field);
    void* const copy = arena_.allocate(field.value_size);
    if (copy == nullptr) return false;
    store_as(member_of(message, field), copy);
    copy_bytes(copy, original.first, field.value_size);
    return descend(field, original, copy);
  }

  // Copies a list or a map.
  bool copy_list(void* message, const TableField& field) {
    const Values original = values_of(message, field);
    RawList& list = list_of(message, field);
    const RawList old_list = take(list);
    if (original.count == 0) return true;
    const bool is_map = field.shape == Shape::map;
    if (!(is_map ? TableMap(message, field).reserve_more(original.count, arena_)
                 : reserve_more(list, original.count, field.value_size, arena_))) {
      list = old_list;
      return false;
    }
    mark_end_for_asan(list, 0, original.count, field.value_size);
    copy_bytes(list.data, original.first, std::size_t{original.count} * field.value_size);
    list.size = original.count;
    if (is_map) TableMap(message, field).index().rebuild();

    if (field.holds_messages()) return descend(field, original, list.data);
    if (field.holds_numbers()) return true;
    const Values strings = values_of(message, field);
    for (std::uint32_t i = 0; i != strings.count; ++i) {
      if (!copy_text(strings.at(field, i))) return false;
    }
    return true;
  }

  bool descend(const TableField& field, Values original, void* copy) {
    if (original.first == path_.landmark.first && original.count == path_.landmark.count) {
      failure_ = StatusCode::too_deep;
      return false;
    }
    const std::size_t depth = path_.depth + 1;
    const bool is_power_of_two = (depth & (depth - 1)) == 0;
    const Path below{depth, is_power_of_two ? original : path_.landmark};
    return push(
        {submessage_table(field), static_cast<unsigned char*>(copy), original.count, below});
  }

  bool push(const Pending& messages) {
    const std::size_t needed = (pending_count_ + 1) * sizeof(Pending);
    if (stack_.size() < needed) stack_.resize(2 * needed);
    if (stack_.size() < needed) return false;
    ::new (Placement{pending() + pending_count_++}) Pending(messages);
    return true;
  }

  Pending* pending() { return static_cast<Pending*>(static_cast<void*>(stack_.data())); }

  Arena& arena_;
  HeapBuffer stack_;
  std::size_t pending_count_ = 0;
  Path path_{};  // to the message in hand
  StatusCode failure_ = StatusCode::out_of_memory;
};

}  // namespace profwire::detail
