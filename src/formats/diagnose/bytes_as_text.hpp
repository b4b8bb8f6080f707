// Recognises binary data that was written out as text, and recovers the bytes. The decoders are
// lenient, since they serve only to confirm a guess: each stops at the first character that does
// not belong, and returns what it has.
#pragma once

#include <string>
#include <string_view>

namespace profwire::detail::diagnose {

// Accepts the standard and the URL-safe alphabet, and skips white space.
std::string bytes_of_base64(std::string_view text);

// Accepts pairs of digits, and skips white space, commas, colons, dashes, 0x and \x.
std::string bytes_of_hex(std::string_view text);

// Undoes a conversion from Latin-1 to UTF-8: each character up to U+00FF becomes one byte.
std::string bytes_of_latin1(std::string_view text);

// Whether the bytes look like UTF-16 with no BOM: most bytes at even offsets are zero and most at
// odd offsets are not, or the other way round.
bool alternates_with_zeros(std::string_view bytes);

// Whether the text starts like the output of xxd, hexdump or od: with an offset of 6 to 8 zeros.
bool is_hex_dump(std::string_view text);

// Whether the start of `text` has no control characters other than white space. This works for
// UTF-8 and for any 8-bit encoding.
bool starts_as_text(std::string_view text);

}  // namespace profwire::detail::diagnose
