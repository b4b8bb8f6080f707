// A failed Status in words: the cause, the byte offset, the field's path, and the cure if there is
// one. Link profwire-formats.
//
//   byte 2803, in stats[17].mean: the required field is missing; allow_partial accepts that
//
// Give each function what the failed call was given, options included, and the status that it
// returned. The result is one line for people to read, whose wording may change in any release. It
// is empty for a status that is ok().
#pragma once

#include <string>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/explain.hpp>

namespace profwire {

inline namespace PROFWIRE_DETAIL_ENGINE {

// For decode and Document::decode.
template <class Message>
std::string explain_decode(Bytes input, Status status, const DecodeOptions& options = {}) {
  return detail::explain_decode(input,
                                {detail::descriptor_of<Message>(), detail::decode_erased<Message>},
                                status,
                                options);
}

// For encode, encoded_size and encode_to.
template <class Message>
std::string explain_encode(const Message& message, Status status,
                           const EncodeOptions& options = {}) {
  const bool lacks_room = status.code() == StatusCode::buffer_too_small;
  return detail::explain_encode(detail::descriptor_of<Message>(),
                                &message,
                                status,
                                options,
                                lacks_room ? *profwire::encoded_size(message, options) : 0);
}

// For Document::load. It starts with the file's name. The file is read again, unless it is a pipe
// or a device: there is then no field path.
template <class Message>
std::string explain_load(const Document<Message>& /*document*/, detail::FileName path,
                         Status status, const DecodeOptions& options = {}) {
  return detail::explain_load(path,
                              {detail::descriptor_of<Message>(), detail::decode_erased<Message>},
                              status,
                              options);
}

// For Document::save. It starts with the file's name.
template <class Message>
std::string explain_save(const Document<Message>& document, detail::FileName path, Status status,
                         const EncodeOptions& options = {}) {
  if (status.ok()) return {};
  return detail::name_to_show(path) + ": " + profwire::explain_encode(*document, status, options);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
