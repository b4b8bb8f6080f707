// Every declared message with its type erased, so that tests against libprotobuf are written and
// compiled once for all of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/values/status.hpp>

namespace profwire::test {

struct Subject {
  const detail::MessageDescriptor* descriptor;
  std::string peer_name;  // of libprotobuf's class
  std::function<Status(Bytes input, void* message, Arena&, const DecodeOptions&)> decode;
  std::function<Status(const void* message, std::string& bytes, const EncodeOptions&)> encode;
  std::function<Status(const void* from, void* into, Arena&)> merge;
};

// The project's messages, and the tests' own that use every feature.
const std::vector<Subject>& subjects();

}  // namespace profwire::test
