// Streaming one member of a struct. `Engine` is an engine's class Streaming, which writes the
// struct of a submessage and checks UTF-8.
#pragma once

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail {

template <class Engine, class Encoding>
PROFWIRE_DETAIL_INLINE void check_text(StreamOutput& out, std::uint32_t tag, Str text) {
  if (Encoding::checks_utf8 && !Engine::is_utf8(bytes_of(text), text.size())) {
    out.fail(StatusCode::invalid_utf8, number_of(tag));
  }
}

template <class Engine, class Encoding>
PROFWIRE_DETAIL_INLINE void stream_value(StreamOutput& out, std::uint32_t tag,
                                         const typename Encoding::Value& value) {
  if constexpr (Encoding::is_message) {
    const auto payload = [&value](StreamOutput& inner) { Engine::stream_struct(inner, value); };
    out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
  } else if constexpr (Encoding::is_string_or_bytes) {
    check_text<Engine, Encoding>(out, tag, value);
    out.text(tag, bytes_of(value), value.size());
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    out.varint(tag, to_wire<Encoding::type>(value));
  } else {
    out.fixed(tag, to_wire<Encoding::type>(value));
  }
}

// `each(append)` calls append(number) for every element.
template <class Engine, class Field, class Each>
void stream_numbers(StreamOutput& out, const Each& each) {
  const auto payload = [&each](StreamOutput& inner) {
    const auto append = [&inner](typename Field::Value number) {
      stream_value<Engine, typename Field::Encoding>(inner, Field::packed ? 0 : Field::tag, number);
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
template <class Engine, class Field, class WriteValue>
void stream_entry(StreamOutput& out, const typename Field::Key& key,
                  const WriteValue& write_value) {
  const auto payload = [&](StreamOutput& inner) {
    using KeyEncoding = typename Field::KeyEncoding;
    stream_value<Engine, KeyEncoding>(inner, make_tag(1, KeyEncoding::wire_type), key);
    write_value(inner, make_tag(2, Field::Encoding::wire_type));
  };
  out.delimited(Field::tag, Delimited::message, erase_as<Payload>(payload));
}

template <class Engine, class Field>
PROFWIRE_DETAIL_INLINE void stream_member(StreamOutput& out, const typename Field::Member& member) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular) {
    if (Field::Slot::has(member))
      stream_value<Engine, Encoding>(out, Field::tag, Field::Slot::get(member));
  } else if constexpr (Field::shape == Shape::map) {
    std::uint32_t place = no_entry;
    for (std::uint32_t done = 0; done != member.size() && out.ok(); ++done) {
      place = out.options.sort_maps ? detail::neighbor_in(member, place, true) : done;
      const auto& entry = member.begin()[place];
      stream_entry<Engine, Field>(out, entry.key, [&entry](StreamOutput& inner, std::uint32_t tag) {
        stream_value<Engine, Encoding>(inner, tag, entry.value);
      });
    }
  } else if constexpr (Field::packed) {
    if (member.empty()) return;
    stream_numbers<Engine, Field>(out, [&member](const auto& append) {
      for (const auto number : member) append(number);
    });
  } else {
    for (const auto& element : member) stream_value<Engine, Encoding>(out, Field::tag, element);
  }
}

}  // namespace profwire::detail
