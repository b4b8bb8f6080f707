// Removes what loggers, terminals and line noise put before the text of a line.
#include <algorithm>

#include "formats/common/characters.hpp"
#include "formats/common/unicode.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

using detail::is_digit;

bool is_ascii(char c) { return detail::byte_of(c) < 0x80; }
bool is_space_or_control(char c) { return c == ' ' || is_control(c); }

// True for words such as 1234, (318), 0.250 and 2024-05-01T12:03:44Z.
bool is_number_or_time(std::string_view word) {
  return std::any_of(word.begin(), word.end(), is_digit) &&
         word.find_first_not_of("0123456789:.,-/+()TZ") == std::string_view::npos;
}

// True for 0x1f and 0000001f. Without the 0x it takes six characters and a digit, so that words
// such as ADD do not match.
bool is_hexadecimal(std::string_view word) {
  constexpr std::size_t fewest_digits = 6;
  const bool is_marked = take_prefix(word, "0x");
  return (is_marked ||
          (word.size() >= fewest_digits && std::any_of(word.begin(), word.end(), is_digit))) &&
         word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

// True for words such as `main:`, `[app]` and `12:03:44`. Everything through such a word is prefix,
// whatever comes before it.
bool ends_a_prefix(std::string_view word) {
  return word.find_last_of(":]>|$#") == word.size() - 1 ||
         (contains(word, ":") && is_number_or_time(word));
}

// True for words such as `INFO`, `4321` and `pid=7`. Such a word is prefix only if everything
// before it is.
bool continues_a_prefix(std::string_view word) {
  constexpr std::string_view levels =
      "V D I W E TRACE VERBOSE DEBUG INFO NOTICE WARN WARNING ERROR -";
  return is_one_of(word, levels) || is_number_or_time(word) || is_hexadecimal(word) ||
         contains(word, "=");
}

// Returns what follows the last control character or invalid UTF-8.
std::string_view after_noise(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = detail::character_size(rest.data(), rest.data() + rest.size());
    const bool is_noise = size == 0 || is_control(rest.front());
    rest.remove_prefix(std::max<std::size_t>(size, 1));
    if (is_noise) text = rest;
  }
  return text;
}

std::string_view after_labels(std::string_view text) {
  for (std::string_view rest = text; contains(rest, " ");) {
    const std::string_view word = take_until(rest, ' ');
    if (!word.empty() && ends_a_prefix(word)) text = rest;
  }
  return text;
}

// Removes a prefix that has no space after it, as in `[12:03:44]CONV_2D`, `INFO:root:CONV_2D`,
// `12.5,CONV_2D` or `....CONV_2D`. The two escaped marks are a byte order mark and U+FFFD.
std::string_view after_attached_marks(std::string_view text) {
  const auto cut_after = [&text](std::string_view mark) {
    const std::size_t at = text.rfind(mark);
    if (at == std::string_view::npos) return;
    const std::string_view rest = text.substr(at + mark.size());
    if (has_a_letter(rest)) text = rest;
  };
  for (const char* mark : {"]", ">", "|", "\"", "...", "\xEF\xBB\xBF", "\xEF\xBF\xBD"}) {
    cut_after(mark);
  }
  if (!contains(text, "::")) cut_after(":");
  const std::size_t end = text.find_first_of(",;");
  if (end != std::string_view::npos && is_number_or_time(text.substr(0, end))) {
    text.remove_prefix(end + 1);
  }
  return text;
}

}  // namespace

bool has_a_letter(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) {
    return detail::is_letter(c) || !is_ascii(c);
  });
}

std::string_view without_prefix(std::string_view text) {
  text = after_attached_marks(after_labels(after_noise(trimmed(text))));
  for (std::string_view rest = text; contains(rest, " "); text = rest) {
    const std::string_view word = take_until(rest, ' ');
    if (!word.empty() && !continues_a_prefix(word)) break;
  }
  return trimmed(text);
}

bool is_only_prefix(std::string_view text) {
  return without_prefix(std::string(text) + " word") == "word";
}

PrefixPattern::PrefixPattern(std::string_view prefix) {
  prefix = trimmed(prefix);
  for (std::size_t i = 0; i != prefix.size(); ++i) {
    if (!is_digit(prefix[i])) {
      if (!is_space_or_control(prefix[i])) pattern_ += prefix[i];
    } else if (i == 0 || !is_digit(prefix[i - 1])) {
      pattern_ += '0';
    }
  }
}

std::optional<std::string_view> PrefixPattern::strip(std::string_view line) const {
  for (const char expected : pattern_) {
    while (!line.empty() && is_space_or_control(line.front())) line.remove_prefix(1);
    if (line.empty() || (expected == '0' ? !is_digit(line.front()) : line.front() != expected)) {
      return std::nullopt;
    }
    line.remove_prefix(1);
    while (expected == '0' && !line.empty() && is_digit(line.front())) line.remove_prefix(1);
  }
  const bool splits_a_word = !is_empty() && !line.empty() &&
                             detail::is_word_character(pattern_.back()) &&
                             detail::is_word_character(line.front());
  return splits_a_word ? std::nullopt : std::optional(line);
}

}  // namespace profwire::tool
