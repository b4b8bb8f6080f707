#include "formats/common/text_encoding.hpp"

#include "formats/common/unicode.hpp"

namespace profwire::detail {
namespace {

// Pre: a whole unit stands at `at`.
std::uint32_t code_unit_at(std::string_view raw, std::size_t at, TextEncoding encoding) {
  std::uint32_t unit = 0;
  for (std::size_t i = 0; i < encoding.unit_size; ++i) {
    const std::size_t place = encoding.big_endian ? i : encoding.unit_size - 1 - i;
    unit = (unit << 8U) | byte_of(raw[at + place]);
  }
  return unit;
}

}  // namespace

TextEncoding encoding_of(std::string_view raw) {
  if (raw.size() >= 3 && raw.compare(0, 3, "\xEF\xBB\xBF") == 0) return {1, 3, false};
  // UTF-32 is tried first, because the start of a UTF-32LE text is also valid UTF-16LE.
  constexpr TextEncoding wide[] = {{4, 0, false}, {4, 0, true}, {2, 0, false}, {2, 0, true}};
  for (TextEncoding encoding : wide) {
    if (raw.size() < encoding.unit_size) continue;
    const std::uint32_t first = code_unit_at(raw, 0, encoding);
    if (first == 0xFEFF) encoding.bom_size = encoding.unit_size;
    const bool starts_text = (first >= ' ' && first <= '~') || (first >= '\t' && first <= '\r');
    if (first == 0xFEFF || starts_text) return encoding;
  }
  return {};
}

Result<std::string_view> to_plain_utf8(std::string_view raw, std::string& storage) {
  const TextEncoding encoding = encoding_of(raw);
  const std::size_t unit_size = encoding.unit_size;
  if (unit_size == 1) return raw.substr(encoding.bom_size);

  storage.clear();
  storage.reserve(raw.size() / unit_size);
  for (std::size_t at = encoding.bom_size; at != raw.size(); at += unit_size) {
    if (raw.size() - at < unit_size) return Status(StatusCode::truncated, at);
    std::uint32_t code_point = code_unit_at(raw, at, encoding);
    if (unit_size == 2 && is_high_surrogate(code_point)) {
      if (raw.size() - at < 4) return Status(StatusCode::truncated, at);
      const std::uint32_t low = code_unit_at(raw, at + 2, encoding);
      if (!is_low_surrogate(low)) return Status(StatusCode::malformed, at);
      code_point = join_surrogates(code_point, low);
      at += 2;
    }
    if (is_surrogate(code_point) || code_point > last_code_point) {
      return Status(StatusCode::malformed, at);
    }
    append_utf8(storage, code_point);
  }
  return std::string_view(storage);
}

std::string encoding_error_cause(Status status, TextEncoding encoding) {
  const std::string name = encoding.unit_size == 2 ? "UTF-16" : "UTF-32";
  return status.code() == StatusCode::truncated
             ? "input is cut off inside a " + name + " character"
             : "input starts as " + name + ", but is not valid " + name;
}

std::size_t raw_offset(TextEncoding encoding, std::string_view plain, std::size_t offset) {
  if (encoding.unit_size == 1) return encoding.bom_size + offset;
  std::size_t raw = encoding.bom_size;
  for (const char c : plain.substr(0, offset)) {
    // A character of four bytes in UTF-8 is a surrogate pair in UTF-16, so it has four bytes there
    // too.
    if (!is_continuation(c)) raw += byte_of(c) >= 0xF0 ? 4U : encoding.unit_size;
  }
  return raw;
}

}  // namespace profwire::detail
