#include "tool/read/micro/took_lines.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/console/prefix.hpp"
#include "tool/read/micro/columns.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view took = " took ";

// Removes everything through the first complete ` took N ticks (M ms)` from `text`. `before_verb`
// is set to what preceded " took ", which is the prefix and the tag. A line holds several events if
// line ends were lost.
std::optional<TookLine> take_event(std::string_view& text, std::string_view& before_verb) {
  for (std::size_t at = 0; (at = text.find(took, at)) != std::string_view::npos; ++at) {
    std::string_view rest = text.substr(at + took.size());
    Event event;
    Event milliseconds;
    if (!take_ticks(rest, event) || !take_prefix(rest, " ticks (") ||
        !take_ticks(rest, milliseconds) || !take_prefix(rest, " ms)")) {
      continue;
    }
    const bool has_full_stop = take_prefix(rest, ".");
    before_verb = text.substr(0, at);
    text = rest;
    return TookLine{std::move(event), 0, has_full_stop};
  }
  return std::nullopt;
}

// A benchmark tags its total of N runs `Name(N)`. Returns that N, 0 for `Name()`, and nothing for
// any other tag.
std::optional<std::uint64_t> runs_in_total(std::string_view tag) {
  if (!take_suffix(tag, ")")) return std::nullopt;
  std::string_view digits = longest_suffix(tag, detail::is_digit);
  if (!ends_with(tag.substr(0, tag.size() - digits.size()), "(")) return std::nullopt;
  return take_decimal(digits).value_or(0);
}

bool names_a_total(std::string_view tag) { return runs_in_total(tag) || names_a_whole_run(tag); }

// Removes leading words that all lines share apart from their numbers, such as a task's name. This
// is done only if some tag ends in a known op, since user tags may share a first word too.
//
//   core0 ADD took 1 ticks (0 ms).
//   core1 PAD took 2 ticks (0 ms).
void drop_shared_words(std::vector<TookLine>& took_lines) {
  constexpr int most_words = 4;
  for (int round = 0; round != most_words && !took_lines.empty(); ++round) {
    const std::string& first = took_lines.front().event.tag;
    const PrefixPattern word(std::string_view(first).substr(0, first.find(' ')));
    const auto has_word = [&](const TookLine& took_line) {
      return starts_with(word.strip(took_line.event.tag).value_or(""), " ");
    };
    const auto ends_in_an_op = [](const TookLine& took_line) {
      return is_known_op(last_word(took_line.event.tag));
    };
    if (!std::all_of(took_lines.begin(), took_lines.end(), has_word) ||
        std::none_of(took_lines.begin(), took_lines.end(), ends_in_an_op)) {
      return;
    }
    for (TookLine& took_line : took_lines) {
      took_line.event.tag = std::string(trimmed(*word.strip(took_line.event.tag)));
    }
  }
}

// Whether a line is the program's own timing message, and not a damaged took line. `number` is the
// word after " took ", and `rest` is what follows it.
//
//   WIFI took 3 s
//   Capture took 12ms
//   Capture took 1000 ticks (1.2 ms)
bool is_complete_user_timing(std::string_view number, std::string_view rest) {
  if (!read_decimal(number, ' ')) return has_a_letter(number) && !contains(rest, "tick");
  if (!take_prefix(rest, "ticks (")) {
    return is_one_of(rest.substr(0, rest.find_first_of(" .,")),
                     "ns us µs ms s sec seconds milliseconds microseconds cycles");
  }
  const std::string_view time = take_until(rest, ' ');
  return contains(time, ".") && read_decimal(time, ' ') && contains(rest, "s)");
}

// A logger with two outputs prints every line twice. If all lines come in equal pairs, this keeps
// one of each. A log with a single tag is left alone, since its pairs may be real.
//
//   ADD took 20 ticks (0 ms).
//   [uart] ADD took 20 ticks (0 ms).
void drop_duplicate_lines(std::vector<TookLine>& took_lines) {
  bool has_two_tags = false;
  if (took_lines.size() % 2 != 0) return;
  for (std::size_t i = 0; i != took_lines.size(); i += 2) {
    if (!took_lines[i].event.is_same_as(took_lines[i + 1].event)) return;
    has_two_tags = has_two_tags || !has_same_tag(took_lines[i].event, took_lines.front().event);
  }
  if (!has_two_tags) return;
  for (std::size_t i = 0; i != took_lines.size() / 2; ++i) {
    if (i != 0) took_lines[i] = std::move(took_lines[2 * i]);
    took_lines[i].ordinal -= i;
  }
  took_lines.resize(took_lines.size() / 2);
}

}  // namespace

bool TookLineReader::read(const LogLine& line) {
  const std::size_t before = took_lines_.size();
  std::string_view text = line.text;
  std::string_view before_verb;
  while (std::optional<TookLine> took_line = take_event(text, before_verb)) {
    const std::string_view tag = without_prefix(before_verb);
    took_line->event.tag = without_numbered_words(tag);
    took_line->event.line = line.number;
    took_line->ordinal = line.ordinal;
    // The remains of another took line show that the text between the two was lost:
    //
    //   CONV_2D took 10ADD took 20 ticks (0 ms).
    const bool is_merged = contains(tag, " took") || contains(before_verb, " ticks (");
    if (is_merged || took_line->event.tag.empty()) {
      partial_lines_.push_back({"", line.number, false});
    } else {
      took_lines_.push_back(std::move(*took_line));
    }
  }
  read_partial_line(text, line);
  return took_lines_.size() != before;
}

