#include "tool/logs/micro_tables.hpp"

#include <algorithm>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {
namespace {

class TableFinder {
 public:
  // Each reader returns whether the line was its own.
  void read(std::string_view line, std::size_t number) {
    if (trimmed(line).empty()) return;
    number_ = tables_.last_line = number;
    if (read_sentences(line)) return;
    follows_other_output_ = true;
    if (!read_header(line) && !read_tag_row(line)) read_event_row(line);
  }

  MicroTables finish() {
    drop_lookalikes();
    // A log may be double-spaced, so only a gap wider than the narrowest parts two blocks.
    for (Sentence& sentence : sentences_) {
      std::vector<Table>& blocks = tables_.sentences;
      if (blocks.empty() || sentence.follows_other_output ||
          sentence.line - blocks.back().last_line > narrowest_gap_) {
        blocks.push_back({sentence.line, sentence.line, {}, ""});
      }
      blocks.back().last_line = sentence.line;
      blocks.back().events.push_back(std::move(sentence.event));
    }
    return std::move(tables_);
  }

 private:
  struct Sentence {
    std::size_t line;
    bool follows_other_output;
    Event event;
  };

  bool read_sentences(std::string_view line) {
    const std::size_t before = sentences_.size();
    if (before != 0 && sentences_.back().line != number_) gap_ = number_ - sentences_.back().line;
    while (auto event = take_sentence(line)) {
      sentences_.push_back(
          {number_, std::exchange(follows_other_output_, false), std::move(*event)});
      narrowest_gap_ = std::min(narrowest_gap_, gap_);
    }
    if (sentences_.size() != before) return true;
    if (resembles_sentence(line)) tables_.damaged_sentences.push_back(number_);
    return false;
  }

  bool read_header(std::string_view line) {
    if (const auto separator = event_header(line)) {
      event_separator_ = *separator;
      before_first_header_ = std::min(before_first_header_, tables_.per_event.size());
      tag_separator_ = 0;
      start_event_table();
      return true;
    }
    if (const auto separator = tag_header(line)) {
      tag_separator_ = *separator;
      tables_.per_tag.push_back({number_, number_, {}, "it is cut off before its total"});
      return true;
    }
    return false;
  }

  // Rows before the first header are a table only if they end as the one after them does.
  void drop_lookalikes() {
    std::vector<Table>& tables = tables_.per_event;
    std::size_t count = std::min(before_first_header_, tables.size());
    if (count != 0 && count != tables.size() && !tables[count].events.empty() &&
        tables[count - 1].events.back().tag == tables[count].events.back().tag) {
      --count;
    }
    tables.erase(tables.begin(), tables.begin() + static_cast<std::ptrdiff_t>(count));
  }

  void start_event_table() {
    tables_.per_event.push_back({number_, number_, {}, ""});
    next_index_ = 0;
  }

  bool read_tag_row(std::string_view line) {
    if (tag_separator_ == 0) {
      if (!is_tag_total(line) || !tag_row(line, ',')) return false;
      tables_.per_tag.push_back({number_, number_, {}, "its header is lost or damaged"});
      return true;
    }
    auto row = tag_row(line, tag_separator_);
    if (!row) return false;
    Table& table = tables_.per_tag.back();
    table.last_line = number_;
    if (!is_tag_total(line)) {
      table.events.push_back(std::move(*row));
      return true;
    }
    std::uint32_t sum = 0;  // wraps, as the device's does
    for (const Event& event : table.events) sum += event.ticks;
    table.fault = sum == row->ticks
                      ? ""
                      : "its rows do not add up to its total: one is lost or "
                        "damaged, or ClearEvents() was not called since the last table";
    tag_separator_ = 0;
    return true;
  }

  void read_event_row(std::string_view line) {
    auto row = event_row(line, event_separator_, next_index_);
    if (tables_.per_event.empty()) {
      if (!row) return;
      start_event_table();
    }
    if (!row) {
      // No later index gives away a damaged last row.
      if (take_decimal(line) == next_index_ && take_prefix(line, {&event_separator_, 1}) &&
          number_ == tables_.per_event.back().last_line + 1) {
        set_fault(log_lines(number_, number_) + " is damaged");
      }
      return;
    }
    const std::vector<Event>& so_far = tables_.per_event.back().events;
    const bool is_echo =
        !so_far.empty() && row->index + 1 == next_index_ && row->event == so_far.back();
    if (is_echo) return;
    if (row->index < next_index_) start_event_table();  // its header is lost
    if (row->index != next_index_) {
      set_fault("event " + std::to_string(next_index_) + " is lost or damaged before " +
                log_lines(number_, number_));
    }
    next_index_ = row->index + 1;
    tables_.per_event.back().last_line = number_;
    tables_.per_event.back().events.push_back(std::move(row->event));
  }

  void set_fault(std::string fault) {
    if (tables_.per_event.back().fault.empty()) tables_.per_event.back().fault = std::move(fault);
  }

  MicroTables tables_;
  std::size_t number_ = 0;

  std::vector<Sentence> sentences_;
  bool follows_other_output_ = false;
  std::size_t gap_ = SIZE_MAX;
  std::size_t narrowest_gap_ = SIZE_MAX;

  char event_separator_ = ',';
  std::size_t before_first_header_ = SIZE_MAX;  // how many per-event tables
  std::uint64_t next_index_ = 0;
  char tag_separator_ = 0;  // 0 outside a per-tag table
};

}  // namespace

MicroTables find_tables(std::string_view log) {
  TableFinder finder;
  for (Lines lines(log); lines.next();) finder.read(lines.text(), lines.number());
  return finder.finish();
}

}  // namespace profwire::tool::logs
