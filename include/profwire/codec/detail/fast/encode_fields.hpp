// Encoding one message, from its last field to its first. A submessage's length is then known by
// the time it has to be written, so there is no separate pass to work out sizes. `Out` is a
// BufferOutput, or a SizeOutput when only counting.
//
// BufferOutput needs ensure_space() to be called often enough. The rule here is that a message, a
// list or a map calls it before each of its parts, and again when it is done.
#pragma once

#include <profwire/codec/detail/fast/buffer_output.hpp>
#include <profwire/codec/detail/fast/required.hpp>
#include <profwire/codec/detail/fast/tuning.hpp>

namespace profwire::detail::fast {

template <class Out>
using Position = typename Out::Position;
template <class Message>
using LastFirst = typename Schema<Message>::FieldsLastFirst;

// The message's fields, with no tag or length before them.
template <class Out, class Message, class... Fields>
PROFWIRE_DETAIL_INLINE Position<Out> write_message(Out& out, Position<Out> at,
                                                   const Message& message,
                                                   FieldList<Fields...> last_first);
template <class Out, class Message>
PROFWIRE_DETAIL_CALLED Position<Out> call_write_message(Out& out, Position<Out> at,
                                                        const Message& message);

// Whether the field with this tag may hold a submessage or a map's entry. If not, `out` fails.
template <class Out>
PROFWIRE_DETAIL_INLINE bool check_depth(Out& out, Position<Out> at, std::uint32_t tag) {
  if (PROFWIRE_DETAIL_LIKELY(out.may_enter())) return true;
  out.fail(at, StatusCode::too_deep, number_of(tag));
  return false;
}

template <class Out, class Message>
PROFWIRE_DETAIL_INLINE Position<Out> write_submessage(Out& out, Position<Out> end,
                                                      std::uint32_t tag, const Message& child) {
  if (!check_depth(out, end, tag)) return out.ensure_space(end);
  Position<Out> at = end;
  if constexpr (!is_leaf<Message>()) out.enter();
  if constexpr (is_inlined<Message>()) {
    at = fast::write_message(out, at, child, LastFirst<Message>{});
  } else {
    at = fast::call_write_message(out, at, child);
  }
  if constexpr (!is_leaf<Message>()) out.leave();
  return out.length(out.ensure_space(at), tag, end);
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_value(Out& out, Position<Out> at, std::uint32_t tag,
                                                 const typename Encoding::Value& value) {
  if constexpr (Encoding::is_message) {
    return fast::write_submessage(out, at, tag, value);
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
  // The branch hints lay out the usual case with no jump. Producers tend to set every proto2
  // scalar. A field that needs a call anyway is marked as unlikely, since two more jumps add little
  // to that.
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

// The list must not be empty, here and in call_write_list() and write_packed().

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_list(Out& out, Position<Out> at, std::uint32_t tag,
                                                const Repeated<typename Encoding::Value>& list) {
  const auto* const first = list.begin();
  const auto* value = list.end();
  if constexpr (Encoding::is_message) {
    if (!check_depth(out, at, tag)) return at;
    using Message = typename Encoding::Value;
    if constexpr (!is_leaf<Message>()) out.enter();
    do {
      const Position<Out> end = at;
      if constexpr (!is_inlined<Message>()) out.prefetch_room(at);
      at = fast::write_message(out, at, *--value, LastFirst<Message>{});
      at = out.length(at, tag, end);
    } while (value != first);
    if constexpr (!is_leaf<Message>()) out.leave();
  } else {
    do {
      if constexpr (Encoding::is_scalar) at = out.ensure_space(at);
      at = write_value<Encoding>(out, at, tag, *--value);
    } while (value != first);
  }
  return out.ensure_space(at);
}

// The tag is a constant here and in write_map(), so that writing it takes no tests.
template <std::uint32_t Tag, class Encoding, class Out>
PROFWIRE_DETAIL_NOINLINE Position<Out> call_write_list(
    Out& out, Position<Out> at, const Repeated<typename Encoding::Value>& list) {
  return write_list<Encoding>(out, at, Tag, list);
}

template <class Encoding, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_packed(Out& out, Position<Out> end, std::uint32_t tag,
                                                  const Repeated<typename Encoding::Value>& list) {
  Position<Out> at = end;
  if constexpr (Encoding::wire_type != WireType::varint && known_little_endian) {
    at = out.raw(at, list.data(), list.size() * sizeof(typename Encoding::Value));
  } else {
    at = write_list<Encoding>(out, at, 0, list);
  }
  return out.ensure_space(out.length(at, tag, end));
}

// An entry always has its key and its value, even when they are zero.
template <std::uint32_t Tag, class KeyEncoding, class Encoding, class Out, class TheMap>
PROFWIRE_DETAIL_NOINLINE Position<Out> write_map(Out& out, Position<Out> at, const TheMap& map) {
  if (!check_depth(out, at, Tag)) return at;
  out.enter();
  std::uint32_t position = no_entry;
  for (std::uint32_t left = Access::raw(map).size; left != 0; --left) {
    position = PROFWIRE_DETAIL_LIKELY(!out.sort_maps) ? left - 1
                                                      : detail::neighbor_in(map, position, false);
    const auto* const entry = map.begin() + position;
    prefetch(entry, -prefetch_distance);
    const Position<Out> end = at;
    if constexpr (!Encoding::is_message) at = out.ensure_space(at);
    at = write_value<Encoding>(out, at, make_tag(2, Encoding::wire_type), entry->value);
    at = write_value<KeyEncoding>(out, at, make_tag(1, KeyEncoding::wire_type), entry->key);
    at = out.length(at, Tag, end);
  }
  out.leave();
  return out.ensure_space(at);
}

template <class Field, class Out>
PROFWIRE_DETAIL_INLINE Position<Out> write_field(Out& out, Position<Out> at,
                                                 const typename Field::Member& member) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular) {
    return write_singular<typename Field::Slot, Encoding>(out, at, Field::tag, member);
  } else {
    if (PROFWIRE_DETAIL_LIKELY(member.empty())) return at;
    if constexpr (Field::shape == Shape::map) {
      return write_map<Field::tag, typename Field::KeyEncoding, Encoding>(out, at, member);
    } else if constexpr (Field::packed) {
      return write_packed<Encoding>(out, at, Field::packed_tag, member);
    } else if constexpr (is_inlined_list<Field>()) {
      return write_list<Encoding>(out, at, Field::tag, member);
    } else {
      return call_write_list<Field::tag, Encoding>(out, at, member);
    }
  }
}

template <class Out>
PROFWIRE_DETAIL_NOINLINE Position<Out> write_unknown(Out& out, Position<Out> at,
                                                     const UnknownFields& unknown) {
  return unknown.empty() ? at : out.raw(at, unknown.bytes().data(), unknown.bytes().size());
}

// Where long lists lie between the strings, a fixed distance does not find the next. But a name
// mostly has the lowest number, so it is written last and can be fetched in the meantime.
template <class Field>
PROFWIRE_DETAIL_INLINE void prefetch_text([[maybe_unused]] const typename Field::Message& message) {
  if constexpr (Field::shape == Shape::implicit_presence && Field::Encoding::is_string_or_bytes) {
    prefetch(bytes_of(Field::in(message)), 0);
    prefetch(bytes_of(Field::in(message)), 64);
  }
}

template <class Out, class Message, class... Fields>
PROFWIRE_DETAIL_INLINE Position<Out> write_message(Out& out, Position<Out> at,
                                                   const Message& message,
                                                   FieldList<Fields...> /*last_first*/) {
  if constexpr (!is_inlined<Message>() || is_leaf<Message>())
    prefetch_lines(&message, -prefetch_distance);
  if constexpr (!is_leaf<Message>()) (prefetch_text<Fields>(message), ...);
  at = out.ensure_space(at);
  const std::uint32_t missing = first_missing(message, FieldsOf<Message>{});
  if (PROFWIRE_DETAIL_UNLIKELY(missing != 0) && !out.allow_partial) {
    out.fail(at, StatusCode::missing_required, missing);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(Access::raw(message.unknown_fields) != nullptr)) {
    at = write_unknown(out, at, message.unknown_fields);
  }
  if constexpr (sizeof...(Fields) <= fields_per_check) {
    ((at = write_field<Fields>(out, at, Fields::in(message))), ...);
  } else {
    std::size_t count = 0;
    ((at = write_field<Fields>(out, at, Fields::in(message)),
      at = ++count % fields_per_check == 0 ? out.ensure_space(at) : at),
     ...);
  }
  return at;
}

template <class Out, class Message>
PROFWIRE_DETAIL_CALLED Position<Out> call_write_message(Out& out, Position<Out> at,
                                                        const Message& message) {
  return fast::write_message(out, at, message, LastFirst<Message>{});
}

}  // namespace profwire::detail::fast
