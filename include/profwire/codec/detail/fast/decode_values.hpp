// Decoding the values of one field.
#pragma once

#include <profwire/codec/detail/fast/decode_messages.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::fast {

template <bool ChecksUtf8>
PROFWIRE_DETAIL_INLINE bool read_text(Cursor payload, Str& value, Decoder& decoder) {
  const auto size = static_cast<std::uint32_t>(payload.left());
  if (ChecksUtf8 && !is_utf8(payload.at, size)) {
    return decoder.fail(StatusCode::invalid_utf8, payload.end);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(decoder.copy_strings)) {
    payload.at = decoder.copy_text_or_fail(payload.at, size);
    if (payload.at == nullptr) return false;
  }
  value = make_str(payload.at, size);
  return true;
}

// `value` is what came after the tag.
PROFWIRE_DETAIL_INLINE bool keep_unknown_enum(UnknownFields& unknown, std::uint32_t tag,
                                              Cursor value, Decoder& decoder) {
  return decoder.keep_unknown_enum(unknown, tag, value) || decoder.fail_to_allocate(value.end);
}

// In all of these, `in` is at a value and has at least one byte left.

template <class Encoding, InlineVarints Inlined = InlineVarints::one_byte>
PROFWIRE_DETAIL_INLINE bool read_value(Cursor& in, typename Encoding::Value& value,
                                       [[maybe_unused]] Decoder& decoder) {
  if constexpr (Encoding::is_scalar) {
    WireBits<Encoding::type> bits = 0;
    if constexpr (Encoding::wire_type == WireType::varint) {
      if (!read_varint<Inlined>(in, bits)) return false;
    } else {
      if (!read_fixed(in, bits)) return false;
    }
    value = from_wire<Encoding::type, typename Encoding::Value>(bits);
    return true;
  } else if constexpr (Encoding::is_message) {
    return fast::read_submessage(in, value, decoder);
  } else {
    Cursor payload{};
    return read_payload(in, payload) && read_text<Encoding::checks_utf8>(payload, value, decoder);
  }
}

// How much of varint parsing to inline for a field. Inlining more is faster, but costs code and
// compile time. So it is done only where most numbers are: in messages that have no submessage, and
// in proto3 messages, which TensorFlow's large files are made of.
template <class Field>
constexpr InlineVarints inline_varints_of() {
  constexpr bool in_leaf = is_leaf<typename Field::Message>();
  constexpr bool in_proto3 = Field::shape == Shape::implicit_presence;
  if (Field::Encoding::wire_type != WireType::varint) return InlineVarints::one_byte;
  if (in_leaf && in_proto3) return InlineVarints::also_minus_one;
  return in_leaf || in_proto3 ? InlineVarints::two_bytes : InlineVarints::one_byte;
}

template <class Slot, class Encoding, InlineVarints Inlined>
PROFWIRE_DETAIL_INLINE bool read_singular(Cursor& in, typename Slot::Member& member,
                                          Decoder& decoder) {
  if constexpr (Encoding::is_message) {
    auto* const child = Slot::ensure(member, decoder.arena);
    if (PROFWIRE_DETAIL_UNLIKELY(child == nullptr)) return decoder.fail_to_allocate(in.at + 1);
    prefetch_lines(child, prefetch_distance);
    return read_value<Encoding>(in, *child, decoder);
  } else {
    typename Encoding::Value value{};
    if (!read_value<Encoding, Inlined>(in, value, decoder)) return false;
    Slot::set(member, value);
    return true;
  }
}

// One value of a closed enum, or of a list of scalars.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_enum_or_element(Cursor& in, typename Field::Message& message,
                                                 Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  [[maybe_unused]] const std::uint8_t* const start = in.at;
  typename Field::Value value{};
  if (!read_value<Encoding>(in, value, decoder)) return false;
  if constexpr (Encoding::is_closed_enum) {
    if (!detail::is_known_enum_value(value)) {
      return keep_unknown_enum(message.unknown_fields, Field::tag, {start, in.at}, decoder);
    }
  }
  if constexpr (Field::is_singular) {
    Field::Slot::set(Field::in(message), value);
  } else {
    RawList& list = Access::raw(Field::in(message));
    if (!reserve_inline(list, 1, sizeof value, decoder.arena)) {
      return decoder.fail_to_allocate(in.at);
    }
    Field::in(message).data()[list.size++] = value;
  }
  return true;
}

template <class Field>
PROFWIRE_DETAIL_INLINE bool read_packed(Cursor& in, typename Field::Message& message,
                                        Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  using Value = typename Field::Value;
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  if (payload.left() == 0) return true;

  // Count the elements first, to allocate once. Each varint has exactly one byte under 0x80.
  std::size_t count = 0;
  bool whole = false;
  if constexpr (Encoding::wire_type == WireType::varint) {
    for (const std::uint8_t* at = payload.at; at != payload.end; ++at) count += *at < 0x80 ? 1 : 0;
    whole = *(payload.end - 1) < 0x80;
  } else {
    count = payload.left() / sizeof(Value);
    whole = payload.left() % sizeof(Value) == 0;
  }
  if (!whole) return decoder.fail(StatusCode::malformed, in.at);
  RawList& list = Access::raw(Field::in(message));
  if (!reserve_inline(list, count, sizeof(Value), decoder.arena)) {
    return decoder.fail_to_allocate(in.at);
  }

  Value* next = Field::in(message).end();
  if constexpr (Encoding::wire_type != WireType::varint && known_little_endian) {
    copy_bytes(next, payload.at, payload.left());
    next += count;
  } else {
    do {
      [[maybe_unused]] const std::uint8_t* const start = payload.at;
      if (!read_value<Encoding>(payload, *next, decoder)) {
        return decoder.fail(StatusCode::malformed, in.at);
      }
      if constexpr (Encoding::is_closed_enum) {
        if (!detail::is_known_enum_value(*next)) {
          const Cursor value{start, payload.at};
          if (!keep_unknown_enum(message.unknown_fields, Field::tag, value, decoder)) return false;
          continue;
        }
      }
      ++next;
    } while (payload.left() != 0);
  }
  const auto size = static_cast<std::uint32_t>(next - Field::in(message).begin());
  // A closed enum may have set some aside.
  mark_end_for_asan(list, list.size + count, size, sizeof(Value));
  list.size = size;
  return true;
}

// Reads a whole block of strings and returns its end; null on failure.
template <std::size_t TagSize, bool ChecksUtf8>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* read_text_block(Cursor in, Repeated<Str>& list,
                                                             std::uint32_t tag_bytes,
                                                             Decoder& decoder) {
  Cursor payload{};
  if (!read_payload(in, payload)) return nullptr;
  const AppendedBlock block =
      append_block<TagSize>(in, tag_bytes, Access::raw(list), sizeof(Str), decoder);
  auto* next = static_cast<Str*>(block.first_element);
  if (PROFWIRE_DETAIL_UNLIKELY(next == nullptr)) return nullptr;
  for (;; payload = next_in_block<TagSize>(payload.end, block.end)) {
    if (!read_text<ChecksUtf8>(payload, *next++, decoder)) return nullptr;
    if (payload.end == block.end) return block.end;
  }
}

}  // namespace profwire::detail::fast
