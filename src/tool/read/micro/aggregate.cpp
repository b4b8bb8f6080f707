#include "tool/read/micro/aggregate.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/nesting.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

class TimeStatistics {
 public:
  std::uint64_t count() const { return count_; }

  void add(std::uint64_t time) {
    if (count_++ == 0) first_ = shortest_ = time;
    last_ = time;
    shortest_ = std::min(shortest_, time);
    longest_ = std::max(longest_, time);
    sum_ = std::min<std::uint64_t>(sum_ + time, INT64_MAX);
    // Welford's algorithm, which keeps the variance precise for a long op that hardly varies.
    const double distance = static_cast<double>(time) - mean_;
    mean_ += distance / static_cast<double>(count_);
    squares_ += distance * (static_cast<double>(time) - mean_);
  }

  // Pre: count() != 0.
  void write_to(tflite_profiling::OpProfilingStat& stat) const {
    const double variance = squares_ / static_cast<double>(count_);
    stat.first = static_cast<std::int64_t>(first_);
    stat.last = static_cast<std::int64_t>(last_);
    stat.avg = static_cast<std::int64_t>(sum_ / count_);
    stat.stddev = static_cast<float>(std::sqrt(variance));
    stat.variance = static_cast<float>(variance);
    stat.min = static_cast<std::int64_t>(shortest_);
    stat.max = static_cast<std::int64_t>(longest_);
    stat.sum = static_cast<std::int64_t>(sum_);
    stat.count = static_cast<std::int64_t>(count_);
  }

 private:
  std::uint64_t count_ = 0;
  std::uint64_t first_ = 0;
  std::uint64_t last_ = 0;
  std::uint64_t shortest_ = 0;
  std::uint64_t longest_ = 0;
  std::uint64_t sum_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // the sum of the squared distances from the mean
};

// The ops of one subgraph of the message. Their tags point into the events.
class OpList {
 public:
  struct ListedOp {
    std::string_view tag;
    std::size_t index;
    TimeStatistics times = {};
    OpList* inner = nullptr;
  };

  OpList(std::string name, bool has_indices) : name_(std::move(name)), has_indices_(has_indices) {}

  // Adds the event to the op with this tag and position. Without a position, all events with the
  // tag are one op, whose index is its place in the list.
  ListedOp& add(const Event& event, std::optional<std::size_t> position = {}) {
    const auto [entry, is_new] =
        op_indices_.try_emplace({position.value_or(0), event.tag}, ops_.size());
    if (is_new) ops_.push_back({event.tag, position.value_or(ops_.size())});
    ListedOp& op = ops_[entry->second];
    if (!event.never_ended) op.times.add(event.time);
    return op;
  }

  const std::string& name() const { return name_; }
  std::string path_of(const ListedOp& op) const {
    return (name_.empty() ? "" : name_ + "/") + name_of(op);
  }

  // Appends the list to `model` as a subgraph. If `runs` is 0, each op is taken to be called once.
  void write_to(tflite_profiling::ModelProfilingData& model, std::uint64_t runs,
                GrowingArena& arena) const {
    const auto index = static_cast<std::int32_t>(model.subgraph_profiles.size());
    auto& subgraph = model.subgraph_profiles.add(arena);
    if (!name_.empty()) subgraph.subgraph_name = arena.copy(name_);
    subgraph.subgraph_index = index;
    std::vector<const ListedOp*> ended;
    for (const ListedOp& op : ops_) {
      if (op.times.count() != 0) ended.push_back(&op);
    }
    std::stable_sort(ended.begin(), ended.end(), [](const ListedOp* a, const ListedOp* b) {
      return a->index < b->index;
    });
    subgraph.per_op_profiles.reserve(arena, ended.size());
    for (const ListedOp* op : ended) {
      auto& row = subgraph.per_op_profiles.add(arena);
      row.node_type = arena.copy(op->tag);
      op->times.write_to(row.inference_microseconds.ensure(arena));
      row.times_called = runs == 0 ? 1 : static_cast<std::int64_t>(op->times.count() / runs);
      row.name = arena.copy(name_of(*op));
      row.run_order = static_cast<std::int64_t>(op->index);
    }
  }

 private:
  std::string name_of(const ListedOp& op) const {
    return std::string(op.tag) + (has_indices_ ? ":" + std::to_string(op.index) : "");
  }

  std::string name_;
  bool has_indices_;
  std::deque<ListedOp> ops_;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> op_indices_;
};

// Adds one run's events to `lists`, and returns the run's time. The first list has the events with
// no caller. Another list is appended for each op that has inner events.
std::uint64_t add_run(const Events& events, std::deque<OpList>& lists) {
  const std::vector<std::size_t> callers = find_callers(events);
  std::vector<std::pair<OpList*, OpList::ListedOp*>> placed;
  std::vector<std::size_t> inner_counts(events.size());
  std::size_t position = 0;
  std::uint64_t time = 0;
  for (std::size_t i = 0; i != events.size(); ++i) {
    if (callers[i] == no_caller) {
      time += events[i].time;
      placed.emplace_back(&lists.front(), &lists.front().add(events[i], position++));
      continue;
    }
    const auto [list, caller] = placed[callers[i]];
    if (caller->inner == nullptr) caller->inner = &lists.emplace_back(list->path_of(*caller), true);
    // A loop calls the same ops again and again, so they are merged by tag. The events in an Invoke
    // are different nodes of the model, so they keep their positions.
    OpList& inner = *caller->inner;
    placed.emplace_back(&inner,
                        calls_a_subgraph(caller->tag)
                            ? &inner.add(events[i])
                            : &inner.add(events[i], inner_counts[callers[i]]++));
  }
  return time;
}

OpList list_by_tag(std::string_view name, const Events& events) {
  OpList list(std::string(name), false);
  for (const Event& event : events) list.add(event);
  return list;
}

}  // namespace

void aggregate_runs(const std::vector<MicroTable>& runs, bool is_per_event,
                    const NonOpEvents& non_op_events, ConsoleLog& log) {
  std::deque<OpList> lists;
  lists.emplace_back("", is_per_event);
  for (const MicroTable& run : runs) {
    const std::uint64_t time = is_per_event ? add_run(run.events, lists) : sum_of(run.events);
    log.facts.run_times.push_back(static_cast<double>(time));
    log.facts.slowest_run = std::max(static_cast<double>(time), log.facts.slowest_run.value_or(0));
    for (const Event& event : run.events) {
      if (!is_per_event) lists.front().add(event);
      if (event.never_ended) ++log.facts.dropped_events;
    }
  }
  if (lists.size() > 1) {
    log.doubts.guessed("the log does not say which ops ran inside " +
                       detail::quoted_excerpt(lists[1].name()) +
                       "; those that follow it and fit in its time are taken for its own, and are "
                       "not added to the total");
  }
  if (log.facts.dropped_events != 0) {
    log.doubts.broken("leaving out " + detail::counted(log.facts.dropped_events, "event") +
                      " that never ended (4294967295 ticks)");
  }
  if (!non_op_events.decompression.empty()) {
    lists.push_back(list_by_tag(decompressing_ops, non_op_events.decompression));
  }

  log.facts.run_count = runs.size();
  for (const OpList& list : lists) {
    list.write_to(log.profile.runtime_profile.ensure(log.arena), runs.size(), log.arena);
  }
  if (non_op_events.set_up.empty()) return;
  list_by_tag("", non_op_events.set_up)
      .write_to(log.profile.init_profile.ensure(log.arena), 0, log.arena);
}

}  // namespace profwire::tool::logs
