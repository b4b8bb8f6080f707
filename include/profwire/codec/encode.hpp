// A message to bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <profwire/codec/detail/fast/encode_fields.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire {

// The number of bytes that encode() writes. It fails wherever encode() would with room enough:
// too_deep, too_large, missing_required or invalid_utf8.
template <class Message>
Result<std::size_t> encoded_size(const Message& message, const EncodeOptions& options = {}) {
  detail::SizeOutput out(options);
  out.sort_maps = false;
  const std::uint64_t size = detail::encode_message(out, 0, message);
  if (size > max_message_size) out.fail(StatusCode::too_large, 0);
  if (!out.status().ok()) return out.status();
  return static_cast<std::size_t>(size);
}

// Writes the message at the start of `output` and returns its size. All of `output` is working
// room, so it must not hold the bytes that the message was decoded from.
template <class Message>
Result<std::size_t> encode(const Message& message, MutableBytes output,
                           const EncodeOptions& options = {}) {
  const std::size_t room = output.size() < max_message_size ? output.size() : max_message_size;
  std::uint8_t* const end = output.data() + room;
  std::conditional_t<detail::favor_speed, detail::FastOutput, detail::BufferOutput> out(
      output.data(),
      options);
  const std::uint8_t* first = detail::encode_message(out, end, message);
  if (!out.status().ok()) {
    const bool too_large =
        out.status().code() == StatusCode::buffer_too_small && room == max_message_size;
    return too_large ? Status(StatusCode::too_large) : out.status();
  }
  const auto size = static_cast<std::size_t>(end - first);
  if constexpr (detail::favor_speed) {
    if (size != room) std::memmove(output.data(), first, size);
  } else {
    // newlib's memmove alone is an eighth of the encoder's size.
    for (std::uint8_t* to = output.data(); first != end;) {
      *to++ = *static_cast<const volatile std::uint8_t*>(first++);
    }
  }
  return size;
}

}  // namespace profwire
