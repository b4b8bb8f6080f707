// The entry points of the fast engine's encoder. table/encode.hpp has the same ones, except for
// encode_at_end.
#pragma once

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

// As encode(), but leaves the bytes at the end of `output`, which saves moving them. It writes to
// little of the memory before them, so the unused pages of a large buffer are never faulted in.
template <class Message>
PROFWIRE_DETAIL_INLINE Result<Bytes> encode_at_end(const Message& message, MutableBytes output,
                                                   const EncodeOptions& options) {
  const std::size_t room = usable_room(output);
  std::uint8_t* const end = output.data() + room;
  BufferOutput out(output.data(), options);
  const std::uint8_t* const first = out.finish(fast::call_write_message(out, end, message));
  if (!out.status().ok()) return encode_failure(out.status(), room);
  return Bytes(first, static_cast<std::size_t>(end - first));
}

template <class Message>
Result<std::size_t> encode(const Message& message, MutableBytes output,
                           const EncodeOptions& options) {
  const Result<Bytes> written = fast::encode_at_end(message, output, options);
  if (!written.ok()) return written.status();
  const Bytes bytes = *written;
  if (bytes.data() != output.data()) move_bytes(output.data(), bytes.data(), bytes.size());
  return bytes.size();
}

}  // namespace profwire::detail::fast
