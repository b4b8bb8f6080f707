#include "formats/diagnose/bytes_as_text.hpp"

#include <algorithm>
#include <cstddef>

#include "formats/common/base64.hpp"
#include "formats/common/characters.hpp"

namespace profwire::detail::diagnose {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

}  // namespace

std::string bytes_of_base64(std::string_view text) {
  std::string bytes;
  for (const char c : text) {
    if (!is_among(c, white_space)) bytes += c;
  }
  decode_base64(bytes);
  return bytes;
}

std::string bytes_of_hex(std::string_view text) {
  std::string bytes;
  unsigned pair = 0;
  std::size_t digits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_among(text[at], "0\\") && text.substr(at + 1, 1) == "x") {
      ++at;
    } else if (!is_among(text[at], white_space) && !is_among(text[at], ",:-")) {
      if (digit_value(text[at]) == 16) break;
      pair = (pair << 4U | digit_value(text[at])) & 0xFFU;
      if (++digits % 2 == 0) bytes += static_cast<char>(pair);
    }
  }
  return bytes;
}

std::string bytes_of_latin1(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // U+0080 to U+00BF are C2 and then the byte itself. U+00C0 to U+00FF are C3 and then the byte
    // less 0x40.
    const bool is_pair = is_among(text[at], "\xC2\xC3") && at + 1 != text.size();
    if (!is_pair && byte_of(text[at]) >= 0x80) break;
    const int high_bit = text[at] == '\xC3' ? 0x40 : 0;
    at += is_pair ? 1 : 0;
    bytes += static_cast<char>(text[at] | high_bit);
  }
  return bytes;
}

bool alternates_with_zeros(std::string_view bytes) {
  std::size_t zeros[2] = {};
  for (std::size_t at = 0; at != bytes.size(); ++at) zeros[at % 2] += bytes[at] == '\0' ? 1U : 0U;
  const std::size_t units = bytes.size() / 2;
  return units >= 4 && std::max(zeros[0], zeros[1]) > units * 3 / 4 &&
         std::min(zeros[0], zeros[1]) < units / 2;
}

bool is_hex_dump(std::string_view text) {
  const std::size_t zeros = text.find_first_not_of('0');
  return zeros >= 6 && zeros <= 8 && is_among(text[zeros], ": ") &&
         !bytes_of_hex(text.substr(zeros, 8)).empty();
}

bool starts_as_text(std::string_view text) {
  // Binary messages have control characters in nearly every field, so a page is plenty.
  constexpr std::size_t bytes_to_check = 4096;
  const std::string_view start = text.substr(0, bytes_to_check);
  return std::none_of(start.begin(), start.end(), [](char c) {
    return byte_of(c) < ' ' && !is_among(c, white_space);
  });
}

}  // namespace profwire::detail::diagnose
