// What loggers, terminals and line noise put before a line's own text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace profwire::tool::logs {

// In any script.
bool has_a_letter(std::string_view text);

// For a line with no header to learn its prefix from: without timestamps, levels, labels such as
// `main:` or `[app]`, and bytes that are no text. The last word always stays.
std::string_view without_prefix(std::string_view text);

// Whether without_prefix() would take all of `text` from before a word.
bool is_only_prefix(std::string_view text);

// The prefix of a block's first line, which its other lines repeat with other numbers in it.
class PrefixPattern {
 public:
  PrefixPattern() = default;
  explicit PrefixPattern(std::string_view prefix);

  bool is_empty() const { return pattern_.empty(); }

  // What follows the prefix, or nothing if the line starts otherwise.
  std::optional<std::string_view> strip(std::string_view line) const;

 private:
  std::string pattern_;  // with no blanks, and with one 0 for each number
};

}  // namespace profwire::tool::logs
