// Bytes that were written out as text. These only serve to confirm a suspicion: each stops at the
// first character that does not belong.
#pragma once

#include <string>
#include <string_view>

namespace profwire::detail::diagnose {

// Either alphabet, with or without line breaks.
std::string bytes_of_base64(std::string_view text);

// Pairs of digits, with or without spaces, commas, 0x or \x.
std::string bytes_of_hex(std::string_view text);

// UTF-8 whose characters each stand for a byte.
std::string bytes_of_latin1(std::string_view text);

// Whether every second byte is zero, or nearly, and the others are not: UTF-16 with no BOM.
bool alternates_with_zeros(std::string_view bytes);

// Whether it starts as the dumps of xxd, hexdump and od do: with the offset 0.
bool is_hex_dump(std::string_view text);

// Whether the start has no control characters but white space. The text is UTF-8 or any 8-bit code.
bool starts_as_text(std::string_view text);

}  // namespace profwire::detail::diagnose
