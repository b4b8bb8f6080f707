// Encoding one message, last field first: a submessage's length is then known by the time it is
// needed, so one pass does what otherwise takes two. `Out` is a target from output.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/output.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail {

template <class Out>
using Position = typename Out::Position;

template <class Out, class Message>
Position<Out> encode_message(Out& out, Position<Out> at, const Message& message);

template <class Encoding, class Out>
PROFWIRE_DETAIL_HOT Position<Out> write_value(Out& out, Position<Out> at, std::uint32_t tag,
                                              const typename Encoding::Value& value) {
  if constexpr (Encoding::is_message) {
    if (!out.enter(tag)) return at;
    const Position<Out> first = encode_message(out, at, value);
    out.leave();
    return out.varint(first, tag, Out::size_between(first, at));
  } else if constexpr (Encoding::is_text) {
    return out.template text<Encoding::checks_utf8>(at, tag, bytes_of(value), value.size());
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    return out.varint(at, tag, to_wire<Encoding::type>(value));
  } else {
    return out.fixed(at, tag, to_wire<Encoding::type>(value));
  }
}

template <class Slot, class Encoding, class Out>
PROFWIRE_DETAIL_HOT Position<Out> write_singular(Out& out, Position<Out> at, std::uint32_t tag,
                                                 const typename Slot::Member& member) {
  return Slot::has(member) ? write_value<Encoding>(out, at, tag, Slot::get(member)) : at;
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_HOT Position<Out> write_list(Out& out, Position<Out> at, std::uint32_t tag,
                                             const Repeated<typename Encoding::Value>& list) {
  const auto* const first = list.begin();
  for (const auto* value = list.end(); value != first;)
    at = write_value<Encoding>(out, at, tag, *--value);
  return at;
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_HOT Position<Out> write_packed(Out& out, Position<Out> end, std::uint32_t tag,
                                               const Repeated<typename Encoding::Value>& list) {
  if (list.empty()) return end;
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
PROFWIRE_DETAIL_HOT Position<Out> write_map(Out& out, Position<Out> at, std::uint32_t tag,
                                            const TheMap& map) {
  if (map.empty() || !out.enter(tag)) return at;
  std::uint32_t place = no_entry;
  for (auto left = static_cast<std::uint32_t>(map.size()); left != 0; --left) {
    place = PROFWIRE_DETAIL_UNLIKELY(out.sort_maps) ? neighbor_in(map, place, false) : left - 1;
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

template <class Out, class Message, class... Fields>
PROFWIRE_DETAIL_INLINE Position<Out> write_fields([[maybe_unused]] Out& out, Position<Out> at,
                                                  [[maybe_unused]] const Message& message,
                                                  FieldList<Fields...> /*fields*/) {
  ((at = write_field<Fields>(out, at, Fields::in(message))), ...);
  return at;
}

template <class Out>
PROFWIRE_DETAIL_NOINLINE Position<Out> write_unknown(Out& out, Position<Out> at,
                                                     const UnknownFields& unknown) {
  return out.raw(at, unknown.bytes().data(), unknown.bytes().size());
}

template <class Out, class Message>
Position<Out> encode_message(Out& out, Position<Out> at, const Message& message) {
  const std::uint32_t missing = first_missing(message, FieldsOf<Message>{});
  if (PROFWIRE_DETAIL_UNLIKELY(missing != 0) && !out.allow_partial)
    out.fail(StatusCode::missing_required, missing);
  if (PROFWIRE_DETAIL_UNLIKELY(!message.unknown_fields.empty()))
    at = write_unknown(out, at, message.unknown_fields);
  return write_fields(out, at, message, typename Schema<Message>::FieldsLastFirst{});
}

}  // namespace profwire::detail
