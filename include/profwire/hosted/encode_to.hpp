// Encoding into a container that grows to fit.
#pragma once

#include <cstddef>
#include <utility>

#include <profwire/codec/encode.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// Replaces the contents of a std::string or a std::vector of bytes with the encoded message. The
// new bytes are made apart, so `bytes` may be what the message was decoded from; its strings then
// dangle afterwards. Post: after a failure `bytes` is as it was.
template <class Message, class Container>
Status encode_to(const Message& message, Container& bytes, const EncodeOptions& options = {}) {
  const Result<std::size_t> size = profwire::encoded_size(message, options);
  if (!size.ok()) return size.status();
  Container encoded;
  encoded.resize(*size);
  if (encoded.size() != *size) return Status(StatusCode::out_of_memory);
  const Status status = profwire::encode(message, MutableBytes(encoded), options).status();
  if (status.ok()) bytes = std::move(encoded);
  return status;
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
