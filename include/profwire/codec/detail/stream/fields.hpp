// Streaming the fields of a struct, first field first.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail {

template <class Message>
void stream_struct(StreamOutput& out, const Message& message);

template <class Encoding>
PROFWIRE_DETAIL_INLINE void check_text(StreamOutput& out, std::uint32_t tag, Str text) {
  if (Encoding::checks_utf8 && !is_utf8(bytes_of(text), text.size())) {
    out.fail(StatusCode::invalid_utf8, number_of(tag));
  }
}

template <class Encoding>
PROFWIRE_DETAIL_INLINE void stream_value(StreamOutput& out, std::uint32_t tag,
                                         const typename Encoding::Value& value) {
  if constexpr (Encoding::is_message) {
    const auto payload = [&value](StreamOutput& inner) { stream_struct(inner, value); };
    out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
  } else if constexpr (Encoding::is_string_or_bytes) {
    check_text<Encoding>(out, tag, value);
    out.text(tag, bytes_of(value), value.size());
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    out.varint(tag, to_wire<Encoding::type>(value));
  } else {
    out.fixed(tag, to_wire<Encoding::type>(value));
  }
}

// `each(append)` calls append(number) for every element.
template <class Field, class Each>
void stream_numbers(StreamOutput& out, const Each& each) {
  const auto payload = [&each](StreamOutput& inner) {
    const auto append = [&inner](typename Field::Value number) {
      stream_value<typename Field::Encoding>(inner, Field::packed ? 0 : Field::tag, number);
    };
    each(append);
  };
  if constexpr (Field::packed) {
    out.delimited(Field::packed_tag, Delimited::omitted_if_empty, erase_as<Payload>(payload));
  } else {
    payload(out);
  }
}

// An entry always has its key and its value, even when they are zero.
template <class Field, class WriteValue>
void stream_entry(StreamOutput& out, const typename Field::Key& key,
                  const WriteValue& write_value) {
  const auto payload = [&](StreamOutput& inner) {
    using KeyEncoding = typename Field::KeyEncoding;
    stream_value<KeyEncoding>(inner, make_tag(1, KeyEncoding::wire_type), key);
    write_value(inner, make_tag(2, Field::Encoding::wire_type));
  };
  out.delimited(Field::tag, Delimited::message, erase_as<Payload>(payload));
}

template <class Field>
PROFWIRE_DETAIL_INLINE void stream_member(StreamOutput& out, const typename Field::Member& member) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular) {
    if (Field::Slot::has(member)) stream_value<Encoding>(out, Field::tag, Field::Slot::get(member));
  } else if constexpr (Field::shape == Shape::map) {
    std::uint32_t place = no_entry;
    for (std::uint32_t done = 0; done != member.size() && out.ok(); ++done) {
      place = out.options.sort_maps ? detail::neighbor_in(member, place, true) : done;
      const auto& entry = member.begin()[place];
      stream_entry<Field>(out, entry.key, [&entry](StreamOutput& inner, std::uint32_t tag) {
        stream_value<Encoding>(inner, tag, entry.value);
      });
    }
  } else if constexpr (Field::packed) {
    if (member.empty()) return;
    stream_numbers<Field>(out, [&member](const auto& append) {
      for (const auto number : member) append(number);
    });
  } else {
    for (const auto& element : member) stream_value<Encoding>(out, Field::tag, element);
  }
}

template <class Message, class... Fields>
PROFWIRE_DETAIL_INLINE void stream_members([[maybe_unused]] StreamOutput& out,
                                           [[maybe_unused]] const Message& message,
                                           FieldList<Fields...> /*fields*/) {
  (stream_member<Fields>(out, Fields::in(message)), ...);
}

// A struct is counted once for each level above it, so where speed matters the faster counter of
// encode() does that.
template <class Message>
PROFWIRE_DETAIL_NOINLINE void count_struct(StreamOutput& out, const Message& message) {
  const Result<std::size_t> size = profwire::encoded_size(message, out.options);
  if (!size.ok()) out.fail(size.status().code(), size.status().field_number());
  out.raw(0, nullptr, *size);
}

template <class Message>
void stream_struct(StreamOutput& out, const Message& message) {
  if constexpr (favor_speed) {
    if (out.counting()) return count_struct(out, message);
  }
  const std::uint32_t missing = first_missing(message, FieldsOf<Message>{});
  if (missing != 0 && !out.options.allow_partial) out.fail(StatusCode::missing_required, missing);
  stream_members(out, message, FieldsOf<Message>{});
  const Bytes unknown = message.unknown_fields.bytes();
  if (!unknown.empty()) out.raw(0, unknown.data(), unknown.size());
}

}  // namespace profwire::detail
