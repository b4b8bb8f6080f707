#include "tool/logs/micro/sentences.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/micro/columns.hpp"
#include "tool/logs/micro/tags.hpp"
#include "tool/logs/prefix.hpp"

namespace profwire::tool::logs {
namespace {

using Sentence = SentenceReader::Sentence;
constexpr std::string_view took = " took ";

// Removes the first sentence from `text`. `lead` is all that stood before its verb.
std::optional<Sentence> take_sentence(std::string_view& text, std::string_view& lead) {
  for (std::size_t at = 0; (at = text.find(took, at)) != std::string_view::npos; ++at) {
    std::string_view rest = text.substr(at + took.size());
    Event event;
    Event milliseconds;
    if (!take_ticks(rest, event) || !take_prefix(rest, " ticks (") ||
        !take_ticks(rest, milliseconds) || !take_prefix(rest, " ms)"))
      continue;
    const bool has_full_stop = take_prefix(rest, ".");
    lead = text.substr(0, at);
    text = rest;
    return Sentence{std::move(event), 0, has_full_stop};
  }
  return std::nullopt;
}

// The N of `Name(N)`, with which a benchmark totals N runs. 0 for `Name()`.
std::optional<std::uint64_t> runs_in_total(std::string_view tag) {
  if (!take_suffix(tag, ")")) return std::nullopt;
  std::string_view digits = longest_suffix(tag, detail::is_digit);
  if (!ends_with(tag.substr(0, tag.size() - digits.size()), "(")) return std::nullopt;
  return take_decimal(digits).value_or(0);
}

// A logger may put a plain word, such as a task's name, before every op.
void drop_shared_words(std::vector<Sentence>& sentences) {
  constexpr int most_words = 4;
  for (int round = 0; round != most_words && !sentences.empty(); ++round) {
    const std::string& first = sentences.front().event.tag;
    const PrefixPattern word(std::string_view(first).substr(0, first.find(' ')));
    const auto has_word = [&](const Sentence& sentence) {
      return starts_with(word.strip(sentence.event.tag).value_or(""), " ");
    };
    const auto ends_in_an_op = [](const Sentence& sentence) {
      return is_common_op(longest_suffix(sentence.event.tag, [](char c) { return c != ' '; }));
    };
    if (!std::all_of(sentences.begin(), sentences.end(), has_word) ||
        std::none_of(sentences.begin(), sentences.end(), ends_in_an_op))
      return;
    for (Sentence& sentence : sentences)
      sentence.event.tag = std::string(trimmed(*word.strip(sentence.event.tag)));
  }
}

class BlockBuilder {
 public:
  // A log may be double-spaced, so only a gap wider than the narrowest parts two blocks.
  explicit BlockBuilder(const std::vector<Sentence>& sentences) {
    for (std::size_t i = 1; i < sentences.size(); ++i) {
      const std::size_t gap = sentences[i].event.line - sentences[i - 1].event.line;
      if (gap != 0) narrowest_gap_ = std::min(narrowest_gap_, gap);
    }
  }

  void add_event(Sentence sentence) {
    const bool is_adjacent = is_open_ && sentence.position <= last_position_ + 1 &&
                             sentence.event.line - blocks_.back().last_line <= narrowest_gap_;
    const bool falls_short = is_open_ && total_ && sum_ < total_->time;
    if (!is_adjacent && !falls_short) {
      if (is_open_) close_block();
      blocks_.push_back({sentence.event.line, sentence.event.line});
      blocks_.back().is_marked = total_.has_value();
      is_open_ = true;
      sum_ = 0;
    }
    has_unmarked_ops_ = has_unmarked_ops_ || (!total_ && looks_like_an_op(sentence.event.tag));
    sum_ += sentence.event.time;
    last_position_ = sentence.position;
    blocks_.back().last_line = sentence.event.line;
    blocks_.back().events.push_back(std::move(sentence.event));
  }

  // Upstream's benchmarks print a run's total before its ops. Where ops come first, a total only
  // parts the runs.
  void add_total(Event total) {
    has_unmarked_ops_ = has_unmarked_ops_ || (is_open_ && !total_ && sum_ == total.time);
    close_block();
    if (runs_in_total(total.tag) == 1 && !has_unmarked_ops_) total_ = std::move(total);
  }

  std::vector<Table> finish() && {
    if (total_ && !is_open_ && !blocks_.empty()) {
      blocks_.push_back(
          {total_->line, total_->line, {}, 0, "it is cut off after the line with its total"});
      blocks_.back().is_marked = true;
    }
    close_block();
    return std::move(blocks_);
  }

