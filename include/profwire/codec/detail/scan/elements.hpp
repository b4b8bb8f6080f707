// The end of a scan's path: decoding the elements of one list or map, one at a time. `Visit` takes
// an element and returns whether to go on.
#pragma once

#include <profwire/codec/detail/fast/decode.hpp>
#include <profwire/codec/detail/scan/scanner.hpp>
#include <profwire/codec/detail/table/decode.hpp>

namespace profwire::detail {
inline namespace PROFWIRE_DETAIL_ENGINE {

template <class Field>
using ElementIn = typename Field::Member::value_type;

template <class Field>
inline constexpr bool has_nested_elements =
    Field::shape == Shape::map || Field::Encoding::is_message;

// The value of the element that lies at `storage`, which is all of it unless that is a map's entry.
template <class Field>
PROFWIRE_DETAIL_INLINE const typename Field::Value& value_in_element(const void* storage) {
  if constexpr (Field::shape == Shape::map) {
    return static_cast<const ElementIn<Field>*>(storage)->value;
  } else {
    return *static_cast<const ElementIn<Field>*>(storage);
  }
}

// As decode() does, this leaves out a number that a closed enum does not list.
template <class Field, class Visit>
PROFWIRE_DETAIL_INLINE bool pass_element(const void* storage, Visit& visit) {
  if constexpr (Field::Encoding::is_closed_enum) {
    if (!detail::is_known_enum_value(value_in_element<Field>(storage))) return true;
  }
  return visit(*static_cast<const ElementIn<Field>*>(storage));
}

// The fast engine's hot loop, for elements that stand in a row and are wholly in memory. It stops
// before anything else, a faulty element included, and leaves that for visit_field().
template <class Field, class Visit>
bool visit_block(Scanner& scanner, MessageBounds parent, Visit& visit) {
  Cursor in = scanner.peek(parent);
  if (parent.depth_left == 0) return true;
  Arena& arena = scanner.arena;
  const std::size_t mark = arena.used();
  const MemoryLimit limit = scanner.limit_memory();
  fast::Decoder decoder(arena, in.at, parent.depth_left - 1, false);
  alignas(ElementIn<Field>) unsigned char element[sizeof(ElementIn<Field>)];
  while (fast::is_next<Field::tag>(fast::peek_tag(in), in, decoder)) {
    Cursor rest{in.at + short_tag_size(Field::tag), in.end};
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(!fast::read_payload(rest, payload))) break;
    const bool read = fast::read_element<Field, true>(element, payload, decoder);
    if (PROFWIRE_DETAIL_UNLIKELY(!read)) break;
    if constexpr (reaches_required<typename Field::Value>) {
      if (decoder.lacked_required() && !scanner.options.allow_partial) break;
    }
    if (!pass_element<Field>(element, visit)) return false;
    arena.rewind(mark);
    in.at = rest.at;
  }
  arena.rewind(mark);
  scanner.window.advance_to(in.at);
  return true;
}

template <class Field, class Visit>
bool visit_nested(Scanner& scanner, MessageBounds parent, const FieldHead& field, Visit& visit) {
  MessageBounds bounds{};
  Bytes payload;
  if (!scanner.enter(field, parent, bounds) || !scanner.take(field, payload)) return false;
  const MemoryLimit limit = scanner.limit_memory();
  engine::Decoder decoder(scanner.arena, payload.begin(), bounds.depth_left, false);
  alignas(ElementIn<Field>) unsigned char element[sizeof(ElementIn<Field>)];
  engine::read_element<Field>(element, {payload.begin(), payload.end()}, decoder);
  if constexpr (reaches_required<typename Field::Value>) {
    if (decoder.status().ok() && decoder.lacked_required() && !scanner.options.allow_partial) {
      const auto& value = value_in_element<Field>(element);
      decoder.confirm_missing_required(engine::check_required(value, decoder.depth_left), 0);
    }
  }
  const Status status = decoder.status();
  return status.ok() ? pass_element<Field>(element, visit)
                     : scanner.fail(place_in_input(status, bounds.end - payload.size()));
}

template <class Field, class Visit>
bool visit_number(std::uint64_t bits, Visit& visit) {
  constexpr FieldType type = Field::Encoding::type;
  const auto value = from_wire<type, typename Field::Value>(static_cast<WireBits<type>>(bits));
  return pass_element<Field>(&value, visit);
}

// Pre: the field has the list's tag, or that of a packed run of it.
template <class Field, class Visit>
bool visit_field(Scanner& scanner, [[maybe_unused]] MessageBounds parent, const FieldHead& field,
                 Visit& visit) {
  const std::size_t mark = scanner.arena.used();
  if constexpr (has_nested_elements<Field>) {
    if (!visit_nested<Field>(scanner, parent, field, visit)) return false;
  } else if constexpr (Field::Encoding::is_string_or_bytes) {
    Str text;
    if (!scanner.take_text(field, Field::Encoding::checks_utf8, text) || !visit(text)) return false;
  } else {
    if (field.tag == Field::tag) return visit_number<Field>(field.bits, visit);
    const std::size_t end = scanner.window.position() + field.payload_size;
    for (std::uint64_t bits = 0; scanner.window.position() != end;) {
      if (!scanner.next_packed(field, end, Field::Encoding::wire_type, bits)) return false;
      if (!visit_number<Field>(bits, visit)) return false;
    }
  }
  scanner.arena.rewind(mark);
  return true;
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
