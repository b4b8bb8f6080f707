// Finds the messages that benchmark_model logs in text format.
#include <algorithm>
#include <optional>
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

// Removes a number or a string from the front of `text`.
bool take_value(std::string_view& text) {
  if (!starts_with(text, "\"")) {
    const std::size_t size = std::min(text.find_first_not_of("0123456789.e+-infa"), text.size());
    text.remove_prefix(size);
    return size != 0;
  }
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    if (text[at] != '"') continue;
    text.remove_prefix(at + 1);
    return true;
  }
  return false;
}

// One piece of text format: `name {`, `name: value`, or `}`, which has an empty name.
struct TextItem {
  std::string_view name;
  bool opens = false;
};

// Returns no items if the line holds anything else. libprotobuf prints either one item on each
// line, or all on one line.
std::vector<TextItem> items_of(std::string_view line) {
  std::vector<TextItem> items;
  while (!(line = without_blanks(line)).empty()) {
    TextItem& item = items.emplace_back();
    if (take_prefix(line, "}")) continue;
    item.name = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    line = without_blanks(line.substr(item.name.size()));
    const bool has_colon = take_prefix(line, ":");
    line = without_blanks(line);
    item.opens = take_prefix(line, "{");
    if (item.name.empty() || !(item.opens || (has_colon && take_value(line)))) return {};
  }
  return items;
}

class MessageFinder {
 public:
  std::vector<LoggedMessage> find(std::string_view text) && {
    // Without such a sign, it may be a file in text format with a mistake in it, which the text
    // parser should report.
    is_console_ = contains(text, "INFO:") || contains(text, "goo.gle/") ||
                  contains(text, "Inference timings");
    for (Lines lines(text); lines.next();) {
      number_ = lines.number();
      if (!read_opening(lines.text()) && is_open_) read_line(lines.text());
    }
    if (!is_console_) messages_.clear();
    return std::move(messages_);
  }

 private:
  bool read_opening(std::string_view line) {
    const std::size_t init_at = find_opening(line, "init_profile {");
    const std::size_t runs_at = find_opening(line, "runtime_profile {");
    const std::size_t start = std::min(init_at, runs_at);
    if (start == line.npos || items_of(line.substr(start)).empty()) return false;
    prefix_ = PrefixPattern(line.substr(0, start));
    has_prefix_ = false;
    is_console_ = is_console_ || !prefix_.is_empty();
    if (messages_.empty() || init_at != line.npos || messages_.back().has_runs) {
      messages_.push_back({{number_, number_}, {}, false, {}});
    }
    messages_.back().has_runs = runs_at != line.npos;
    is_open_ = true;
    depth_ = 0;
    append(line.substr(start));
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
    const std::vector<TextItem> items = items_of(line);
    const bool is_ours = (rest && has_prefix_) || (!has_prefix_ && !items.empty()) ||
                         ends_with(line, "{") || ends_with(line, "}") || contains(line, " sum: ");
    if (!is_ours || line.empty()) return;
    // A lost brace makes the message seem to end early. The text parser finds that out, since it
    // is given every line up to the first that cannot be part of a message.
    if (depth_ == 0) is_open_ = !items.empty() && (items[0].opens || items[0].name.empty());
    if (!is_open_) return;
    if (!items.empty()) return append(line);
    if (!is_one_of(line.substr(0, line.find(':')), "VERBOSE INFO WARN WARNING ERROR")) {
      messages_.back().faults.push_back(log_line(number_) +
                                        " is damaged, or other output within the message");
    }
  }

  void append(std::string_view line) {
    LoggedMessage& message = messages_.back();
    message.text.append(number_ - message.span.last, '\n').append(without_blanks(line)) += ' ';
    message.span.last = number_;
    for (const TextItem& item : items_of(line)) {
      // benchmark_model prints all nine statistics, though other programs set only some.
      constexpr std::size_t all_statistics = 9;
      if (is_one_of(item.name, "first last avg stddev variance min max sum count")) ++statistics_;
      has_variances_ = has_variances_ || item.name == "variance";
      if (item.opens) ++depth_;
      if (!item.name.empty()) continue;
      if (depth_ != 0) --depth_;
      if (has_variances_ && statistics_ != 0 && statistics_ != all_statistics) {
        message.faults.push_back("lines of the message are lost before " + log_line(number_));
      }
      statistics_ = 0;
    }
  }

  std::vector<LoggedMessage> messages_;
  std::size_t number_ = 0;
  bool is_console_ = false;
  bool is_open_ = false;
  PrefixPattern prefix_;
  bool has_prefix_ = false;  // if false, prefix_ is still that of the message's first line
  std::size_t depth_ = 0;
  std::size_t statistics_ = 0;  // how many have come since the last `}`
  bool has_variances_ = false;
};

}  // namespace

std::vector<LoggedMessage> find_logged_messages(std::string_view text) {
  return MessageFinder().find(text);
}

}  // namespace profwire::tool::benchmark
