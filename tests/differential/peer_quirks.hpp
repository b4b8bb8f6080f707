// Allowing for the places where libprotobuf 3.21 is not the measure.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include <google/protobuf/dynamic_message.h>

#include "differential/values.hpp"

namespace profwire::test {

// The generated code of 3.21 reads a map's bool as 32 bits, and any other bool as 64. Its
// reflective parser reads 64 everywhere, as decode() does, so it has the last word on the tests'
// maps of bools.
inline void reread_map_bools(const std::string& input, pb::Message& peer) {
  if (peer.GetDescriptor()->file()->package() != "acme.v3") return;
  const std::string values = values_of(peer);
  if (values.find("by_bool:") == std::string::npos &&
      values.find("by_fixed32:") == std::string::npos) {
    return;
  }
  pb::DynamicMessageFactory factory;
  const std::unique_ptr<pb::Message> reflective(factory.GetPrototype(peer.GetDescriptor())->New());
  if (!reflective->ParsePartialFromString(input) ||
      !peer.ParsePartialFromString(reflective->SerializePartialAsString())) {
    throw std::runtime_error("libprotobuf's two parsers disagree on what is valid");
  }
}

// libprotobuf 3.21 drops a tag's bits beyond the 32nd, and decode() refuses them. Clears the first
// such bits in the field at `offset`; false if there are none.
inline bool narrow_a_wide_tag(std::string& input, std::size_t offset) {
  const bool is_group = offset < input.size() && (input[offset] & 7) == 3;
  std::size_t continued = 0;
  for (std::size_t at = offset; at < input.size() && (is_group || at < offset + 5); ++at) {
    const auto byte = static_cast<unsigned char>(input[at]);
    if (continued >= 4 && byte >= 0x10 && byte < 0x80) {
      input[at] = static_cast<char>(byte & 0x0FU);
      return true;
    }
    continued = byte >= 0x80 ? continued + 1 : 0;
  }
  return false;
}

}  // namespace profwire::test
