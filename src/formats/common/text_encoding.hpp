// Text as editors and shells save it.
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

// By the BOM, or else by the zero bytes around a first character that is printable ASCII or white
// space. It does not tell text from binary: the message 0A 00 is also a newline in UTF-16.
TextEncoding encoding_of(std::string_view raw);

// The text in UTF-8 with no BOM: a part of `raw` if that is UTF-8 (which is not validated), and
// otherwise all of `storage`. It fails with truncated where `raw` ends inside a character and with
// malformed at a lone surrogate; `storage` then holds the text before the fault.
Result<std::string_view> to_plain_utf8(std::string_view raw, std::string& storage);

// That failure in words.
std::string encoding_fault_cause(Status status, TextEncoding encoding);

// Where the character at `offset` of to_plain_utf8's result stands in the raw bytes.
std::size_t raw_offset(TextEncoding encoding, std::string_view plain, std::size_t offset);

}  // namespace profwire::detail
