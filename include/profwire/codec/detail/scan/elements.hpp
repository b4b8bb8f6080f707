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

// False for a number that a closed enum does not list, which decode() leaves out of the field.
template <class Field>
PROFWIRE_DETAIL_INLINE bool belongs_in([[maybe_unused]] const typename Field::Value& value) {
  if constexpr (Field::Encoding::is_closed_enum) {
    return detail::is_known_enum_value(value);
  } else {
    return true;
  }
}

template <class Field>
typename Field::Value number_from(std::uint64_t bits) {
  constexpr FieldType type = Field::Encoding::type;
  return from_wire<type, typename Field::Value>(static_cast<WireBits<type>>(bits));
}

// Room for a message or a map entry.
template <class Field>
class NestedElement {
 public:
  PROFWIRE_DETAIL_INLINE void* storage() { return storage_; }

  // As decode() does, it leaves a failure in the decoder's status.
  void check_required([[maybe_unused]] DecodeState& decoder) const {
    if constexpr (reaches_required<Value>) {
      if (!decoder.lacked_required()) return;
      decoder.confirm_missing_required(engine::check_required(value(), decoder.depth_left), 0);
    }
  }

  template <class Visit>
  PROFWIRE_DETAIL_INLINE bool pass_to(Visit& visit) const {
    return !belongs_in<Field>(value()) || visit(get());
  }

 private:
  using Element = ElementIn<Field>;
  using Value = typename Field::Value;
  static constexpr bool is_entry = Field::shape == Shape::map;

  const Element& get() const { return *reinterpret_cast<const Element*>(storage_); }

  const Value& value() const {
    if constexpr (is_entry) {
      return get().value;
    } else {
      return get();
    }
  }

  alignas(Element) unsigned char storage_[sizeof(Element)];
};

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
  NestedElement<Field> element;
  while (fast::is_next<Field::tag>(fast::peek_tag(in), in, decoder)) {
    Cursor rest{in.at + short_tag_size(Field::tag), in.end};
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(!fast::read_payload(rest, payload))) break;
    const bool read = fast::read_element<Field, true>(element.storage(), payload, decoder);
    if (PROFWIRE_DETAIL_UNLIKELY(!read)) break;
    if constexpr (reaches_required<typename Field::Value>) {
      if (decoder.lacked_required() && !scanner.options.allow_partial) break;
    }
    if (!element.pass_to(visit)) return false;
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
  NestedElement<Field> element;
  if (engine::read_element<Field>(element.storage(), {payload.begin(), payload.end()}, decoder) &&
      !scanner.options.allow_partial) {
    element.check_required(decoder);
  }
  const Status status = decoder.status();
  return status.ok() ? element.pass_to(visit)
                     : scanner.fail(place_in_input(status, bounds.end - payload.size()));
}

template <class Field, class Visit>
bool visit_number(std::uint64_t bits, Visit& visit) {
  const typename Field::Value value = number_from<Field>(bits);
  return !belongs_in<Field>(value) || visit(value);
}

template <class Field>
constexpr bool holds_elements(std::uint32_t tag) {
  return tag == Field::tag || (Field::packable && tag == Field::packed_tag);
}

// Pre: holds_elements<Field>(field.tag).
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
