// Helpers with which tests read a log, damage it, and add the prefixes of real terminals.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/strings.hpp"
#include "tool/read/load.hpp"

namespace profwire::test {

// "CONV:0=400/2 ADD:1=7/1 [WHILE:2] ...": each op's time and calls in all runs, after its section's
// name. Initialization is left out.
inline std::string summary_of(const tool::Profile& profile) {
  std::string text;
  for (const tool::Section& section : profile.sections) {
    if (section.is_initialization()) continue;
    if (section.role != tool::Role::run) text += " [" + std::string(section.name) + "]";
    const auto in_all = [&](double mean) {
      return std::to_string(std::llround(mean * profile.runs_of(section)));
    };
    for (const tool::Row& row : section.rows) {
      text += " " + std::string(row.name) + "=" + in_all(row.figures[tool::Metric::time]) + "/" +
              in_all(row.calls.value_or(0));
    }
  }
  return text.erase(0, 1);
}

inline tool::InputOptions with_dump(std::size_t number) {
  tool::InputOptions options;
  options.dump = number;
  return options;
}

inline tool::InputOptions with_tick_hz(std::uint32_t rate) {
  tool::InputOptions options;
  options.tick_hz = rate;
  return options;
}

struct ReadLog {
  explicit ReadLog(std::string_view text, const tool::InputOptions& options = {},
                   tool::Models models = {}) {
    *input.models = std::move(models);
    input.size = text.size();
    tool::LoadContext context{options, input, text, {}};
    result = tool::load_log(context);
  }

  bool ok() const { return result.ok(); }
  // Pre: ok().
  const tool::Profile& profile() const { return input.first_shown(); }
  // "2 runs: CONV:0=400/2", or the error.
  std::string outcome() const {
    return ok() ? std::to_string(profile().runs) + " runs: " + summary_of(profile()) : result.error;
  }

  static std::string joined(const std::vector<std::string>& lines) {
    std::string all;
    for (const std::string& line : lines) all += (all.empty() ? "" : "\n") + line;
    return all;
  }
  std::string notes() const { return joined(result.notes); }
  std::string warnings() const {
    std::vector<std::string> all = result.doubts;
    all.insert(all.end(), result.warnings.begin(), result.warnings.end());
    return joined(all);
  }
  std::string remarks() const { return warnings() + notes(); }

  bool fails_with(std::string_view part) const { return tool::contains(result.error, part); }
  bool notes_that(std::string_view part) const { return tool::contains(notes(), part); }
  bool warns_that(std::string_view part) const { return tool::contains(warnings(), part); }

  // Whether a gate would refuse it.
  bool is_broken() const { return !ok() || !result.doubts.empty(); }

  tool::Input input;
  tool::LoadResult result;
};

inline std::vector<std::string> lines_with_ends(std::string_view text) {
  std::vector<std::string> lines(1);
  for (const char c : text) {
    lines.back() += c;
    if (c == '\n') lines.emplace_back();
  }
  lines.pop_back();
  return lines;
}

// The text with `line` in place of its line `index`, counted from 0.
inline std::string with_line(const std::string& text, std::size_t index, const std::string& line) {
  std::string changed;
  std::size_t at = 0;
  for (const std::string& old : lines_with_ends(text)) changed += at++ == index ? line : old;
  return changed;
}

// Returns the text as each of several real terminals and loggers would have saved it. Pre: its
// lines end in CR LF.
inline std::vector<std::string> captures_of(std::string_view text) {
  using namespace std::string_literals;
  const std::pair<std::string, std::string> styles[] = {
      {"", "\n"},
      {"", "\r"},
      {"", "\r\r\n"},
      {"", "\n\r"},
      {"", "\n\n"},
      {"", "  \r\n"},
      {"12:03:44.120 -> ", "\r\n"},
      {"[00:00:01.250,000] <inf> main: ", "\r\n"},
      {"2024-05-01 12:03:44,120 INFO ", "\n"},
      {"[12:03:44]", "\n"},
      {"0000001f ", "\n"},
      {"05-01 12:03:44.120  4321  4321 I tflite  : ", "\n"},
      {"I/tflite  ( 4321): ", "\r\n"},
      {"2024-05-01T12:03:44.1200000Z ", "\n"},
      {"\x1b[0;32mI (318) app: ", "\x1b[0m\r\n"},
      {"\x1b]0;COM3\a\x1b[2K", "\x1b(B\x1b[m\n"},
      {"\0\xff\xfe"s, "\0\r\n"s},
  };
  std::vector<std::string> captures;
  for (const auto& [before, after] : styles) {
    std::string& capture = captures.emplace_back(
        "\0\xf8"
        "boot: user@pw1 ~ $"s +
        after);
    for (const std::string& line : lines_with_ends(text)) {
      capture.append(before).append(line, 0, line.size() - 2).append(after);
    }
  }
  return captures;
}

}  // namespace profwire::test
