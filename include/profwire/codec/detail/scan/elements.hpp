// The end of a scan's path: decoding the elements of one list or map, one at a time. `Visit` takes
// an element and returns whether to go on.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/fast/decode_fields.hpp>
#include <profwire/codec/detail/scan/scanner.hpp>
#include <profwire/codec/required.hpp>

namespace profwire::detail {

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
  // In the hot loop the fields are read in line: a call would cost as much as a few of them.
  template <bool InLine>
  PROFWIRE_DETAIL_INLINE bool decode(Cursor payload, Decoder& decoder) {
    Element& element = *make_empty<Element>(storage_);
    if constexpr (is_entry) {
      auto& key = const_cast<typename Field::Key&>(element.key);
      return read_entry<typename Field::KeyEncoding, typename Field::Encoding>(payload,
                                                                               key,
                                                                               element.value,
                                                                               decoder);
    } else if constexpr (InLine) {
      return read_messages(kind_of<Value>(), &element, payload, payload.end, 0, decoder);
    } else {
      return decode_message(element, payload.at, payload.end, decoder);
    }
  }

  // A quick test, after which check_required() has the last word.
  PROFWIRE_DETAIL_INLINE bool may_be_partial([[maybe_unused]] const Decoder& decoder) const {
    if constexpr (can_be_partial()) {
      return !decoder.suspicion().ok() ||
             (is_entry && first_missing(value(), FieldsOf<Value>{}) != 0);
    } else {
      return false;
    }
  }

  Status check_required([[maybe_unused]] const Decoder& decoder) const {
    Status status;
    if constexpr (can_be_partial()) {
      if (!detail::has_required(value(), decoder.depth_left, status) &&
          status.field_number() == decoder.suspicion().field_number()) {
        return decoder.suspicion();  // it has the offset
      }
    }
    return status;
  }

  template <class Visit>
  PROFWIRE_DETAIL_INLINE bool pass_to(Visit& visit) const {
    return !belongs_in<Field>(value()) || visit(get());
  }

 private:
  using Element = ElementIn<Field>;
  using Value = typename Field::Value;
  static constexpr bool is_entry = Field::shape == Shape::map;

  static constexpr bool can_be_partial() {
    if constexpr (Field::Encoding::is_message) {
      return reaches_required<Value>();
    } else {
      return false;
    }
  }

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

// The hot loop: elements that stand in a row and are whole in memory. It leaves anything else,
// faults included, unread for visit_field().
template <class Field, class Visit>
bool visit_run(Scanner& scanner, Extent parent, Visit& visit) {
  Cursor in = scanner.peek(parent);
  if (parent.depth_left == 0) return true;
  Arena& arena = scanner.arena;
  const std::size_t mark = arena.used();
  const MemoryLimit limit = scanner.limit_memory();
  Decoder decoder(arena, in.at, parent.depth_left - 1, false);
  NestedElement<Field> element;
  while (is_next<Field::tag>(peek_hint(in), in, decoder)) {
    Cursor rest{in.at + hint_size(Field::tag), in.end};
    Cursor payload{};
    if (PROFWIRE_DETAIL_UNLIKELY(!read_payload(rest, payload))) break;
    if (PROFWIRE_DETAIL_UNLIKELY(!element.template decode<favor_speed>(payload, decoder))) break;
    if (element.may_be_partial(decoder) && !scanner.options.allow_partial) break;
    if (!element.pass_to(visit)) return false;
    arena.rewind(mark);
    in.at = rest.at;
  }
  arena.rewind(mark);
  scanner.window.advance_to(in.at);
  return true;
}

template <class Field, class Visit>
bool visit_nested(Scanner& scanner, Extent parent, const FieldHead& field, Visit& visit) {
  Extent extent{};
  Bytes payload;
  if (!scanner.enter(field, parent, extent) || !scanner.take(field, payload)) return false;
  const MemoryLimit limit = scanner.limit_memory();
  Decoder decoder(scanner.arena, payload.begin(), extent.depth_left, false);
  NestedElement<Field> element;
  element.template decode<false>({payload.begin(), payload.end()}, decoder);
  Status status = decoder.status();
  if (status.ok() && element.may_be_partial(decoder) && !scanner.options.allow_partial) {
    status = element.check_required(decoder);
  }
  return status.ok() ? element.pass_to(visit)
                     : scanner.fail(place_in_input(status, extent.end - payload.size()));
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
bool visit_field(Scanner& scanner, [[maybe_unused]] Extent parent, const FieldHead& field,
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

}  // namespace profwire::detail
