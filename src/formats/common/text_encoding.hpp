// Text is UTF-8, or UTF-16 with a byte order mark (BOM). This converts it to UTF-8 with no BOM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <profwire/values/status.hpp>

namespace profwire::detail {

struct TextEncoding {
  std::uint8_t unit_size = 1;  // 1 for UTF-8, 2 for UTF-16
  std::uint8_t bom_size = 0;
  bool big_endian = false;
};

// Goes by the BOM alone.
TextEncoding encoding_of(std::string_view raw);

// Returns the text as "plain" UTF-8, that is, with no BOM. If `raw` is UTF-8 already, the result
// points into it and is not validated; otherwise it points into `storage`. It fails with
// `truncated` if `raw` ends inside a character, and with `malformed` at a lone surrogate.
// `storage` then holds the text before the error.
Result<std::string_view> to_plain_utf8(std::string_view raw, std::string& storage);

// Describes a failure of to_plain_utf8 in words.
const char* encoding_error_cause(Status status);

// Whether `raw` starts as UTF-32, or as UTF-16 with no BOM. Such input is refused by name.
bool is_unsupported_text(std::string_view raw);
inline constexpr const char* unsupported_text_cause =
    "the input is UTF-32, or UTF-16 with no byte order mark; save it as UTF-8";

// How many of the raw bytes gave `plain`, which is the start of a result of to_plain_utf8.
std::size_t raw_size(TextEncoding encoding, std::string_view plain);

#if defined(_WIN32)
// Converts one of Windows' strings. Returns nullopt if it has a lone surrogate.
std::optional<std::string> wide_to_utf8(std::wstring_view text);
#endif

}  // namespace profwire::detail
