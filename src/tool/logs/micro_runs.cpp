#include "tool/logs/micro_runs.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"

namespace profwire::tool::logs {
namespace {

using Events = std::vector<Event>;

bool same_tag(const Event& a, const Event& b) { return a.tag == b.tag; }

bool starts_like(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.begin(), part.end(), whole.begin(), same_tag);
}

bool ends_like(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.rbegin(), part.rend(), whole.rbegin(), same_tag);
}

bool all_alike(const std::vector<Table>& tables) {
  return std::all_of(tables.begin(), tables.end(), [&](const Table& table) {
    return table.events.size() == tables[0].events.size() &&
           starts_like(table.events, tables[0].events);
  });
}

std::size_t distinct_tags(const Events& events) {
  std::set<std::string_view> tags;
  for (const Event& event : events) tags.insert(event.tag);
  return tags.size();
}

// The least shift that maps the tags onto themselves (Knuth, Morris and Pratt). Pre: !empty().
std::size_t period_of(const Events& events) {
  std::vector<std::size_t> border(events.size());
  for (std::size_t i = 1; i < events.size(); ++i) {
    std::size_t length = border[i - 1];
    while (length != 0 && !same_tag(events[i], events[length])) length = border[length - 1];
    border[i] = length + (same_tag(events[i], events[length]) ? 1 : 0);
  }
  return events.size() - border.back();
}

// All the blocks' events, with the offsets at which other output parted them.
struct Sequence {
  Events events;
  std::vector<std::size_t> lines;  // of each event; within a block, roughly
  std::vector<std::size_t> breaks;
  std::size_t longest_block = 0;

  explicit Sequence(const std::vector<Table>& blocks) {
    for (const Table& block : blocks) {
      if (!events.empty()) breaks.push_back(events.size());
      const std::size_t count = block.events.size();
      const std::size_t step = count > 1 ? (block.last_line - block.first_line) / (count - 1) : 0;
      for (std::size_t i = 0; i < count; ++i) {
        lines.push_back(block.last_line - (count - 1 - i) * step);
      }
      events.insert(events.end(), block.events.begin(), block.events.end());
      longest_block = std::max(longest_block, count);
    }
  }

  Table slice(std::size_t begin, std::size_t end) const {
    return {lines[begin], lines[end - 1], Events(events.data() + begin, events.data() + end), ""};
  }

  // The events in one run if the runs are all alike, or 0. A model can repeat itself too, so the
  // fewer the tags, the more evidence it takes.
  std::size_t run_length() const {
    const std::size_t tags = distinct_tags(events);
    if (tags == 1) {
      const auto at_a_multiple = [this](std::size_t at) { return at % longest_block == 0; };
      const bool regular = at_a_multiple(events.size()) ||
                           (!breaks.empty() && at_a_multiple(breaks.back()) && breaks.size() > 1);
      return regular ? longest_block : 0;
    }
    const std::size_t period = period_of(events);
    if (events.size() < 2 * period) return 0;
    return events.size() % period == 0 || tags > 2 || !breaks.empty() ? period : 0;
  }

  // A capture may begin in the middle of a run. Most other output falls between runs.
  std::size_t first_run_start(std::size_t length) const {
    std::map<std::size_t, std::size_t> votes = {{0, 2}};
    ++votes[events.size() % length];
    for (const std::size_t at : breaks) ++votes[at % length];
    const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
    return std::max_element(votes.begin(), votes.end(), fewer)->first;
  }
};

std::vector<Table> split_evenly(const Sequence& sequence, std::size_t length) {
  std::vector<Table> runs;
  const std::size_t size = sequence.events.size();
  std::size_t end = sequence.first_run_start(length);
  for (std::size_t begin = 0; begin != size; begin = end, end = std::min(end + length, size)) {
    if (begin == end) continue;
    runs.push_back(sequence.slice(begin, end));
    if (end - begin != length) runs.back().fault = "it is only a part of a run";
  }
  return runs;
}

// For runs that differ: other output parts two only where one seems to end and the next to begin.
std::vector<Table> join_interrupted(std::vector<Table> blocks) {
  const std::string first_tag = blocks.front().events.front().tag;
  const std::string last_tag = blocks.back().events.back().tag;
  std::vector<Table> runs;
  for (Table& block : blocks) {
    if (!runs.empty()) {
      Events& run = runs.back().events;
      const bool between_runs = run.back().tag == last_tag && block.events.front().tag == first_tag;
      const bool repeats = std::min(run.size(), block.events.size()) > 1 &&
                           (starts_like(run, block.events) || starts_like(block.events, run));
      if (runs.size() == 1 && run.size() < block.events.size() && !repeats &&
          ends_like(block.events, run) && (run.size() > 1 || distinct_tags(block.events) > 1)) {
        runs.back().fault = "it is only a part of a run";
      } else if (!between_runs && !repeats) {
        std::move(block.events.begin(), block.events.end(), std::back_inserter(run));
        runs.back().last_line = block.last_line;
        continue;
      }
    }
    runs.push_back(std::move(block));
  }
  return runs;
}

}  // namespace

void drop_reprinted_events(std::vector<Table>& tables, std::vector<std::string>& notes) {
  bool dropped = false;
  for (std::size_t i = tables.size(); i-- > 1;) {
    const Events& before = tables[i - 1].events;
    Events& events = tables[i].events;
    if (before.empty() || events.size() <= before.size()) continue;
    if (!std::equal(before.begin(), before.end(), events.begin())) continue;
    if (!same_tag(events[before.size()], events[0])) continue;
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(before.size()));
    dropped = true;
  }
  if (dropped) {
    notes.emplace_back(
        "tables reprint the events of those before, as ClearEvents() was not called; each event is "
        "counted once");
  }
}

std::vector<Table> split_into_runs(std::vector<Table> blocks, std::vector<std::string>& notes) {
  if (blocks.empty() || (blocks.size() > 1 && all_alike(blocks))) return blocks;
  const Sequence sequence(blocks);
  const std::size_t length = sequence.run_length();
  std::vector<Table> runs =
      length != 0 ? split_evenly(sequence, length) : join_interrupted(std::move(blocks));
  if (runs.size() > 1 || !sequence.breaks.empty()) {
    notes.push_back("Log() does not mark where a run starts; going by their tags, its " +
                    detail::counted(sequence.events.size(), "line") + " are read as " +
                    detail::counted(runs.size(), "run") + " (LogCsv() leaves no doubt)");
  }
  return runs;
}

void mark_cut_off_table(std::vector<Table>& tables, std::size_t last_line_of_log) {
  if (tables.size() < 2) return;
  Table& last = tables.back();
  const Events& before = tables[tables.size() - 2].events;
  // One more line may follow: the one that was cut.
  if (last.fault.empty() && last.last_line + 1 >= last_line_of_log &&
      last.events.size() < before.size() && starts_like(before, last.events)) {
    last.fault = "the log ends in the middle of it";
  }
}

void note_odd_runs(const std::vector<Table>& runs, std::vector<std::string>& notes) {
  if (!all_alike(runs)) {
    notes.emplace_back("the runs differ in their ops; each op's time is spread over all runs");
    return;
  }
  const Events& events = runs[0].events;
  const std::size_t period = period_of(events);
  if (runs.size() == 1 && events.size() % period == 0 && events.size() / period > 3) {
    notes.push_back("the table repeats " + detail::counted(period, "op") + " " +
                    detail::counted(events.size() / period, "time") +
                    " and is read as one run; if it is several, print a table, with a line before "
                    "it, and call ClearEvents() after each");
  }
}

}  // namespace profwire::tool::logs
