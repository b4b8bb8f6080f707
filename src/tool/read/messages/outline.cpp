#include "tool/read/messages/messages.hpp"

#include <algorithm>

#include "formats/common/characters.hpp"
#include "formats/common/lines.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/quantity.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

std::string_view from_offset(std::string_view text, std::size_t offset) {
  return text.substr(std::min(offset, text.size()));
}

std::string_view skip_blanks_and_comments(std::string_view text, char line_end) {
  for (;;) {
    text = from_offset(text, text.find_first_not_of(blanks));
    if (!starts_with(text, "#")) return text;
    text = from_offset(text, text.find(line_end));
  }
}

// Calls visit(offset, depth) just after each bracket that is in no string or comment.
template <class Visitor>
void for_each_bracket(std::string_view text, Form form, Visitor visit) {
  const bool is_text = form == Form::text;
  const char line_end = detail::line_end_of(text);
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ') continue;
    if (c == '"' || (is_text && c == '\'')) {
      for (++at; at < text.size() && text[at] != c; ++at) at += text[at] == '\\' ? 1U : 0U;
    } else if (is_text && c == '#') {
      at = std::min(text.find(line_end, at), text.size());
    } else if (c == '{' || c == '[' || c == '<') {
      visit(at + 1, ++depth);
    } else if ((c == '}' || c == ']' || c == '>') && depth != 0) {
      visit(at + 1, --depth);
    }
  }
}

}  // namespace

std::string_view without_debug_marker(std::string_view text) {
  std::string_view rest = from_offset(text, text.find_first_not_of(blanks));
  return take_prefix(rest, "goo.gle/") ? from_offset(rest, rest.find_first_of(blanks)) : text;
}

std::optional<Form> form_by_first_tokens(std::string_view text) {
  const char line_end = detail::line_end_of(text);
  const auto skip = [&](std::string_view rest) { return skip_blanks_and_comments(rest, line_end); };
  text = skip(text);
  if (starts_with(starts_with(text, "[") ? skip(text.substr(1)) : text, "{")) return Form::json;
  const std::size_t name_size = longest_prefix(text, detail::is_word_character).size();
  if (name_size == 0 || detail::is_digit(text[0])) return {};
  const std::string_view after = skip(from_offset(text, name_size));
  return after.find_first_of(":{<") == 0 ? std::optional(Form::text) : std::nullopt;
}

bool is_blank(std::string_view text) {
  return skip_blanks_and_comments(text, detail::line_end_of(text)).empty();
}

std::size_t bracket_depth(std::string_view text, Form form) {
  std::size_t deepest = 0;
  for_each_bracket(text, form, [&](std::size_t /*after*/, std::size_t depth) {
    deepest = std::max(deepest, depth);
  });
  return deepest;
}

std::vector<std::string_view> split_messages(std::string_view text, Form form) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  const auto split_at = [&](std::size_t next) {
    pieces.push_back(text.substr(start, next - start));
    start = next;
  };
  if (form == Form::text) {
    const char line_end = detail::line_end_of(text);
    bool is_first = true;
    for (std::size_t at = 0; (at = text.find(message_heading, at)) < text.size(); ++at) {
      if (at != 0 && text[at - 1] != line_end) continue;
      const std::string_view rest = text.substr(at + message_heading.size());
      if (!parse_count(rest.substr(0, rest.find_first_of("\r\n")))) continue;
      if (!is_first || !is_blank(text.substr(0, at))) split_at(at);
      is_first = false;
    }
  } else {
    for_each_bracket(text, form, [&](std::size_t after, std::size_t depth) {
      if (depth == 0 && text.find_first_not_of(blanks, after) < text.size()) split_at(after);
    });
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

}  // namespace profwire::tool
