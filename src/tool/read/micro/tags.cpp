// Finds an event's tag behind what loggers, terminals and line noise put before it, where no header
// shows the prefix.
//
//   [00:00:01.250,000] <inf> main: CONV_2D took 1234 ticks (1 ms).
//   05-01 12:03:44.120  4321  4321 I tflite  : 0,CONV_2D,1234
#include <algorithm>

#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "formats/common/unicode.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

using detail::is_digit;

// True for words such as 1234, (318), 0.250 and 2024-05-01T12:03:44Z.
bool is_number_or_time(std::string_view word) {
  return has_any(word, is_digit) &&
         word.find_first_not_of("0123456789:.,-/+()TZ") == std::string_view::npos;
}

// True for 0x1f and 0000001f. Without the 0x it takes six characters and a digit, so that words
// such as ADD do not match.
bool is_hexadecimal(std::string_view word) {
  constexpr std::size_t fewest_digits = 6;
  const bool is_marked = take_prefix(word, "0x");
  return (is_marked || (word.size() >= fewest_digits && has_any(word, is_digit))) &&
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

// Removes a prefix that has no space after it, as in `[12:03:44]CONV_2D`, `INFO:root:CONV_2D`,
// `12.5,CONV_2D` or `....CONV_2D`. The two escaped marks are a byte order mark and U+FFFD.
std::string_view after_attached_marks(std::string_view text) {
  const auto cut_after = [&text](std::string_view mark) {
    const std::size_t at = text.rfind(mark);
    const std::string_view rest = at == std::string_view::npos ? "" : text.substr(at + mark.size());
    if (has_a_letter(rest)) text = rest;
  };
  for (const char* mark : {"]", ">", "|", "\"", "...", "\uFEFF", "\uFFFD"}) cut_after(mark);
  if (!contains(text, "::")) cut_after(":");
  const std::size_t end = text.find_first_of(",;");
  const bool has_a_time = end != std::string_view::npos && is_number_or_time(text.substr(0, end));
  return has_a_time ? text.substr(end + 1) : text;
}

// The last word is always kept.
std::string_view without_prefix(std::string_view text) {
  text = after_noise(trimmed(text));
  for (std::string_view rest = text; contains(rest, " ");) {
    const std::string_view word = take_until(rest, ' ');
    if (!word.empty() && ends_a_prefix(word)) text = rest;
  }
  text = after_attached_marks(text);
  for (std::string_view rest = text; contains(rest, " "); text = rest) {
    const std::string_view word = take_until(rest, ' ');
    if (!word.empty() && !continues_a_prefix(word)) break;
  }
  return trimmed(text);
}

}  // namespace

bool has_a_letter(std::string_view text) {
  return has_any(text, [](char c) { return detail::is_letter(c) || detail::byte_of(c) >= 0x80; });
}

bool is_only_prefix(std::string_view text) {
  return without_prefix(std::string(text) + " word") == "word";
}

std::string_view Tags::after_prefix(std::string_view text) const {
  if (const std::string_view word = last_word(trimmed(text)); is_op(word)) return word;
  const std::string_view tag = without_prefix(text);
  if (is_op(tag)) return tag;
  // A reset leaves such bytes at the start of a line. Any others may be letters of Latin-1.
  text.remove_prefix(std::min(text.find_first_not_of({"\0\xFE\xFF", 3}), text.size()));
  return is_valid_utf8(text) && has_a_letter(tag) ? tag : "";
}

void Tags::name(Event& event, std::string_view tag) {
  event.tag = *texts_.emplace(tag).first;
  event.is_op = is_op(tag);
}

bool names_invoke(std::string_view tag) {
  take_suffix(tag, "()");
  return !contains(tag, " ") &&
         is_one_of(longest_suffix(tag, detail::is_word_character), "Invoke invoke INVOKE");
}

}  // namespace profwire::tool::micro
