#include "tool/read/benchmark/logged_message.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/reports.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/console/prefix.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view name_opening = "model_name: ";
constexpr std::string_view init_opening = "init_profile {";
constexpr std::string_view runtime_opening = "runtime_profile {";
constexpr std::string_view subgraph_opening = "subgraph_profiles {";

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  text.remove_suffix(longest_suffix(text, [](char c) { return c == ' ' || is_control(c); }).size());
  return text;
}

// Returns the position of the first `opening` in the line if it starts a word, or else npos.
std::size_t find_opening(std::string_view line, std::string_view opening) {
  const std::size_t at = line.find(opening);
  return at == std::string_view::npos || (at != 0 && detail::is_word_character(line[at - 1]))
             ? std::string_view::npos
             : at;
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

bool has_a_level(std::string_view line) {
  return is_one_of(line.substr(0, line.find(':')), "VERBOSE INFO WARN WARNING ERROR");
}

// Returns how many braces are open around a field of this name, or nothing if it is not a field
// below init_profile or runtime_profile.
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

// A message that has lost lines may still parse. This detects two signs of that: a field at the
// wrong depth, and statistics that lack some of the nine fields which benchmark_model always
// prints.
class LostLineDetector {
 public:
  // Returns whether something is lost before the item of this name, inside `depth` open braces.
  bool shows_a_loss(std::string_view name, std::size_t depth) {
    const std::optional<std::size_t> own_depth = depth_of_field(name);
    if (own_depth) statistics_ += *own_depth == depth_of_statistics ? 1U : 0U;
    is_printed_whole_ = is_printed_whole_ || name == "variance";
    if (!name.empty()) return own_depth && own_depth != depth;
    return std::exchange(statistics_, 0) != statistics_of_an_op && depth == depth_of_statistics &&
           is_printed_whole_;
  }

 private:
  static constexpr std::size_t depth_of_statistics = 4;
  static constexpr std::size_t statistics_of_an_op = 9;

  std::size_t statistics_ = 0;  // the fields of statistics since the last `}`
  // Other programs set only some of the statistics, so nine are expected only after a `variance`.
  bool is_printed_whole_ = false;
};

struct LoggedMessage {
  LineSpan span;
  std::string text;  // without prefixes, and with a line for each log line of the span
  bool has_runs = false;
  std::vector<std::string> faults;
};

class MessageFinder {
 public:
  void read(std::string_view line, std::size_t number) {
    for (const char* sign : {"INFO:", "goo.gle/", "Inference timings"}) {
      is_console_ = is_console_ || contains(line, sign);
    }
    const bool is_opening = read_opening(line, number);
    const std::size_t name_at = find_opening(line, name_opening);
    if (!is_opening && name_at != std::string_view::npos &&
        items_of(line.substr(name_at)).size() == 1) {
      name_ = line.substr(name_at);
      name_line_ = number;
      return;
    }
    if (is_opening || messages_.empty()) return;
    // The message's first line may have more in front of it than the others, such as `INFO:`. So
    // the prefix is learned from the second, which opens a subgraph.
    if (const std::size_t at = find_opening(line, subgraph_opening);
        !has_prefix_ && at != std::string_view::npos) {
      prefix_ = PrefixPattern(line.substr(0, at));
      has_prefix_ = true;
    }
    const std::optional<std::string_view> rest = prefix_.strip(line);
    const std::string_view content = without_blanks(rest.value_or(line));
    const std::vector<TextItem> items = items_of(rest || !has_prefix_ ? content : "");
    if (!items.empty()) return add_items(items, content, number);
    if (depth_ == 0) return;
    // A line that does not parse is damage only if it seems to be the message's. Other programs
    // write to logcat too, each with its own prefix.
    const bool seems_part_of_message = (rest && has_prefix_) || ends_with(content, "{") ||
                                       ends_with(content, "}") || contains(content, " sum: ");
    if (seems_part_of_message && !content.empty() && !has_a_level(content)) {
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
    const std::size_t init_at = find_opening(line, init_opening);
    const std::size_t runs_at = find_opening(line, runtime_opening);
    if (std::min(init_at, runs_at) == std::string_view::npos) return false;
    const std::size_t start = std::min({init_at, runs_at, find_opening(line, name_opening)});
    const std::string_view content = without_blanks(line.substr(start));
    const std::vector<TextItem> items = items_of(content);
    if (items.empty()) return false;

    prefix_ = PrefixPattern(line.substr(0, start));
    has_prefix_ = false;
    is_console_ = is_console_ || !prefix_.is_empty();
    if (messages_.empty() || init_at != std::string_view::npos || messages_.back().has_runs) {
      const bool has_name = name_line_ != 0 && name_line_ + 1 == number;
      messages_.push_back({{number - (has_name ? 1 : 0), number - (has_name ? 1 : 0)},
                           has_name ? name_ + " " : "",
                           false,
                           {}});
    }
    messages_.back().has_runs = runs_at != std::string_view::npos;
    depth_ = 0;
    append(content, number);
    track_depth(items, number);
    return true;
  }

  void add_items(const std::vector<TextItem>& items, std::string_view text, std::size_t number) {
    // Once all braces are closed, only a line that opens one of the schema's fields is taken. It
    // shows that the message seemed to end early, because lines were lost.
    if (depth_ == 0 && !(items.front().opens && depth_of_field(items.front().name))) return;
    append(text, number);
    track_depth(items, number);
  }

  void track_depth(const std::vector<TextItem>& items, std::size_t number) {
    bool shows_a_loss = false;
    for (const TextItem& item : items) {
      shows_a_loss = losses_.shows_a_loss(item.name, depth_) || shows_a_loss;
      if (item.opens) ++depth_;
      if (item.name.empty() && depth_ != 0) --depth_;
    }
    if (!shows_a_loss) return;
    messages_.back().faults.push_back("the message is damaged at " + log_line(number) +
                                      ", or lines are lost before that");
  }

  void append(std::string_view line, std::size_t number) {
    LoggedMessage& message = messages_.back();
    message.text.append(number - message.span.last, '\n').append(line).append(" ");
    message.span.last = number;
  }

  std::vector<LoggedMessage> messages_;
  PrefixPattern prefix_;
  bool has_prefix_ = false;  // if false, prefix_ is still that of the message's first line
  std::string name_;         // the last model_name that stood on a line of its own
  std::size_t name_line_ = 0;
  std::size_t depth_ = 0;
  LostLineDetector losses_;
  // Whether anything shows that the text is a console. If not, it may be a file in text format with
  // a mistake in it, which the text parser should report.
  bool is_console_ = false;
};

std::vector<LoggedMessage> find_messages(std::string_view text) {
  MessageFinder finder;
  for (Lines lines(text); lines.next();) finder.read(lines.text(), lines.number());
  return std::move(finder).finish();
}

void move_into_log(LoggedMessage& message, ConsoleLog& log) {
  log.doubts.add_last_few(Doubt::Kind::broken, std::move(message.faults), "lines are damaged");
  if (!message.has_runs) log.doubts.broken("the message is cut off before its runtime_profile");
  log.message_text = std::move(message.text);
  log.message_line = message.span.first;
  log.facts.units_per_second = in_microseconds;
}

}  // namespace

bool read_logged_message(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  std::vector<LoggedMessage> messages = find_messages(text);
  if (messages.empty()) return false;
  if (const auto chosen = ConsoleReports(text, spans_of(messages)).choose(dump, log)) {
    move_into_log(messages[*chosen], log);
  }
  return true;
}

bool read_every_logged_message(std::string_view text, const TakeDump& take) {
  std::vector<LoggedMessage> messages = find_messages(text);
  if (messages.empty()) return false;
  // To report a line number in one message, the caller parses it behind as many blank lines as
  // precede it in the log. The limit keeps that from taking quadratic time.
  constexpr std::size_t most_messages = 1000;
  if (messages.size() > most_messages) {
    ConsoleLog log;
    log.error = "--dump all takes at most 1000 messages in text format";
    take(most_messages + 1, log);
    return true;
  }
  const auto read = [&messages](std::size_t index, ConsoleLog& log) {
    move_into_log(messages[index], log);
  };
  ConsoleReports(text, spans_of(messages)).read_each(read, take);
  return true;
}

}  // namespace profwire::tool::logs
