// Every declared message with its type erased, so that tests against libprotobuf are written and
// compiled once for all of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/values/status.hpp>

namespace profwire::test {

struct Subject {
  const detail::MessageDescriptor* descriptor;
  std::string peer_name;  // of libprotobuf's class
  Status (*decode)(Bytes input, void* message, Arena& arena, const DecodeOptions& options);
  Status (*encode)(const void* message, std::string& bytes, const EncodeOptions& options);
  Status (*merge)(const void* from, void* into, Arena& arena);
  // What a singular number or string reads as in an empty message.
  detail::AnyValue (*default_of)(std::uint32_t number);
};

// The project's messages, and the tests' own that use every feature.
const std::vector<Subject>& subjects();

}  // namespace profwire::test
