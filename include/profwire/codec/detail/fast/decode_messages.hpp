// The loop around a message's fields: what they left unread, the next element of the list, and
// finding the cause of a failure.
#pragma once

#include <profwire/codec/detail/fast/inlining.hpp>
#include <profwire/codec/detail/fast/repeated_block.hpp>
#include <profwire/codec/detail/fast/required.hpp>

namespace profwire::detail::fast {

// One pass over a message's fields. decode_fields.hpp defines it.
template <class Message, class List = FieldsOf<Message>>
struct FieldReader;

// `begin` is where the message starts in the input.
template <class Message>
PROFWIRE_DETAIL_INLINE void note_missing(const Message& message, const std::uint8_t* begin,
                                         Decoder& decoder) {
  const std::uint32_t number = first_missing(message, FieldsOf<Message>{});
  if (number != 0) decoder.note_missing_required(number, begin);
}

// Merges `payload` into the message. If it is the first of a block, the others go into the elements
// after it.
template <class Message>
PROFWIRE_DETAIL_INLINE bool read_messages(Message* message, Cursor payload,
                                          const std::uint8_t* block_end, std::size_t tag_size,
                                          Decoder& decoder) {
  using Reader = FieldReader<Message>;
  for (;; payload = next_in_block(payload.end, block_end, tag_size)) {
    Cursor in = payload;
    for (std::uint32_t tag_bytes = peek_tag(in);; tag_bytes = tag_bytes_of(decoder.resumed_tag)) {
      if (PROFWIRE_DETAIL_LIKELY(Reader::read_in_order(in, tag_bytes, *message, decoder))) {
        if (PROFWIRE_DETAIL_LIKELY(in.left() == 0)) break;
        in.at = decoder.resume(in.at, in.end, Reader::known.tags, &message->unknown_fields);
        if (in.at != nullptr) continue;
      }
      return decoder.locate_error(payload.at, payload.end);
    }
    fast::note_missing(*message, payload.at, decoder);
    if (payload.end == block_end) return true;
    message = make_empty<Message>(message + 1);
  }
}

// One call for a whole list keeps the call's cost off each element.
template <class Message>
PROFWIRE_DETAIL_NOINLINE bool call_read_messages(Message* message, Cursor payload,
                                                 const std::uint8_t* block_end,
                                                 std::size_t tag_size, Decoder& decoder) {
  return fast::read_messages(message, payload, block_end, tag_size, decoder);
}

// The same, one level down.
template <class Message>
PROFWIRE_DETAIL_INLINE bool read_children(Message* first, Cursor payload,
                                          const std::uint8_t* block_end, std::size_t tag_size,
                                          Decoder& decoder) {
  if (!decoder.enter(payload.end)) return false;
  if constexpr (is_inlined<Message>()) {
    if (!fast::read_messages(first, payload, block_end, tag_size, decoder)) return false;
  } else {
    if (!fast::call_read_messages(first, payload, block_end, tag_size, decoder)) return false;
  }
  decoder.leave();
  return true;
}

// In these two, `in` is at a length.

template <class Message>
PROFWIRE_DETAIL_INLINE bool read_child(Cursor& in, Message& child, Decoder& decoder) {
  Cursor payload{};
  return read_payload(in, payload) && fast::read_children(&child, payload, payload.end, 0, decoder);
}

template <class Message>
PROFWIRE_DETAIL_INLINE bool read_child_list(Cursor& in, Repeated<Message>& list,
                                            std::uint32_t tag_bytes, Decoder& decoder) {
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  ClaimedBlock block{};
  if constexpr (is_inlined<Message>()) {
    block = claim_block(in, tag_bytes, Access::raw(list), sizeof(Message), decoder);
  } else {
    block = call_claim_block(in, tag_bytes, Access::raw(list), sizeof(Message), decoder);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(block.first_element == nullptr)) return false;
  in.at = block.end;
  return fast::read_children(make_empty<Message>(block.first_element),
                             payload,
                             block.end,
                             tag_size_in_block(tag_bytes),
                             decoder);
}

}  // namespace profwire::detail::fast
