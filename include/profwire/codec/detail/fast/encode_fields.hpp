// Encoding one message, last field first: a submessage's length is then known by the time it is
// needed, so one pass does what otherwise takes two. `Out` is a target from output.hpp.
#pragma once

#include <profwire/codec/detail/fast/inlining.hpp>
#include <profwire/codec/detail/fast/required.hpp>
#include <profwire/codec/detail/fast/word_output.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::fast {

template <class Out>
using Position = typename Out::Position;

template <class Out, class Message>
PROFWIRE_DETAIL_CALLED Position<Out> encode_messages(Out& out, Position<Out> at, std::uint32_t tag,
                                                     const Message* first, const Message* end);

template <class Out, class Message>
PROFWIRE_DETAIL_INLINE Position<Out> write_message(Out& out, Position<Out> end, std::uint32_t tag,
                                                   const Message& message);

// The message's fields, with no tag or length before them.
template <class Out, class Message>
PROFWIRE_DETAIL_INLINE Position<Out> encode_message(Out& out, Position<Out> at,
                                                    const Message& message) {
  return encode_messages(out, at, 0, &message, &message + 1);
}

// Pre: first != end.
template <class Out, class Message>
PROFWIRE_DETAIL_INLINE Position<Out> write_messages(Out& out, Position<Out> at, std::uint32_t tag,
                                                    const Message* first, const Message* end) {
  if (!out.enter(tag)) return at;
  if constexpr (Out::has_shortcuts && is_inlined<Message>()) {
    do {
      at = write_message(out, at, tag, *--end);
    } while (end != first);
  } else {
    at = encode_messages(out, at, tag, first, end);
  }
  out.leave();
  return at;
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_value(Out& out, Position<Out> at, std::uint32_t tag,
                                                 const typename Encoding::Value& value) {
  if constexpr (Encoding::is_message) {
    return write_messages(out, at, tag, &value, &value + 1);
  } else if constexpr (Encoding::is_string_or_bytes) {
    return out.template text<Encoding::checks_utf8>(at, tag, bytes_of(value), value.size());
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    return out.varint(at, tag, to_wire<Encoding::type>(value));
  } else {
    return out.fixed(at, tag, to_wire<Encoding::type>(value));
  }
}

template <class Slot, class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_singular(Out& out, Position<Out> at, std::uint32_t tag,
                                                    const typename Slot::Member& member) {
  // The hints keep jumps off the usual path: writers tend to set every proto2 scalar, and where a
  // field takes a call anyway, two jumps more are not felt.
  if constexpr (Slot::shape == Shape::optional) {
    if (PROFWIRE_DETAIL_UNLIKELY(!Slot::has(member))) return at;
  } else if constexpr (Slot::shape == Shape::box ||
                       (Slot::shape == Shape::implicit_presence && Encoding::is_scalar)) {
    if (!Slot::has(member)) return at;
  } else {
    if (PROFWIRE_DETAIL_LIKELY(!Slot::has(member))) return at;
  }
  return write_value<Encoding>(out, at, tag, Slot::get(member));
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_list(Out& out, Position<Out> at, std::uint32_t tag,
                                                const Repeated<typename Encoding::Value>& list) {
  if (PROFWIRE_DETAIL_LIKELY(list.empty())) return at;
  const auto* const first = list.begin();
  if constexpr (Encoding::is_message) {
    return write_messages(out, at, tag, first, list.end());
  } else {
    for (const auto* value = list.end(); value != first;) {
      at = write_value<Encoding>(out, at, tag, *--value);
    }
    return at;
  }
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_packed(Out& out, Position<Out> end, std::uint32_t tag,
                                                  const Repeated<typename Encoding::Value>& list) {
  if (PROFWIRE_DETAIL_LIKELY(list.empty())) return end;
  Position<Out> at = end;
  if constexpr (Encoding::wire_type != WireType::varint && known_little_endian) {
    at = out.raw(at, list.data(), list.size() * sizeof(typename Encoding::Value));
  } else {
    at = write_list<Encoding>(out, at, 0, list);
  }
  return out.varint(at, tag, Out::size_between(at, end));
}

// An entry always has its key and its value, even when they are zero.
template <class KeyEncoding, class Encoding, class Out, class TheMap>
PROFWIRE_DETAIL_INLINE Position<Out> write_map(Out& out, Position<Out> at, std::uint32_t tag,
                                               const TheMap& map) {
  if (PROFWIRE_DETAIL_LIKELY(map.empty()) || !out.enter(tag)) return at;
  std::uint32_t place = no_entry;
  for (auto left = static_cast<std::uint32_t>(map.size()); left != 0; --left) {
    place =
        PROFWIRE_DETAIL_UNLIKELY(out.sort_maps) ? detail::neighbor_in(map, place, false) : left - 1;
    const auto& entry = map.begin()[place];
    const Position<Out> end = at;
    at = write_value<Encoding>(out, at, make_tag(2, Encoding::wire_type), entry.value);
    at = write_value<KeyEncoding>(out, at, make_tag(1, KeyEncoding::wire_type), entry.key);
    at = out.varint(at, tag, Out::size_between(at, end));
  }
  out.leave();
  return at;
}

template <class Field, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_field(Out& out, Position<Out> at,
                                                 const typename Field::Member& member) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular) {
    return write_singular<typename Field::Slot, Encoding>(out, at, Field::tag, member);
  } else if constexpr (Field::shape == Shape::map) {
    return write_map<typename Field::KeyEncoding, Encoding>(out, at, Field::tag, member);
  } else if constexpr (Field::packed) {
    return write_packed<Encoding>(out, at, Field::packed_tag, member);
  } else {
    return write_list<Encoding>(out, at, Field::tag, member);
  }
}

// Scalar fields that stand next to each other, under one check of the room.
template <class Out, class Message, class... Batch>
PROFWIRE_DETAIL_INLINE Position<Out> write_batch([[maybe_unused]] Out& out, Position<Out> at,
                                                 [[maybe_unused]] const Message& message,
                                                 FieldList<Batch...> /*batch*/) {
  if constexpr (sizeof...(Batch) > 1) {
    UncheckedOutput unchecked;
    at = out.open_batch(at, sizeof...(Batch));
    ((at = write_field<Batch>(unchecked, at, Batch::in(message))), ...);
    return out.close_batch(at);
  } else {
    ((at = write_field<Batch>(out, at, Batch::in(message))), ...);
    return at;
  }
}

template <class Out, class Message, class... Batch>
PROFWIRE_DETAIL_INLINE Position<Out> write_fields(Out& out, Position<Out> at,
                                                  const Message& message, FieldList<Batch...> batch,
                                                  FieldList<> /*rest*/) {
  return write_batch(out, at, message, batch);
}

// Gathers scalars into `batch` until a field of another kind ends it.
template <class Out, class Message, class... Batch, class Next, class... Rest>
PROFWIRE_DETAIL_INLINE Position<Out> write_fields(Out& out, Position<Out> at,
                                                  const Message& message,
                                                  [[maybe_unused]] FieldList<Batch...> batch,
                                                  FieldList<Next, Rest...> /*rest*/) {
  if constexpr (!Out::has_shortcuts) {
    at = write_field<Next>(out, at, Next::in(message));
    ((at = write_field<Rest>(out, at, Rest::in(message))), ...);
    return write_batch(out, at, message, batch);
  } else if constexpr (Next::is_singular && Next::Encoding::is_scalar &&
                       sizeof...(Batch) < WordOutput::longest_batch) {
    return write_fields(out, at, message, FieldList<Batch..., Next>{}, FieldList<Rest...>{});
  } else {
    at = write_field<Next>(out, write_batch(out, at, message, batch), Next::in(message));
    return write_fields(out, at, message, FieldList<>{}, FieldList<Rest...>{});
  }
}

template <class Out>
PROFWIRE_DETAIL_NOINLINE Position<Out> write_unknown(Out& out, Position<Out> at,
                                                     const UnknownFields& unknown) {
  return out.raw(at, unknown.bytes().data(), unknown.bytes().size());
}

template <class Out, class Message>
PROFWIRE_DETAIL_INLINE Position<Out> write_message(Out& out, Position<Out> end, std::uint32_t tag,
                                                   const Message& message) {
  Position<Out> at = end;
  const std::uint32_t missing = first_missing(message, FieldsOf<Message>{});
  if (PROFWIRE_DETAIL_UNLIKELY(missing != 0) && !out.allow_partial) {
    out.fail(StatusCode::missing_required, missing);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(!message.unknown_fields.empty())) {
    at = write_unknown(out, at, message.unknown_fields);
  }
  at = write_fields(out, at, message, FieldList<>{}, typename Schema<Message>::FieldsLastFirst{});
  const auto size = Out::size_between(at, end);
  if constexpr (Out::has_shortcuts) {
    if (PROFWIRE_DETAIL_LIKELY(out.takes_short_head(at, tag, size))) {
      return Out::short_head(at, tag, size);
    }
  }
  return tag != 0 ? out.varint(at, tag, size) : at;
}

// One call for a whole list keeps the call's cost off each element.
template <class Out, class Message>
PROFWIRE_DETAIL_CALLED Position<Out> encode_messages(Out& out, Position<Out> at, std::uint32_t tag,
                                                     const Message* first, const Message* end) {
  do {
    at = write_message(out, at, tag, *--end);
  } while (end != first);
  return at;
}

}  // namespace profwire::detail::fast
