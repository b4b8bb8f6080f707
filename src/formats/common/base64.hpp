// Base64, for JSON's bytes and for console frames.
#pragma once

#include <string>

#include <profwire/wire/detail/base64_digits.hpp>

namespace profwire::detail {

// In place, from the standard or the URL-safe alphabet. Padding may be left out, but must be right
// if it is there. After a failure, `text` holds the bytes that came before the fault.
bool decode_base64(std::string& text);

}  // namespace profwire::detail
