// Decoding a submessage, or a repeated block of them.
#pragma once

#include <profwire/codec/detail/fast/inlining.hpp>
#include <profwire/codec/detail/fast/repeated_block.hpp>
#include <profwire/codec/detail/fast/required.hpp>

namespace profwire::detail::fast {

// MessageReader<M>::read(message, payload, decoder) merges a payload into a message. It is defined
// in decode_fields.hpp, which needs this file first.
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

}  // namespace profwire::detail::fast
