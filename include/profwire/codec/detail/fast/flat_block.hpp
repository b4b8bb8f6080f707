// A shortcut for a repeated block of flat messages, such as the frames of a stack trace. Counting
// them first would take a fifth of the time. They take nothing from the arena themselves, so they
// can be written to its free room, which is claimed once their number is known.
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

// As read_child_block, but null means that the shortcut does not apply: the room may be short, or a
// field is unknown, out of order or faulty. The list and the arena are then as they were.
template <std::size_t TagSize, class Message>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* try_flat_block(Cursor in, Repeated<Message>& list,
                                                            std::uint32_t tag_bytes,
                                                            Decoder& decoder) {
  // An element takes two bytes of input at least.
  const std::uint64_t most_bytes = (in.left() / 2 + 1) * std::uint64_t{sizeof(Message)};
  if (Access::raw(list).capacity != 0 || decoder.copy_strings || decoder.depth_left == 0 ||
      !FreeRoom::has(decoder.arena, most_bytes)) {
    return nullptr;
  }
  auto* next = static_cast<Message*>(FreeRoom::start(decoder.arena));
  std::uint32_t count = 1;
  for (;; in.at += TagSize, ++next, ++count) {
    prefetch(in.at, prefetch_distance);
    prefetch_like(next, prefetch_distance);
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(!read_payload(in, payload))) return nullptr;
    unpoison(next, sizeof(Message));
    Message& message = *make_empty<Message>(next);
    if (PROFWIRE_DETAIL_UNLIKELY(!MessageReader<Message>::read_one_pass(message, payload, decoder)))
      return nullptr;
    if (!block_goes_on<TagSize>(in, tag_bytes)) break;
  }
  Access::raw(list) = {decoder.arena.allocate(count * sizeof(Message)), count, count};
  return in.at;
}

}  // namespace profwire::detail::fast