 private:
  void close_block() {
    if (is_open_ && total_ && static_cast<std::uint32_t>(sum_) != total_->time) {
      blocks_.back().damage = "adds up to " + std::to_string(sum_) + " ticks, and not to the " +
                              std::to_string(total_->time) + " of " + log_line(total_->line) +
                              ", as if a line were lost or damaged";
    }
    is_open_ = false;
    total_.reset();
  }

  std::vector<Table> blocks_;
  std::size_t narrowest_gap_ = SIZE_MAX;
  bool is_open_ = false;
  bool has_unmarked_ops_ = false;
  std::size_t last_position_ = 0;
  std::optional<Event> total_;  // of the open block, or of the next
  std::uint64_t sum_ = 0;
};

}  // namespace

bool SentenceReader::read(const LogLine& line) {
  const std::size_t before = sentences_.size();
  std::string_view text = line.text;
  std::string_view lead;
  while (std::optional<Sentence> sentence = take_sentence(text, lead)) {
    sentence->event.tag = without_prefix(lead);
    sentence->event.line = line.number;
    sentence->position = line.position;
    // What is left of another sentence shows that the text between the two was lost.
    const bool is_merged = contains(sentence->event.tag, " took") || contains(lead, " ticks (");
    if (is_merged || sentence->event.tag.empty()) {
      remnants_.push_back({"", line.number, false});
    } else {
      sentences_.push_back(std::move(*sentence));
    }
  }
  read_remnant(text, line);
  return sentences_.size() != before;
}

void SentenceReader::read_remnant(std::string_view text, const LogLine& line) {
  const std::size_t verb = text.find(took);
  std::string_view rest = verb == std::string_view::npos ? "" : text.substr(verb + took.size());
  if (const std::string_view number = take_until(rest, ' ');
      is_unfilled_format(number) && starts_with(rest, "ticks")) {
    printf_fault_ = unfilled_format_fault(number, line.number);
  }
  if (contains(text, "icks (") && contains(text, " ms)")) {
    remnants_.push_back({"", line.number, false});
  } else if (verb != std::string_view::npos) {
    // Not `CONV_2D took 12 ms`, which is a program's own line.
    const bool goes_on_alike =
        starts_with("ticks", trimmed(rest)) || contains(text, " tick") || contains(text, " ms).");
    if (goes_on_alike)
      remnants_.push_back(
          {std::string(without_prefix(text.substr(0, verb))), line.number, line.may_be_cut});
  } else if (line.may_be_cut && !sentences_.empty() &&
             line.position == sentences_.back().position + 1) {
    std::string_view start = trimmed(text);
    for (const std::string_view part : {" took", " too", " to", " t"}) take_suffix(start, part);
    start = without_prefix(start);
    if (looks_like_an_op(start) && (contains(start, "_") || start != trimmed(text)))
      remnants_.push_back({std::string(start), line.number, true});
  }
}

SentenceBlocks SentenceReader::finish() && {
  drop_shared_words(sentences_);
  std::set<std::string> event_tags;
  for (const Sentence& sentence : sentences_) {
    if (sentence.has_full_stop) event_tags.insert(sentence.event.tag);
  }
  const auto is_of_an_event = [&](const std::string& tag) {
    return event_tags.count(tag) != 0 || (looks_like_an_op(tag) && !names_a_whole_run(tag));
  };
  SentenceBlocks found;
  for (const Remnant& remnant : remnants_) {
    if (!remnant.tag.empty() && !is_of_an_event(remnant.tag)) continue;
    found.damaged.push_back({remnant.line,
                             log_line(remnant.line) +
                                 (remnant.is_cut ? " is cut off" : " is damaged") +
                                 ", so its op is missing from that run"});
  }

  const bool has_totals_only =
      !sentences_.empty() &&
      std::all_of(sentences_.begin(), sentences_.end(), [](const Sentence& sentence) {
        return !sentence.has_full_stop && !looks_like_an_op(sentence.event.tag);
      });
  BlockBuilder builder(sentences_);
  for (Sentence& sentence : sentences_) {
    const std::string& tag = sentence.event.tag;
    const bool is_total = runs_in_total(tag) || names_a_whole_run(tag);
    if (sentence.has_full_stop ||
        (event_tags.empty() ? !is_total && !has_totals_only : is_of_an_event(tag))) {
      builder.add_event(std::move(sentence));
    } else {
      builder.add_total(std::move(sentence.event));
    }
  }
  found.blocks = std::move(builder).finish();
  if (found.blocks.empty()) found.error = printf_fault_;
  if (has_totals_only) {
    found.error =
        "the log has a program's totals but no ops: pass the profiler to the interpreter, and call "
        "Log() after Invoke()";
  }
  return found;
}

}  // namespace profwire::tool::logs
