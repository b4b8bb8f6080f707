// Messages of either side by their values, with no help from the other side's codec.
#pragma once

#include <string>

#include "schemas/peer_values.hpp"

namespace profwire::test {

// Every field that is set, as text that is the same for the same values. Maps are sorted.
std::string values_of(const pb::Message& peer);
// `like` is any message of the same type in libprotobuf.
std::string values_of(const void* message, const detail::MessageDescriptor& type,
                      const pb::Message& like);

// Sets `message` field by field. Pre: `peer` has no unknown fields.
void copy_values(const pb::Message& peer, void* message, const detail::MessageDescriptor& type,
                 Arena& arena);

std::string deterministic_bytes(const pb::Message& peer);

}  // namespace profwire::test
