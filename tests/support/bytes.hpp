// Short ways to get bytes into and out of the codec.
#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/hex.hpp"

namespace profwire::test {

inline std::string hex_of(Bytes bytes) {
  return to_hex({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

template <class Message>
std::string encoded_hex(const Message& message, const EncodeOptions& options = {}) {
  std::string bytes;
  const Status status = encode_to(message, bytes, options);
  return status.ok() ? to_hex(bytes) : status.message();
}

template <class Message>
std::string encoded(const Message& message) {
  std::string bytes;
  REQUIRE(encode_to(message, bytes).ok());
  return bytes;
}

template <class Message>
Document<Message> decoded(const std::string& bytes, const DecodeOptions& options = {}) {
  Document<Message> document;
  REQUIRE(document.decode(bytes, options).ok());
  return document;
}

template <class Message>
Document<Message> document_from_hex(std::string_view hex, const DecodeOptions& options = {}) {
  return decoded<Message>(from_hex(hex), options);
}

}  // namespace profwire::test
