#include "tool/logs/benchmark/logged_message.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/benchmark/reports.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/prefix.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view init_opening = "init_profile {";
constexpr std::string_view runtime_opening = "runtime_profile {";
constexpr std::string_view subgraph_opening = "subgraph_profiles {";

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// What stands before `opening`, if the line ends in that.
std::optional<std::string_view> prefix_before(std::string_view line, std::string_view opening) {
  line = trimmed(line);
  if (!take_suffix(line, opening) || (!line.empty() && detail::is_word_character(line.back())))
    return std::nullopt;
  return line;
}

// `name {`, `}`, `name: 12` or `name: "text"`, as libprotobuf prints one to a line.
bool is_line_of_message(std::string_view line) {
  if (line == "}") return true;
  const std::size_t name_size = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (name_size == 0 || name_size == std::string_view::npos) return false;
  line.remove_prefix(name_size);
  if (!take_prefix(line, ":")) return without_blanks(line) == "{";
  line = without_blanks(line);
  return starts_with(line, "\"") ||
         (!line.empty() && line.find_first_not_of("0123456789.e+-infa") == std::string_view::npos);
}

bool has_a_level(std::string_view line) {
  return is_one_of(line.substr(0, line.find(':')), "VERBOSE INFO WARN WARNING ERROR");
}

struct LoggedMessage {
  LineSpan span;
  std::string text;  // from its first line on
  bool has_runs = false;
  std::vector<std::string> faults;
};

class MessageFinder {
 public:
  void read(std::string_view line, std::size_t number) {
    is_console_ = is_console_ || contains(line, "INFO:") || contains(line, "goo.gle/");
    if (read_opening(line, number) || depth_ == 0) return;
    // The first line may have a level and a marker too, so the prefix is that of the second.
    if (!prefix_) {
      const auto prefix = prefix_before(line, subgraph_opening);
      if (prefix) prefix_ = PrefixPattern(*prefix);
    }
    const std::optional<std::string_view> rest = prefix_ ? prefix_->strip(line) : line;
    const std::string_view own = without_blanks(rest.value_or(line));
    if (rest && is_line_of_message(own)) {
      if (own.back() == '{' && !contains(own, ":")) ++depth_;
      if (own == "}") --depth_;
      return append(own, number);
    }
    // Other programs write to logcat too, each with its own prefix.
    const bool was_ours =
        (rest && prefix_) || ends_with(own, "{") || ends_with(own, "}") || contains(own, " sum: ");
    if (was_ours && !own.empty() && !has_a_level(own)) {
      messages_.back().faults.push_back(log_line(number) +
                                        " is damaged, or other output within the message");
    }
  }

  std::vector<LoggedMessage> finish() && {
    if (!is_console_) messages_.clear();
    return std::move(messages_);
  }

 private:
  bool read_opening(std::string_view line, std::size_t number) {
    const auto before_runs = prefix_before(line, runtime_opening);
    const auto prefix = before_runs ? before_runs : prefix_before(line, init_opening);
    if (!prefix) return false;
    is_console_ = is_console_ || !prefix->empty();
    if (messages_.empty() || !before_runs || messages_.back().has_runs) {
      messages_.push_back({{number, number}, {}, false, {}});
    }
    messages_.back().has_runs = before_runs.has_value();
    append(before_runs ? runtime_opening : init_opening, number);
    depth_ = 1;
    prefix_.reset();
    return true;
  }

  void append(std::string_view line, std::size_t number) {
    LoggedMessage& message = messages_.back();
    message.text.append(number - message.span.last, '\n').append(line).append(" ");
    message.span.last = number;
  }

  std::vector<LoggedMessage> messages_;
  std::optional<PrefixPattern> prefix_;
  std::size_t depth_ = 0;
  // Without a sign of that, the lines around the message may be a slip in a file of text format.
  bool is_console_ = false;
};

}  // namespace

bool read_logged_message(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  MessageFinder finder;
  for (Lines lines(text); lines.next();) finder.read(lines.text(), lines.number());
  std::vector<LoggedMessage> messages = std::move(finder).finish();
  if (messages.empty()) return false;

  std::vector<LineSpan> spans;
  spans.reserve(messages.size());
  for (const LoggedMessage& message : messages) spans.push_back(message.span);
  const std::optional<std::size_t> chosen = choose_report(text, spans, dump, log);
  if (!chosen) return true;
  LoggedMessage& message = messages[*chosen];
  log.doubts.add_last_few(Doubt::Kind::broken, std::move(message.faults), "lines are damaged");
  if (!message.has_runs) log.doubts.broken("the message is cut off before its runtime_profile");
  log.message_text = std::string(message.span.first - 1, '\n') + message.text;
  log.facts.units_per_second = in_microseconds;
  return true;
}

}  // namespace profwire::tool::logs
