// Removes a line's prefix, which is what loggers, terminals and line noise put before its text:
//
//   [00:00:01.250,000] <inf> main: CONV_2D took 1234 ticks (1 ms).
//   05-01 12:03:44.120  4321  4321 I tflite  : 0,CONV_2D,1234
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace profwire::tool {

// Any byte outside ASCII counts as a letter, so that text may be in any script.
bool has_a_letter(std::string_view text);

// Guesses the prefix of a line that has no header to learn it from. It removes timestamps, log
// levels, labels such as `main:` or `[app]`, and bytes that are not text. The last word is kept.
std::string_view without_prefix(std::string_view text);

// Whether without_prefix() would remove all of `text` if a word followed it.
bool is_only_prefix(std::string_view text);

// A prefix that is learned from one line, such as a table's header. It matches the prefixes of
// other lines that differ only in their numbers and blanks: `I (318) app:` matches `I (1020) app:`.
class PrefixPattern {
 public:
  PrefixPattern() = default;
  explicit PrefixPattern(std::string_view prefix);

  bool is_empty() const { return pattern_.empty(); }

  // Returns what follows the prefix, or nothing if the line does not start with it.
  std::optional<std::string_view> strip(std::string_view line) const;

 private:
  std::string pattern_;  // without blanks, and with a 0 for each number: `I(0)app:`
};

}  // namespace profwire::tool
