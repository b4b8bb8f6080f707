#include "tool/logs/benchmark/logged_message.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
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
  if (!take_suffix(line, opening) || (!line.empty() && detail::is_word_character(line.back()))) {
    return std::nullopt;
  }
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

// How many braces are open around a field of the schema. Nothing for a name that it lacks.
std::optional<std::size_t> depth_of_field(std::string_view name) {
  constexpr std::string_view fields[] = {
      "subgraph_profiles delegate_profiles",
      "subgraph_name subgraph_index delegate_name per_op_profiles",
      "node_type inference_microseconds mem_kb times_called name run_order",
      "first last avg stddev variance min max sum count",
  };
  for (std::size_t i = 0; i != std::size(fields); ++i) {
    if (is_one_of(name, fields[i])) return i + 1;
  }
  return std::nullopt;
}

// A message that has lost lines may still parse. This follows what benchmark_model always prints.
class LossFinder {
 public:
  // Returns whether lines are lost before this one, which has `depth` open braces before it.
  bool shows_a_loss(std::string_view line, std::size_t depth) {
    const std::string_view name = line.substr(0, line.find_first_of(": "));
    const std::optional<std::size_t> own_depth = depth_of_field(name);
    if (own_depth) statistics_ += *own_depth == depth_of_statistics ? 1U : 0U;
    is_printed_whole_ = is_printed_whole_ || name == "variance";
    if (name != "}") return own_depth && own_depth != depth;
    return std::exchange(statistics_, 0) != statistics_of_an_op && depth == depth_of_statistics &&
           is_printed_whole_;
  }

 private:
  static constexpr std::size_t depth_of_statistics = 4;
  static constexpr std::size_t statistics_of_an_op = 9;

  std::size_t statistics_ = 0;
  bool is_printed_whole_ = false;  // other writers set only some
};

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
    if (read_opening(line, number) || messages_.empty()) return;
    // The first line may have a level and a marker too, so the prefix is that of the second.
    if (!prefix_) {
      const auto prefix = prefix_before(line, subgraph_opening);
      if (prefix) prefix_ = PrefixPattern(*prefix);
    }
    const std::optional<std::string_view> rest = prefix_ ? prefix_->strip(line) : line;
    const std::string_view own = without_blanks(rest.value_or(line));
    const bool is_ours = rest && is_line_of_message(own);
    if (is_ours && losses_.shows_a_loss(own, depth_) && (depth_ != 0 || ends_with(own, "{"))) {
      messages_.back().faults.push_back("the message is damaged at " + log_line(number) +
                                        ", or lines are lost before that");
    }
    if (depth_ == 0) return;
    if (is_ours) {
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
  LossFinder losses_;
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
