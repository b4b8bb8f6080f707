// Splits a stream of delimited messages, each after its length as a varint, without decoding them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/wire/bytes.hpp>

namespace profwire::detail::diagnose {

struct DelimitedStream {
  // If the input ends inside a message, the last element is the part of it that is there.
  std::vector<Bytes> messages;
  // The offset just past the last whole message.
  std::size_t end = 0;
  // What is wrong with the message that starts at `end`: it lacks at least this many bytes, or its
  // length is invalid.
  std::uint64_t missing_bytes = 0;
  bool has_malformed_length = false;

  bool is_whole() const { return missing_bytes == 0 && !has_malformed_length; }
};

DelimitedStream split_delimited(Bytes input, std::size_t max_messages = SIZE_MAX);

}  // namespace profwire::detail::diagnose
