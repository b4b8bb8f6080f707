// Finding the field that keeps a message from being encoded.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <profwire/fields/detail/descriptor.hpp>

#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

struct FieldError {
  std::string path;
  std::string cause;
};

// The first fault with the code and the field number of `status`: missing_required or invalid_utf8.
// Nesting beyond `max_depth` ends any search, and is then the result. It does not recurse.
std::optional<FieldError> find_field_error(const MessageDescriptor& type, const void* message,
                                           Status status, std::uint32_t max_depth,
                                           const OptionNames& option_names);

}  // namespace profwire::detail::diagnose
