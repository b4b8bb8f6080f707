// Explaining for a message that is known by its descriptor. formats/explain.hpp is the typed shell.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/codec/decode.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/hosted/detail/file_name.hpp>

namespace profwire::detail {

// `message` comes from MessageDescriptor::create.
using DecodeFunction = Status (*)(const MessageDescriptor& type, Bytes input, void* message,
                                  Arena& arena, const DecodeOptions& options);

inline namespace PROFWIRE_DETAIL_ENGINE {

template <class Message>
Status decode_erased(const MessageDescriptor& /*type*/, Bytes input, void* message, Arena& arena,
                     const DecodeOptions& options) {
  return profwire::decode(input, *static_cast<Message*>(message), arena, options);
}
}  // namespace PROFWIRE_DETAIL_ENGINE

struct DecodableType {
  const MessageDescriptor& descriptor;
  DecodeFunction decode;
};

// A narrow name as it is, and a wide one in UTF-8.
std::string name_to_show(FileName path);

std::string explain_decode(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options);
std::string explain_load(FileName path, DecodableType type, Status status,
                         const DecodeOptions& options);
// `size_needed` is 0 when it is not known.
std::string explain_encode(const MessageDescriptor& type, const void* message, Status status,
                           const EncodeOptions& options, std::size_t size_needed);

}  // namespace profwire::detail
