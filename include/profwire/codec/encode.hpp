// A message to bytes.
#pragma once

#include <profwire/codec/detail/fast/encode.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/codec/required.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// The number of bytes that encode() writes. It fails wherever encode() would with room enough:
// too_deep, too_large, missing_required or invalid_utf8.
template <class Message>
Result<std::size_t> encoded_size(const Message& message, const EncodeOptions& options = {}) {
  return detail::engine::encoded_size(message, options);
}

// Writes the message at the start of `output` and returns its size. All of `output` is working
// room, so it must not hold the bytes that the message was decoded from.
template <class Message>
Result<std::size_t> encode(const Message& message, MutableBytes output,
                           const EncodeOptions& options = detail::default_instance<EncodeOptions>) {
  return detail::engine::encode(message, output, options);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
