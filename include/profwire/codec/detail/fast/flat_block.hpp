// A shortcut for a repeated block of flat messages, such as the frames of a stack trace. Counting
// them first would take a fifth of the time. They take nothing from the arena themselves, so they
// can be given room for as many as there could be, and what is left over can be given back.
#pragma once

#include <profwire/codec/detail/fast/decode_messages.hpp>

namespace profwire::detail::fast {

template <class... Fields>
constexpr bool are_flat(FieldList<Fields...> /*fields*/) {
  return (... && (Fields::is_singular && !Fields::Encoding::is_message &&
                  !Fields::Encoding::is_closed_enum && !Fields::required));
}

// Whether it holds only single numbers and strings, none of which is required or can be refused by
// a closed enum.
template <class Message>
constexpr bool is_flat() {
  return are_flat(FieldsOf<Message>{});
}

// As read_child_block, but null means that the caller must try that: the room may be short, or a
// field is unknown, out of order or faulty. The list is then as it was, and the arena has its room
// back. A fault may have been recorded, which the second try meets again.
template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* try_flat_block(Cursor in, Repeated<Message>& list,
                                                            std::uint32_t tag_bytes,
                                                            Decoder& decoder) {
  RawList& raw = Access::raw(list);
  if (raw.capacity != 0 || decoder.copy_strings || decoder.depth_left == 0) return nullptr;
  // An element takes two bytes of input at least.
  const TentativePiece room(decoder.arena, (in.left() / 2 + 1) * std::uint64_t{sizeof(Message)});
  auto* next = static_cast<Message*>(room.memory());
  if (next == nullptr) return nullptr;
  for (std::uint32_t count = 1;; in.at += TagSize, ++next, ++count) {
    prefetch(in.at, prefetch_distance);
    prefetch_lines(next, prefetch_distance);
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(
            !read_payload(in, payload) ||
            !MessageReader<Message>::read_one_pass(*make_empty<Message>(next), payload, decoder))) {
      room.keep(0);
      return nullptr;
    }
    if (!block_goes_on<TagSize>(in, tag_bytes)) {
      room.keep(count * sizeof(Message));
      raw = {room.memory(), count, count};
      return in.at;
    }
  }
}

}  // namespace profwire::detail::fast
