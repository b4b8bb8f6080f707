// The loop around a message's fields: what they left unread, the next element of the list, and the
// blame for a failure.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/fast/decoder.hpp>
#include <profwire/codec/detail/fast/inlining.hpp>

namespace profwire::detail {

// What the loop needs to know of a message type. decode_fields.hpp defines it.
template <class Message>
struct MessageKind;

// The same as data. With it a build for size has the loop once, and not once for each type.
struct AnyMessageKind {
  std::size_t size;
  const std::uint32_t* known_tags;
  bool (*read_in_order)(Cursor& in, std::uint32_t hint, void* message, Decoder& decoder);
  UnknownFields* (*unknown_fields)(void* message);
  void (*note_missing)(const void* message, const std::uint8_t* begin, Decoder& decoder);

  PROFWIRE_DETAIL_INLINE void clear(void* message) const { zero_bytes(message, size); }
};

template <class Message>
const AnyMessageKind* any_kind_of();

template <class Message>
PROFWIRE_DETAIL_INLINE auto kind_of() {
  if constexpr (favor_speed) {
    return MessageKind<Message>{};
  } else {
    return any_kind_of<Message>();
  }
}

template <class Kind>
inline constexpr bool is_inlined_kind = false;
template <class Message>
inline constexpr bool is_inlined_kind<MessageKind<Message>> = is_inlined<Message>();

// Merges `payload` into the message. If it is the first of a run, the others go into the elements
// after it.
template <class Kind>
PROFWIRE_DETAIL_INLINE bool read_messages(Kind kind, void* message, Cursor payload,
                                          const std::uint8_t* run_end, std::size_t tag_size,
                                          Decoder& decoder) {
  for (;; payload = next_in_run(payload.end, run_end, tag_size)) {
    Cursor in = payload;
    for (std::uint32_t hint = peek_hint(in);; hint = hint_for(decoder.resumed_tag)) {
      if (PROFWIRE_DETAIL_LIKELY(kind->read_in_order(in, hint, message, decoder))) {
        if (PROFWIRE_DETAIL_LIKELY(in.left() == 0)) break;
        in.at = decoder.resume(in.at, in.end, kind->known_tags, kind->unknown_fields(message));
        if (in.at != nullptr) continue;
      }
      return decoder.blame(payload.at, payload.end);
    }
    kind->note_missing(message, payload.at, decoder);
    if (payload.end == run_end) return true;
    message = static_cast<unsigned char*>(message) + kind->size;
    kind->clear(message);
  }
}

// One call for a whole list keeps the call's cost off each element.
template <class Kind>
PROFWIRE_DETAIL_NOINLINE bool call_read_messages(Kind kind, void* message, Cursor payload,
                                                 const std::uint8_t* run_end, std::size_t tag_size,
                                                 Decoder& decoder) {
  return read_messages(kind, message, payload, run_end, tag_size, decoder);
}

// The same, one level down.
template <class Kind>
PROFWIRE_DETAIL_INLINE bool read_children(Kind kind, void* first, Cursor payload,
                                          const std::uint8_t* run_end, std::size_t tag_size,
                                          Decoder& decoder) {
  if (!decoder.enter(payload.end)) return false;
  if constexpr (is_inlined_kind<Kind>) {
    if (!read_messages(kind, first, payload, run_end, tag_size, decoder)) return false;
  } else {
    if (!call_read_messages(kind, first, payload, run_end, tag_size, decoder)) return false;
  }
  decoder.leave();
  return true;
}

// Pre, for these two: `in` is at a length.

template <class Kind>
PROFWIRE_DETAIL_HOT bool read_child(Kind kind, Cursor& in, void* child, Decoder& decoder) {
  Cursor payload{};
  return read_payload(in, payload) && read_children(kind, child, payload, payload.end, 0, decoder);
}

template <class Kind>
PROFWIRE_DETAIL_HOT bool read_child_list(Kind kind, Cursor& in, RawList& list, std::uint32_t hint,
                                         Decoder& decoder) {
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  ClaimedRun run{};
  if constexpr (is_inlined_kind<Kind>) {
    run = claim_run(in, hint, list, kind->size, decoder);
  } else {
    run = call_claim_run(in, hint, list, kind->size, decoder);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(run.first_element == nullptr)) return false;
  in.at = run.end;
  kind->clear(run.first_element);
  return read_children(kind, run.first_element, payload, run.end, tag_size_in_run(hint), decoder);
}

}  // namespace profwire::detail
