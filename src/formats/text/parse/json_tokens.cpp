#include "formats/text/parse/json_tokens.hpp"

#include <string>

#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {
namespace {

// Reads the escape at in.at, and appends its value to in.scratch.
bool read_json_escape(TextCursor& in, const char* quote) {
  const char* const backslash = in.at++;
  if (!in.take('u')) {
    const std::size_t found = std::string_view("bfnrt\\/\"").find(in.peek());
    if (found == std::string_view::npos) return in.fail_escape(quote, backslash);
    in.scratch += "\b\f\n\r\t\\/\""[found];
    ++in.at;
    return true;
  }
  std::uint32_t unit = 0;
  if (!in.take_digits(16, 4, 4, unit)) return in.fail_escape(quote, backslash);
  const std::uint32_t code_point = in.take_surrogate_pair(unit);
  if (!is_surrogate(code_point)) {
    append_utf8(in.scratch, code_point);
    return true;
  }
  const std::string escape(between(backslash, in.at));
  // If the input ends within the second half of the pair, report truncation instead.
  if (in.take('\\') && in.take('u')) in.take_digits(16, 0, 3, unit);
  if (in.at_end()) return in.fail_unclosed_string(quote);
  return in.fail(StatusCode::invalid_utf8, backslash, escape + " is half of a surrogate pair");
}

// Records why a string cannot go on. in.at is at a byte that no string may hold, or at the end.
bool fail_in_json_string(TextCursor& in, const char* quote) {
  if (in.at_end() || *in.at == '\n' || *in.at == '\r') return in.fail_unclosed_string(quote);
  if (byte_of(*in.at) < ' ') {
    const std::string shown = quoted_excerpt({in.at, 1});
    return in.fail(StatusCode::malformed, in.at, "control character " + shown + " needs an escape");
  }
  // A character that is incomplete only because the input ends is reported as truncation.
  const char* const lead = in.at++;
  while (in.at - lead < 3 && is_continuation(in.peek())) ++in.at;
  if (in.at_end()) return in.fail_unclosed_string(quote);
  return in.fail(StatusCode::invalid_utf8,
                 lead,
                 "string is not valid UTF-8; was the file saved in another encoding?");
}

bool skip_json_scalar(TextCursor& in) {
  std::string_view text;
  if (in.peek() == '"') return read_json_string(in, text);
  return take_json_number(in) || take_json_word(in, "true") || take_json_word(in, "false") ||
         take_json_word(in, "null") || in.fail_expected("a value");
}

// Whether the innermost open bracket counts towards the limit on depth. An object does. An array is
// a repeated field, which is no level, so it counts only when it is directly inside another array.
bool innermost_is_level(const std::string& closers) {
  return closers.back() == '}' || (closers.size() > 1 && closers[closers.size() - 2] == ']');
}

}  // namespace

bool take_json_word(TextCursor& in, std::string_view word) {
  const char* const start = in.at;
  if (in.take_word() != word) {
    in.at = start;
    return false;
  }
  skip_json_space(in);
  return true;
}

bool read_json_string(TextCursor& in, std::string_view& text) {
  const char* const quote = in.at++;
  const char* uncopied = in.at;
  in.scratch.clear();
  for (in.at = find_special(in.at, in.end, '"'); in.peek() != '"';
       in.at = find_special(in.at, in.end, '"')) {
    if (in.peek() == '\\') {
      in.scratch += between(uncopied, in.at);
      if (!read_json_escape(in, quote)) return false;
      uncopied = in.at;
    } else {
      const std::size_t size = in.at_end() ? 0 : character_size(in.at, in.end);
      if (size < 2) return fail_in_json_string(in, quote);
      in.at += size;
    }
  }
  text = between(uncopied, in.at);
  if (!in.scratch.empty()) text = in.scratch += text;
  return take_json_symbol(in, '"');
}

bool read_json_name(TextCursor& in, std::string_view& name) {
  if (in.peek() != '"') return in.fail_expected("a name in double quotes");
  return read_json_string(in, name) && (take_json_symbol(in, ':') || in.fail_expected("\":\""));
}

bool skip_json_value(MessageBuilder& builder) {
  TextCursor& in = builder.in;
  std::string closers;  // of the objects and arrays that are open
  std::size_t levels = 0;
  for (std::string_view name;;) {
    const char* const start = in.at;
    const bool opens = take_json_symbol(in, '{') || take_json_symbol(in, '[');
    if (opens) {
      closers += *start == '{' ? '}' : ']';
      if (innermost_is_level(closers) && !builder.check_depth(++levels, start)) return false;
    } else if (!skip_json_scalar(in)) {
      return false;
    }
    bool needs_comma = !opens;
    while (!closers.empty() && take_json_symbol(in, closers.back())) {
      if (innermost_is_level(closers)) --levels;
      closers.pop_back();
      needs_comma = true;
    }
    if (closers.empty()) return true;
    const bool in_object = closers.back() == '}';
    if (needs_comma && !take_json_symbol(in, ',')) {
      return in.fail_expected(in_object ? R"("," or "}")" : R"("," or "]")");
    }
    if (in_object && !read_json_name(in, name)) return false;
  }
}

}  // namespace profwire::detail::textual
