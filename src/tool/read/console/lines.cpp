#include "tool/read/console/lines.hpp"

#include <cstdint>

#include "tool/common/strings.hpp"

namespace profwire::tool {

bool Lines::next() {
  if (rest_.empty()) return false;
  if (number_ended_) ++number_;
  number_ended_ = has_ending_ = false;
  text_.clear();
  while (!rest_.empty()) {
    const std::string_view plain = longest_prefix(rest_, [](char c) {
      return c != '\n' && c != '\r' && c != '\x1B' && c != '\xC2';
    });
    text_ += plain;
    rest_.remove_prefix(plain.size());
    if (rest_.empty()) break;
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == '\x1B') {
      skip_escape_sequence();
    } else if (c == ending_) {
      number_ended_ = has_ending_ = true;
      break;
    } else if (c == '\r') {
      while (take_prefix(rest_, "\r")) continue;
      has_ending_ = true;
      number_ended_ = take_prefix(rest_, "\n");
      break;
    } else if (c == '\xC2' && take_prefix(rest_, "\xA0")) {
      text_ += ' ';  // a no-break space, from a log that went through a web page or a chat
    } else {
      text_ += c;
    }
  }
  return true;
}

// Skips what follows an ESC, as ECMA-48 defines it. It never skips a line end, so a stray ESC
// damages one line at most.
void Lines::skip_escape_sequence() {
  const auto skip_between = [this](char low, char high, std::size_t most) {
    for (; most != 0 && !rest_.empty() && rest_.front() >= low && rest_.front() <= high; --most) {
      rest_.remove_prefix(1);
    }
  };
  if (take_prefix(rest_, "[")) {  // a colour, or a move of the cursor
    skip_between(' ', '?', SIZE_MAX);
    skip_between('@', '~', 1);
  } else if (take_prefix(rest_, "]")) {  // a window title, up to BEL or the next ESC
    while (!rest_.empty() && !is_control(rest_.front())) rest_.remove_prefix(1);
    take_prefix(rest_, "\a");
  } else if (take_prefix(rest_, "(")) {  // a character set, as in tput's reset
    skip_between('0', '~', 1);
  } else {
    take_prefix(rest_, "\\");
  }
}

std::string_view trimmed(std::string_view text) {
  const auto is_padding = [](char c) { return c == ' ' || c == '"' || is_control(c); };
  text.remove_suffix(longest_suffix(text, is_padding).size());
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view last_word(std::string_view text) {
  return longest_suffix(text, [](char c) { return c != ' '; });
}

std::string log_lines(std::size_t first, std::size_t last) {
  if (first == last) return log_line(first);
  return "log lines " + std::to_string(first) + " to " + std::to_string(last);
}

std::string list_in_words(const std::vector<std::string>& items) {
  std::string words;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most_listed_items) return words + " and more";
    words += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  }
  return words;
}

}  // namespace profwire::tool
