// Decodes base64, for `bytes` fields in JSON and for console frames.
#pragma once

#include <string>

#include <profwire/wire/detail/base64_digits.hpp>

namespace profwire::detail {

// Decodes `text` in place, from the standard or the URL-safe alphabet. Padding may be left out, but
// must be right if it is there. After a failure, `text` holds the bytes decoded before the error.
bool decode_base64(std::string& text);

}  // namespace profwire::detail
