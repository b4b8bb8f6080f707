// Serializes a stand-in. Its values go straight to the fast engine's writers, which work from the
// last field to the first. Building a struct to pass to encode() would double the cost.
#pragma once

#include <profwire/compat/detail/fields.hpp>

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/fast/encode_fields.hpp>

namespace profwire::detail::compat {

struct Serializer : FieldAccess {
  struct Measure {
    std::uint64_t size;
    StatusCode flaw;  // ok, missing_required or invalid_utf8; none keeps write() from working
  };

  template <class Message>
  static Measure measure(const Message& message) {
    fast::SizeOutput out(EncodeOptions{});
    const std::uint64_t size = write_fields(out, 0, message);
    return {size, out.status().code()};
  }

  // Writes the message to the `size` bytes at `data`. Pre: `size` is what measure() gave.
  template <class Message>
  static void write(const Message& message, void* data, std::size_t size) {
    auto* const begin = static_cast<std::uint8_t*>(data);
    fast::BufferOutput out(begin, EncodeOptions{});
    out.finish(write_fields(out, begin + size, message));
  }

 private:
  template <class Out, class Message>
  static fast::Position<Out> write_fields(Out& out, fast::Position<Out> at,
                                          const Message& message) {
    if (const auto& unknown = unknown_fields(message); unknown.has_value()) {
      at = out.raw(at, (*unknown).data(), (*unknown).size());
    }
    using LastFirst = fast::LastFirst<StructOf<Message>>;
    for_each_in(LastFirst{}, [&](auto field) PROFWIRE_DETAIL_INLINE_LAMBDA {
      using Field = decltype(field);
      using Encoding = typename Field::Encoding;
      const auto& storage = storage_of(message, field);
      at = out.ensure_space(at);
      if constexpr (Field::is_singular) {
        if (storage.has_value()) {
          at = write_value<Encoding>(out, at, Field::tag, *storage);
        } else if constexpr (Field::required) {
          // This only records the status. Writing goes on, as the Partial functions need.
          out.fail(at, StatusCode::missing_required, Field::number);
        }
      } else if constexpr (Field::shape == Shape::map) {
        for (auto next = storage.end(); next != storage.begin();) {
          const auto& [key, value] = *--next;
          const fast::Position<Out> end = at;
          constexpr WireType delimited = WireType::length_delimited;
          at = write_value<Encoding>(out, at, make_tag(2, delimited), value);
          at = write_value<typename Field::KeyEncoding>(out, at, make_tag(1, delimited), key);
          at = out.length(out.ensure_space(at), Field::tag, end);
        }
      } else if constexpr (Encoding::is_scalar) {
        auto* const numbers = const_cast<typename Field::Value*>(storage.data());  // only read
        at = fast::write_field<Field>(out,
                                      at,
                                      borrow(numbers, static_cast<std::size_t>(storage.size())));
      } else {
        for (auto next = storage.end(); next != storage.begin();)
          at = write_value<Encoding>(out, at, Field::tag, *--next);
      }
    });
    return at;
  }

  template <class Encoding, class Out, class Value>
  PROFWIRE_DETAIL_INLINE static fast::Position<Out> write_value(Out& out, fast::Position<Out> end,
                                                                std::uint32_t tag,
                                                                const Value& value) {
    if constexpr (Encoding::is_message) {
      const fast::Position<Out> at = write_fields(out, end, value);
      return out.length(out.ensure_space(at), tag, end);
    } else if constexpr (Encoding::is_scalar) {
      return fast::write_value<Encoding>(out, end, tag, value);
    } else {
      return fast::write_value<Encoding>(out, end, tag, make_str(value.data(), value.size()));
    }
  }
};

}  // namespace profwire::detail::compat
