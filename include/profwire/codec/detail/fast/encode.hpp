// The ways into the fast engine's encoder. table/encode.hpp has the same ones.
#pragma once

#include <profwire/codec/detail/encode_limit.hpp>
#include <profwire/codec/detail/fast/encode_fields.hpp>

namespace profwire::detail::fast {

template <class Message>
Result<std::size_t> encoded_size(const Message& message, const EncodeOptions& options) {
  SizeOutput out(options);
  out.sort_maps = false;
  const std::uint64_t size = fast::call_write_message(out, 0, message);
  if (size > max_message_size) out.fail(size, StatusCode::too_large, 0);
  if (!out.status().ok()) return out.status();
  return static_cast<std::size_t>(size);
}

template <class Message>
Result<std::size_t> encode(const Message& message, MutableBytes output,
                           const EncodeOptions& options) {
  const std::size_t room = usable_room(output);
  std::uint8_t* const end = output.data() + room;
  BufferOutput out(output.data(), options);
  const std::uint8_t* const first = out.finish(fast::call_write_message(out, end, message));
  if (!out.status().ok()) return encode_failure(out.status(), room);
  const auto size = static_cast<std::size_t>(end - first);
  if (size != room) move_bytes(output.data(), first, size);
  return size;
}

}  // namespace profwire::detail::fast
