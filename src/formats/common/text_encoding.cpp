#include "formats/common/text_encoding.hpp"

#include "formats/common/unicode.hpp"

namespace profwire::detail {
namespace {

using namespace std::string_view_literals;

// Pre: a whole unit stands at `at`.
std::uint32_t code_unit_at(std::string_view raw, std::size_t at, TextEncoding encoding) {
  const std::uint32_t first = byte_of(raw[at]);
  const std::uint32_t second = byte_of(raw[at + 1]);
  return encoding.big_endian ? first << 8U | second : second << 8U | first;
}

bool has_utf32_bom(std::string_view raw) {
  return raw.substr(0, 4) == "\xFF\xFE\0\0"sv || raw.substr(0, 4) == "\0\0\xFE\xFF"sv;
}

}  // namespace

TextEncoding encoding_of(std::string_view raw) {
  if (raw.substr(0, 3) == "\xEF\xBB\xBF") return {1, 3, false};
  if (raw.substr(0, 2) == "\xFF\xFE" && !has_utf32_bom(raw)) return {2, 2, false};
  if (raw.substr(0, 2) == "\xFE\xFF") return {2, 2, true};
  return {};
}

Result<std::string_view> to_plain_utf8(std::string_view raw, std::string& storage) {
  const TextEncoding encoding = encoding_of(raw);
  if (encoding.unit_size == 1) return raw.substr(encoding.bom_size);

  storage.clear();
  storage.reserve(raw.size() / 2);
  for (std::size_t at = encoding.bom_size; at != raw.size(); at += 2) {
    if (raw.size() - at < 2) return Status(StatusCode::truncated, at);
    std::uint32_t code_point = code_unit_at(raw, at, encoding);
    if (is_low_surrogate(code_point)) return Status(StatusCode::malformed, at);
    if (is_high_surrogate(code_point)) {
      if (raw.size() - at < 4) return Status(StatusCode::truncated, at);
      const std::uint32_t low = code_unit_at(raw, at + 2, encoding);
      if (!is_low_surrogate(low)) return Status(StatusCode::malformed, at);
      code_point = join_surrogates(code_point, low);
      at += 2;
    }
    append_utf8(storage, code_point);
  }
  return std::string_view(storage);
}

const char* encoding_error_cause(Status status) {
  return status.code() == StatusCode::truncated ? "input is cut off inside a UTF-16 character"
                                                : "input starts as UTF-16, but is not valid UTF-16";
}

bool is_unsupported_text(std::string_view raw) {
  // In those encodings, each ASCII character has one or three zero bytes beside it.
  std::string start(raw.substr(0, 8));
  for (char& c : start) {
    if (is_printable(c) || (c >= '\t' && c <= '\r')) c = 'a';
  }
  return has_utf32_bom(raw) || start == "a\0a\0a\0a\0"sv || start == "\0a\0a\0a\0a"sv ||
         start == "a\0\0\0a\0\0\0"sv || start == "\0\0\0a\0\0\0a"sv;
}

std::size_t raw_size(TextEncoding encoding, std::string_view plain) {
  if (encoding.unit_size == 1) return encoding.bom_size + plain.size();
  std::size_t size = encoding.bom_size;
  for (const char c : plain) {
    // A character of four bytes in UTF-8 is a surrogate pair in UTF-16.
    if (!is_continuation(c)) size += byte_of(c) >= 0xF0 ? 4U : 2U;
  }
  return size;
}

#if defined(_WIN32)
std::optional<std::string> wide_to_utf8(std::wstring_view text) {
  std::string utf8;
  const std::string_view units(reinterpret_cast<const char*>(text.data()), 2 * text.size());
  if (!to_plain_utf8(std::string("\xFF\xFE").append(units), utf8).ok()) return std::nullopt;
  return utf8;
}
#endif

}  // namespace profwire::detail
