// Short ways to get bytes into and out of the codec.
#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/files.hpp"

namespace profwire::test {

inline std::string hex_of(Bytes bytes) {
  return to_hex({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// Hex with its spaces taken out, to compare with hex_of().
inline std::string squeezed(std::string_view hex) { return to_hex(from_hex(hex)); }

template <class Message>
std::string encoded_hex(const Message& message, const EncodeOptions& options = {}) {
  std::string bytes;
  const Status status = encode_to(message, bytes, options);
  return status.ok() ? to_hex(bytes) : status.message();
}

template <class Message>
Document<Message> document_from_hex(std::string_view hex, const DecodeOptions& options = {}) {
  Document<Message> document;
  REQUIRE(document.decode(from_hex(hex), options).ok());
  return document;
}

}  // namespace profwire::test
