// Searches a decoded message for the field that keeps it from being encoded.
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

// Finds the first field that has the problem in `status`: a missing required field with its number,
// or a string with invalid UTF-8. Whatever the status, a value nested deeper than `max_depth` ends
// the search and is the result. It does not recurse.
std::optional<FieldError> find_field_error(const MessageDescriptor& type, const void* message,
                                           Status status, std::uint32_t max_depth,
                                           const OptionNames& option_names);

}  // namespace profwire::detail::diagnose
