// JSON's two kinds of string, each with its quotes.
#pragma once

#include <string_view>

#include "formats/text/print/output.hpp"

namespace profwire::detail::textual {

// Each byte that is not part of a UTF-8 character becomes U+FFFD; false if there was one.
bool put_json_string(Output& out, std::string_view text);

// The standard alphabet, with padding.
void put_json_base64(Output& out, std::string_view bytes);

}  // namespace profwire::detail::textual
