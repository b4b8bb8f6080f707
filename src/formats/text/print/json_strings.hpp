// Writes the values of `string` and `bytes` fields as JSON strings, quotes included.
#pragma once

#include <string_view>

#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail::textual {

// Each byte that is not part of a valid UTF-8 character becomes U+FFFD. Returns false if any did.
bool put_json_string(PrintBuffer& out, std::string_view text);

// Uses the standard alphabet, with padding.
void put_json_base64(PrintBuffer& out, std::string_view bytes);

}  // namespace profwire::detail::textual