// Records `text`, which holds no complete took line, if it may be a damaged one:
//
//   ADD to?k 400 ticks (0 ms).      the verb is damaged
//   ADD to                          it breaks off in the verb
//   ADD took 400 ti                 it breaks off after the verb
void TookLineReader::read_partial_line(std::string_view text, const LogLine& line) {
  const bool follows_an_event =
      !took_lines_.empty() && line.ordinal <= took_lines_.back().ordinal + 1;
  const std::size_t verb = text.find(took);
  if (verb == std::string_view::npos) {
    if (contains(text, "icks (") && contains(text, " ms)")) {
      return partial_lines_.push_back({"", line.number, false});
    }
    if (!follows_an_event) return;
    std::string_view start = trimmed(text);
    bool has_part_of_verb = false;
    for (const std::string_view part : {" took", " too", " to", " t"}) {
      has_part_of_verb = has_part_of_verb || take_suffix(start, part);
    }
    const std::string tag(without_prefix(start));
    if (has_part_of_verb ? looks_like_an_op(tag) : line.may_be_cut && is_known_op(tag)) {
      partial_lines_.push_back({tag, line.number, line.may_be_cut});
    }
    return;
  }

  const std::string tag(without_prefix(text.substr(0, verb)));
  std::string_view rest = trimmed(text.substr(verb + took.size()));
  const std::string_view number = take_until(rest, ' ');
  if (is_unexpanded_format(number) && starts_with(rest, "ticks")) {
    error_ = unexpanded_format_fault(number, line.number);
  } else if (error_.empty() && is_known_op(tag)) {
    error_ = log_line(line.number) +
             " gives an op's time, but not in the words of Log(): CONV_2D took 1234 ticks (1 ms).";
  }
  if (is_complete_user_timing(number, rest)) return;
  // A line that reaches "ticks (" was an event whatever its tag, unless it is a program's total.
  const bool is_surely_damaged = contains(rest, "icks (") && !names_a_whole_run(tag);
  partial_lines_.push_back({is_surely_damaged ? "" : tag,
                            line.number,
                            line.may_be_cut,
                            follows_an_event && starts_with("ticks", rest)});
}

TookBlocks TookLineReader::finish() && {
  drop_shared_words(took_lines_);
  drop_duplicate_lines(took_lines_);
  std::set<std::string> event_tags;
  for (const TookLine& took_line : took_lines_) {
    if (took_line.has_full_stop) event_tags.insert(took_line.event.tag);
  }
  const auto is_of_an_event = [&](const std::string& tag) {
    return event_tags.count(tag) != 0 || (looks_like_an_op(tag) && !names_a_whole_run(tag));
  };
  const bool has_user_tags = !std::all_of(event_tags.begin(), event_tags.end(), looks_like_an_op);
  TookBlocks found;
  for (const PartialLine& partial : partial_lines_) {
    const bool may_be_any_event =
        partial.follows_an_event && has_user_tags && !names_a_whole_run(partial.tag);
    if (!partial.tag.empty() && !is_of_an_event(partial.tag) && !may_be_any_event) continue;
    found.damaged.push_back({partial.line,
                             log_line(partial.line) +
                                 (partial.is_cut ? " is cut off" : " is damaged") +
                                 ", so its op is missing from that run"});
  }

  // Lines with no full stop that all name a total, or repeat one user tag, are a program timing its
  // own runs. The profiler printed nothing:
  //
  //   Detect took 1400 ticks (1 ms)
  //   Detect took 1410 ticks (1 ms)
  const bool has_totals_only =
      !took_lines_.empty() && event_tags.empty() &&
      std::all_of(took_lines_.begin(), took_lines_.end(), [&](const TookLine& took_line) {
        const std::string& tag = took_line.event.tag;
        return names_a_total(tag) ||
               (tag == took_lines_.front().event.tag && !looks_like_an_op(tag));
      });
  BlockBuilder builder(took_lines_);
  for (TookLine& took_line : took_lines_) {
    const std::string& tag = took_line.event.tag;
    if (took_line.has_full_stop ||
        (event_tags.empty() ? !names_a_total(tag) && !has_totals_only : is_of_an_event(tag))) {
      builder.add_event(std::move(took_line));
    } else {
      const bool is_of_one_run = runs_in_total(tag) == 1;
      builder.add_total(std::move(took_line.event), is_of_one_run);
    }
  }
  found.blocks = std::move(builder).finish();
  if (found.blocks.empty()) found.error = error_;
  if (has_totals_only) {
    found.error =
        "the log has a program's totals but no ops: pass the profiler to the interpreter, and call "
        "Log() after Invoke()";
  }
  return found;
}

}  // namespace profwire::tool::logs
