// Decoding a submessage, or a repeated block of them.
#pragma once

#include <profwire/codec/detail/fast/repeated_block.hpp>
#include <profwire/codec/detail/fast/required.hpp>
#include <profwire/codec/detail/fast/tuning.hpp>

namespace profwire::detail::fast {

// MessageReader<M>::read(message, payload, decoder) merges a payload into a message. It is defined
// in decode.hpp, which needs this file first.
template <class Message, class List = FieldsOf<Message>>
struct MessageReader;

// Tells the decoder if the message, which starts at `begin` in the input, lacks a required field.
template <class Message>
PROFWIRE_DETAIL_INLINE void note_missing(const Message& message, const std::uint8_t* begin,
                                         Decoder& decoder) {
  const std::uint32_t number = first_missing(message, FieldsOf<Message>{});
  if (number != 0) decoder.note_missing_required(number, begin);
}

// Throughout the fast engine, call_x() is x() as a real call, for where inlining it would cost too
// much code.
template <class Message>
PROFWIRE_DETAIL_NOINLINE bool call_read_message(Message& message, Cursor payload,
                                                Decoder& decoder) {
  return MessageReader<Message>::read(message, payload, decoder);
}

// In the rest of this file, `in` is just past a tag, at the submessage's length.

template <class Message>
PROFWIRE_DETAIL_INLINE bool read_submessage(Cursor& in, Message& child, Decoder& decoder) {
  Cursor payload{};
  if (!read_payload(in, payload) || !decoder.enter(payload.end)) return false;
  if constexpr (is_inlined<Message>()) {
    if (!MessageReader<Message>::read(child, payload, decoder)) return false;
  } else {
    if (PROFWIRE_DETAIL_UNLIKELY(!fast::call_read_message(child, payload, decoder))) return false;
  }
  decoder.leave();
  return true;
}

// Reads a whole block and returns its end; null on failure.
template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_INLINE const std::uint8_t* read_message_block(Cursor in, Repeated<Message>& list,
                                                              std::uint32_t tag_bytes,
                                                              Decoder& decoder) {
  Cursor payload{};
  if (!read_payload(in, payload)) return nullptr;
  AppendedBlock block{};
  if constexpr (is_inlined<Message>()) {
    block = append_block<TagSize>(in, tag_bytes, Access::raw(list), sizeof(Message), decoder);
  } else {
    block = call_append_block<TagSize>(in, tag_bytes, Access::raw(list), sizeof(Message), decoder);
  }
  auto* next = static_cast<Message*>(block.first_element);
  if (PROFWIRE_DETAIL_UNLIKELY(next == nullptr) || !decoder.enter(payload.end)) return nullptr;
  for (;; payload = next_in_block<TagSize>(payload.end, block.end)) {
    prefetch_lines(next, prefetch_distance);
    if (!MessageReader<Message>::read(*make_empty<Message>(next++), payload, decoder))
      return nullptr;
    if (payload.end == block.end) break;
  }
  decoder.leave();
  return block.end;
}

// One call for a whole block keeps the call's cost off each element.
template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* call_read_message_block(Cursor in,
                                                                     Repeated<Message>& list,
                                                                     std::uint32_t tag_bytes,
                                                                     Decoder& decoder) {
  return fast::read_message_block<TagSize>(in, list, tag_bytes, decoder);
}

// A flat message holds only single numbers and strings, none of which is required or can be refused
// by a closed enum.
template <class... Fields>
constexpr bool are_flat(FieldList<Fields...> /*fields*/) {
  return (... && (Fields::is_singular && !Fields::Encoding::is_message &&
                  !Fields::Encoding::is_closed_enum && !Fields::required));
}

// A shortcut for a block of flat messages, such as the frames of a stack trace. Counting them first
// would take a fifth of the time. A flat message allocates nothing itself, so the list can grow in
// place: it takes the arena's free room, and gives back the rest.
//
// Null means that the shortcut does not apply, and the caller must use read_message_block. That is
// so if the list already has room, copy_strings is on, no depth is left, the arena's block is too
// small, or a field is unknown, out of order or faulty. The list and the arena are then unchanged.
// A fault may have been recorded, but the second try meets the same one.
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
