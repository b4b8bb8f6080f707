// Finds the messages that benchmark_model logs in text format.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool::benchmark {
namespace {

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text.remove_suffix(longest_suffix(text, [](char c) { return c == ' ' || is_control(c); }).size());
  return text;
}

// Returns the position of the first `opening` in the line if it starts a word, or else npos.
std::size_t find_opening(std::string_view line, std::string_view opening) {
  const std::size_t at = line.find(opening);
  return at == line.npos || (at != 0 && detail::is_word_character(line[at - 1])) ? line.npos : at;
}

// Whether the line is `name: value`, `name {`, `}`, or a whole `name { ... }`.
bool is_an_item(std::string_view line) {
  const std::size_t name_end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (name_end == 0 || name_end == line.npos) return line == "}";
  line.remove_prefix(name_end);
  if (take_prefix(line, " {")) return line.empty() || ends_with(line, "}");
  if (!take_prefix(line, ": ")) return false;
  if (take_prefix(line, "\"")) return ends_with(line, "\"");
  return line.find_first_not_of("0123456789.e+-infa") == line.npos;
}

class MessageFinder {
 public:
  std::vector<PrintedReport> find(std::string_view text) && {
    // Without such a sign, it may be a file in text format with a mistake in it, which the text
    // parser should report.
    is_console_ = contains(text, "INFO:") || contains(text, "goo.gle/") ||
                  contains(text, "Inference timings");
    for (Lines lines(text); lines.next();) {
      number_ = lines.number();
      if (!read_opening(lines.text()) && is_open_) read_line(lines.text());
    }
    end_message();
    if (!is_console_) messages_.clear();
    return std::move(messages_);
  }

 private:
  Doubts& faults() { return messages_.back().message_faults; }
  void end_message() {
    if (messages_.empty() || has_runs_) return;
    faults().emplace_back("the message is cut off before its runtime_profile");
  }

  bool read_opening(std::string_view line) {
    const std::size_t init_at = find_opening(line, "init_profile {");
    const std::size_t runs_at = find_opening(line, "runtime_profile {");
    const std::size_t start = std::min(init_at, runs_at);
    if (start == line.npos || !is_an_item(without_blanks(line.substr(start)))) return false;
    prefix_ = PrefixPattern(line.substr(0, start));
    has_prefix_ = false;
    is_console_ = is_console_ || !prefix_.is_empty();
    if (messages_.empty() || init_at != line.npos || has_runs_) {
      end_message();
      messages_.push_back({{number_, number_}});
    }
    has_runs_ = runs_at != line.npos;
    is_open_ = true;
    depth_ = 0;
    append(without_blanks(line.substr(start)));
    return true;
  }

  void read_line(std::string_view line) {
    // The message's first line may have more in front of it than the others, such as `INFO:`. So
    // the prefix is learned from the second, which opens a subgraph.
    if (const std::size_t at = find_opening(line, "subgraph_profiles {");
        !has_prefix_ && at != line.npos) {
      prefix_ = PrefixPattern(line.substr(0, at));
      has_prefix_ = true;
    }
    // Other programs write to logcat too, each with its own prefix.
    const std::optional<std::string_view> rest = prefix_.strip(line);
    line = without_blanks(rest.value_or(line));
    const bool has_a_brace = ends_with(line, "{") || ends_with(line, "}");
    const bool is_ours = (has_prefix_ ? rest.has_value() : is_an_item(line)) || has_a_brace ||
                         contains(line, " sum: ");
    if (!is_ours || line.empty()) return;
    // A lost brace makes the message seem to end early. The text parser finds that out, since it
    // is given every line up to the first that cannot be part of a message.
    if (depth_ == 0) is_open_ = has_a_brace && is_an_item(line);
    if (!is_open_) return;
    if (is_an_item(line)) return append(line);
    if (is_one_of(take_until(line, ':'), "VERBOSE INFO WARN WARNING ERROR")) return;
    faults().push_back(log_line(number_) + " is damaged, or other output within the message");
  }

  void append(std::string_view line) {
    PrintedReport& report = messages_.back();
    report.message.append(number_ - report.span.last, '\n').append(line) += ' ';
    report.span.last = number_;
    // benchmark_model prints all nine statistics, though other programs set only some.
    constexpr std::size_t all_statistics = 9;
    const std::string_view name = line.substr(0, line.find(':'));
    if (is_one_of(name, "first last avg stddev variance min max sum count")) ++statistics_;
    has_variances_ |= name == "variance";
    if (ends_with(line, "{")) ++depth_;
    if (line != "}") return;
    if (depth_ != 0) --depth_;
    if (has_variances_ && statistics_ != 0 && statistics_ != all_statistics) {
      faults().push_back("lines of the message are lost before " + log_line(number_));
    }
    statistics_ = 0;
  }

  std::vector<PrintedReport> messages_;
  std::size_t number_ = 0;
  bool is_console_ = false;
  bool is_open_ = false;
  bool has_runs_ = false;
  PrefixPattern prefix_;
  bool has_prefix_ = false;  // if false, prefix_ is still that of the message's first line
  std::size_t depth_ = 0;
  std::size_t statistics_ = 0;  // how many have come since the last `}`
  bool has_variances_ = false;
};

}  // namespace

std::vector<PrintedReport> find_logged_messages(std::string_view text) {
  return MessageFinder().find(text);
}

}  // namespace profwire::tool::benchmark
