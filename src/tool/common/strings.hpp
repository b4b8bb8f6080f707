// Small helpers for testing strings, and for parsing a string_view by removing pieces from it.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace profwire::tool {

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Changes only ASCII letters.
inline std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

// Whether `word` is in the space-separated list `words`, as "us" is in "ns us ms".
inline bool is_one_of(std::string_view word, std::string_view words) {
  if (word.empty() || contains(word, " ")) return false;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

// Returns the longest prefix whose characters all satisfy `holds`.
template <class Predicate>
std::string_view longest_prefix(std::string_view text, Predicate holds) {
  const auto end = std::find_if_not(text.begin(), text.end(), holds);
  return text.substr(0, static_cast<std::size_t>(end - text.begin()));
}

// Returns the longest suffix whose characters all satisfy `holds`.
template <class Predicate>
std::string_view longest_suffix(std::string_view text, Predicate holds) {
  const auto last = std::find_if_not(text.rbegin(), text.rend(), holds);
  return text.substr(static_cast<std::size_t>(text.rend() - last));
}

// The functions below remove what they read from `text`, and leave it unchanged if they fail.

inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!ends_with(text, suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

template <class Predicate>
std::string_view take_while(std::string_view& text, Predicate holds) {
  const std::string_view piece = longest_prefix(text, holds);
  text.remove_prefix(piece.size());
  return piece;
}

// Removes everything up to and including the first `mark`.
inline bool take_through(std::string_view& text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return false;
  text.remove_prefix(at + mark.size());
  return true;
}

inline std::optional<std::uint64_t> take_decimal(std::string_view& text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

// Returns the text before the first separator, and removes it with the separator. If there is no
// separator, it takes all of the text.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

}  // namespace profwire::tool
