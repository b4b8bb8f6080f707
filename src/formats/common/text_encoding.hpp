// Detects how a text file is encoded (UTF-8, UTF-16 or UTF-32, with or without a byte order mark),
// and converts it to UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/values/status.hpp>

namespace profwire::detail {

struct TextEncoding {
  std::uint8_t unit_size = 1;  // 1 for UTF-8, 2 for UTF-16, 4 for UTF-32
  std::uint8_t bom_size = 0;
  bool big_endian = false;
};

// Detects the encoding from the byte order mark (BOM). Without one, it goes by the zero bytes
// around the first character, if that is printable ASCII or white space. It does not tell text from
// binary: the message 0A 00 is also a newline in UTF-16.
TextEncoding encoding_of(std::string_view raw);

// Returns the text as "plain" UTF-8, that is, with no BOM. If `raw` is UTF-8 already, the result
// points into it and is not validated; otherwise it points into `storage`. It fails with
// `truncated` if `raw` ends inside a character, and with `malformed` at an invalid code point such
// as a lone surrogate. `storage` then holds the text before the error.
Result<std::string_view> to_plain_utf8(std::string_view raw, std::string& storage);

// Describes a failure of to_plain_utf8 in words.
std::string encoding_error_cause(Status status, TextEncoding encoding);

// Converts an offset in `plain`, a result of to_plain_utf8, back to an offset in the raw bytes.
std::size_t raw_offset(TextEncoding encoding, std::string_view plain, std::size_t offset);

}  // namespace profwire::detail
