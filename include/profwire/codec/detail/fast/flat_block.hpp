// A shortcut for a repeated block of flat messages, such as the frames of a stack trace. Counting
// them first would take a fifth of the time. A flat message allocates nothing itself, so the list
// can grow in place: it takes the arena's free room, and gives back the rest.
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

// Reads a block as read_message_block does. Null means that the shortcut does not apply, and the
// caller must use that function. That is so if the list already has room, copy_strings is on, no
// depth is left, the arena's block is too small, or a field is unknown, out of order or faulty. The
// list and the arena are then unchanged. A fault may have been recorded, but the second try meets
// the same one.
template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_INLINE const std::uint8_t* try_flat_block(Cursor in, Repeated<Message>& list,
                                                          std::uint32_t tag_bytes,
                                                          Decoder& decoder) {
  RawList& raw = Access::raw(list);
  if (raw.capacity != 0 || decoder.copy_strings || decoder.depth_left == 0) return nullptr;
  // An element takes two bytes of input at least.
  const TentativePiece room(decoder.arena, (in.left() / 2 + 1) * std::uint64_t{sizeof(Message)});
  auto* next = static_cast<Message*>(room.memory());
  for (std::size_t size = sizeof(Message); size <= room.size();
       in.at += TagSize, ++next, size += sizeof(Message)) {
    prefetch(in.at, prefetch_distance);
    prefetch_lines(next, prefetch_distance);
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(
            !read_payload(in, payload) ||
            !MessageReader<Message>::read_one_pass(*make_empty<Message>(next), payload, decoder))) {
      break;
    }
    if (!block_goes_on<TagSize>(in, tag_bytes)) {
      const auto count = static_cast<std::uint32_t>(size / sizeof(Message));
      room.keep(size);
      raw = {room.memory(), count, count};
      return in.at;
    }
  }
  room.keep(0);
  return nullptr;
}

template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* call_try_flat_block(Cursor in, Repeated<Message>& list,
                                                                 std::uint32_t tag_bytes,
                                                                 Decoder& decoder) {
  return fast::try_flat_block<TagSize>(in, list, tag_bytes, decoder);
}

}  // namespace profwire::detail::fast
