#include "tool/logs/micro_lines.hpp"

#include <algorithm>

#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {
namespace {

using detail::is_digit;
using detail::is_letter;

constexpr std::size_t nowhere = std::string_view::npos;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

template <class Predicate>
std::string_view longest_suffix(std::string_view text, Predicate holds) {
  const auto last = std::find_if_not(text.rbegin(), text.rend(), holds);
  return text.substr(static_cast<std::size_t>(text.rend() - last));
}

// Some builds print ticks above 2^31 as negative numbers.
std::optional<std::uint32_t> take_ticks(std::string_view& text) {
  const bool negative = take_prefix(text, "-");
  const auto value = take_decimal(text);
  if (!value || *value > (negative ? 0x80000000U : UINT32_MAX)) return std::nullopt;
  return static_cast<std::uint32_t>(negative ? 0 - *value : *value);
}

// Removes the last column from `line`, if that holds ticks.
std::optional<std::uint32_t> take_last_ticks(std::string_view& line, char separator) {
  line = trimmed(line);
  while (!line.empty() && line.back() == separator) line.remove_suffix(1);  // empty columns
  const std::size_t at = line.rfind(separator);
  if (at == nowhere) return std::nullopt;
  std::string_view column = trimmed(line.substr(at + 1));
  line = line.substr(0, at);
  const auto ticks = take_ticks(column);
  return column.empty() ? ticks : std::nullopt;
}

// `feature extraction` or `layer 2`, but not `INFO CONV_2D` or `I 1234 CONV_2D`.
bool is_plain_phrase(std::string_view text) {
  for (const std::string_view level : {"INFO ", "DEBUG ", "I ", "D "}) {
    if (take_prefix(text, level)) return false;
  }
  text.remove_suffix(longest_suffix(text, is_digit).size());
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return is_letter(c) || c == ' ' || c == '_';
  });
}

// The tag that ends `lead`, without what the logger or the line's noise put before it.
std::string_view tag_ending(std::string_view lead) {
  lead = trimmed(lead);
  if (is_plain_phrase(lead)) return lead;
  std::string_view tag = longest_suffix(lead, [](char c) { return c != ' ' && !is_control(c); });
  const auto cut_after = [&tag](std::string_view mark) {
    const std::size_t at = tag.rfind(mark);
    if (at == nowhere) return;
    const std::string_view rest = tag.substr(at + mark.size());
    if (std::any_of(rest.begin(), rest.end(), is_letter)) tag = rest;
  };
  for (const char* mark : {"]", ">", "|", "\"", "...", "\xEF\xBB\xBF", "\xEF\xBF\xBD"}) {
    cut_after(mark);
  }
  if (!contains(tag, "::")) cut_after(":");
  return is_valid_utf8(tag) ? tag : longest_suffix(tag, is_ascii);
}

// The separator, if the line has these columns, quoted or not.
std::optional<char> separator_between(std::string_view line,
                                      std::initializer_list<std::string_view> columns) {
  const std::size_t start = line.rfind(*columns.begin());
  if (start == nowhere) return std::nullopt;
  line.remove_prefix(start + columns.begin()->size());
  char separator = 0;
  for (const auto* column = columns.begin() + 1; column != columns.end(); ++column) {
    const std::string_view between = line.substr(0, line.find(*column));
    const std::size_t at = between.find_first_of(",;\t");
    if (between.size() == line.size() || between.size() > 5 || at == nowhere) return std::nullopt;
    separator = between[at];
    line.remove_prefix(between.size() + column->size());
  }
  return separator;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_padding = [](char c) { return c == ' ' || c == '"' || is_control(c); };
  text.remove_suffix(longest_suffix(text, is_padding).size());
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  return text;
}

// The full stop matters: TFLite Micro's benchmarks print their totals in the same words without it.
std::optional<Event> take_sentence(std::string_view& line) {
  constexpr std::string_view took = " took ";
  for (std::size_t at = 0; (at = line.find(took, at)) != nowhere; ++at) {
    std::string_view rest = line.substr(at + took.size());
    const auto ticks = take_ticks(rest);
    if (!ticks || !take_prefix(rest, " ticks (") || !take_ticks(rest) ||
        !take_prefix(rest, " ms).")) {
      continue;
    }
    const std::string_view tag = tag_ending(line.substr(0, at));
    if (tag.empty()) return std::nullopt;
    line = rest;
    return Event{std::string(tag), *ticks};
  }
  return std::nullopt;
}

bool resembles_sentence(std::string_view line) {
  return contains(line, " ms).")
             ? contains(line, " took ") || contains(line, " ticks (")
             : contains(line, " took ") && contains(line, " tick") && !contains(line, " ms)");
}

std::optional<char> event_header(std::string_view line) {
  return separator_between(line, {"Event", "Tag", "Ticks"});
}

std::optional<char> tag_header(std::string_view line) {
  return separator_between(line, {"Unique Tag", "Total ticks"});
}

// A timestamp and a tag may both hold the separator, so the expected index settles a doubt.
std::optional<EventRow> event_row(std::string_view line, char separator, std::uint64_t expected) {
  const auto ticks = take_last_ticks(line, separator);
  if (!ticks) return std::nullopt;
  std::optional<EventRow> row;
  std::size_t at = line.size();
  for (int tries = 0; tries < 4 && at != 0 && (at = line.rfind(separator, at - 1)) != nowhere;
       ++tries) {
    std::string_view digits = longest_suffix(trimmed(line.substr(0, at)), is_digit);
    const auto index = take_decimal(digits);
    const std::string_view tag = trimmed(line.substr(at + 1));
    if (!index || std::none_of(tag.begin(), tag.end(), is_letter)) continue;
    if (std::any_of(tag.begin(), tag.end(), is_control) || !is_valid_utf8(tag)) continue;
    if (!row || *index == expected) row = EventRow{*index, {std::string(tag), *ticks}};
    if (*index == expected) break;
  }
  return row;
}

std::optional<Event> tag_row(std::string_view line, char separator) {
  const auto ticks = take_last_ticks(line, separator);
  const std::string_view tag = tag_ending(line);
  if (!ticks || std::none_of(tag.begin(), tag.end(), is_letter)) return std::nullopt;
  return Event{std::string(tag), *ticks};
}

bool is_tag_total(std::string_view line) { return contains(line, "total number of ticks"); }

}  // namespace profwire::tool::logs
