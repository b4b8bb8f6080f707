// Adds the runs up to the rows of a profile.
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/micro/printout.hpp"
#include "tool/read/model/layers.hpp"

namespace profwire::tool::micro {
namespace {

// The calls of one op.
struct Calls {
  Event first;
  double count = 0;
  double sum = 0;
  double squares = 0;  // of the distances from the mean
  double min = 0;
  double max = 0;
  double last = 0;

  // Welford's update keeps the variance precise for a long op that hardly varies.
  void add(double time) {
    const double old_mean = count == 0 ? time : sum / count;
    min = count == 0 ? time : std::min(min, time);
    max = std::max(max, time);
    last = time;
    sum += time;
    count += 1;
    squares += (time - old_mean) * (time - sum / count);
  }
};

class Tally {
 public:
  void add(const Event& event) {
    if (event.never_ended) return;
    const auto [entry, is_new] =
        positions_.try_emplace({event.model, event.index, event.tag}, ops_.size());
    if (is_new) ops_.push_back({event});
    ops_[entry->second].add(static_cast<double>(event.time));
  }

  // Rows that stand for types have no calls.
  Section section(const List& list, std::size_t runs, bool has_types_only, TextStore& texts) const {
    Section section;
    section.role = list.role;
    section.name = texts.keep(list.name);
    section.subgraph_index = list.subgraph_index;
    section.has_metric[Metric::time] = true;
    section.own_runs = list.role == Role::subgraph && !ops_.empty()
                           ? static_cast<std::uint64_t>(ops_.front().count)
                           : runs;
    for (const Calls& op : ops_) {
      const double divisor = static_cast<double>(runs);
      const double calls = op.count / divisor;
      Row& row = section.rows.emplace_back();
      row.name = texts.keep(row_name(op.first));
      row.stem = row.type = row.name.substr(0, op.first.tag.size());
      row.figures[Metric::time] = op.sum / divisor;
      if (op.first.layer != nullptr) row.work = Work::of(*op.first.layer);
      row.max_per_run = op.max * std::ceil(calls);
      // The calls of a run are taken to be independent, so their variances add up.
      if (op.count > 1) row.stddev = std::sqrt(std::max(op.squares, 0.0) / op.count * calls);
      if (has_types_only) {
        row.op_count = 0;
        continue;
      }
      row.calls = calls;
      row.call_times = {op.min, op.max, static_cast<double>(op.first.time), op.last};
      row.run_order = static_cast<double>(section.rows.size() - 1);
    }
    return section;
  }

  bool is_empty() const { return ops_.empty(); }

 private:
  std::vector<Calls> ops_;  // in the order in which they first ran
  std::map<std::tuple<std::uint32_t, std::optional<std::uint32_t>, std::string_view>, std::size_t>
      positions_;
};

// Without the model, an op is known by its position in the run.
void number_by_position(Events& run) {
  std::map<std::uint32_t, std::uint32_t> counts;
  for (Event& event : run) {
    const std::uint32_t position = counts[event.list]++;
    if (!event.index) event.index = position;
  }
}

// A table of tags is one whole run of a model, unless several take turns or the model streams.
void add_work_of_types(Printout& printout) {
  const Events& run = printout.runs.front();
  const std::uint32_t model = run.front().model;
  const auto is_of_another = [model](const Event& event) { return event.model != model; };
  const OpsByType ops = ops_by_type(printout.request.models[model].subgraphs.front().ops);
  const auto streams = [](const auto& entry) { return may_end_a_run(entry.first); };
  if (std::any_of(run.begin(), run.end(), is_of_another) ||
      std::any_of(ops.begin(), ops.end(), streams))
    return;
  for (Section& section : printout.reading.profile.sections) {
    for (Row& row : section.rows) set_work_of_type(ops, row);
  }
}

}  // namespace

void make_rows(Printout& printout, const Events& decompression) {
  Profile& profile = printout.reading.profile;
  const Form& form = printout.form;
  const std::size_t runs = printout.runs.size();
  const std::uint32_t inner =
      printout.number_of({Role::nested_events, std::string(decompression_section_name)});
  std::vector<Tally> tallies(printout.lists.size());
  auto decompressed = decompression.begin();
  double slowest = 0;
  for (Events& run : printout.runs) {
    if (!printout.has_models() && !form.is_per_tag) number_by_position(run);
    double time = 0;
    for (const Event& event : run) {
      tallies[event.list].add(event);
      if (event.list == 0) time += static_cast<double>(event.time);
      if (event.never_ended) ++profile.dropped_events;
    }
    for (; decompressed != decompression.end() && decompressed->line <= run.back().line;
         ++decompressed) {
      if (decompressed->line >= run.front().line) tallies[inner].add(*decompressed);
    }
    slowest = std::max(slowest, time);
    if (printout.request.dump == every_dump && runs > 1) {
      profile.measurements.push_back({{{time}}, 1});
      profile.measurement_noun = "run";
    }
  }

  if (printout.has_models()) {
    const Model& model = printout.request.models[printout.runs.back().back().model];
    printout.lists.front().name = profile.texts.clip(model.subgraphs.front().name);
  }
  profile.run() = tallies[0].section(printout.lists[0], runs, form.is_per_tag, profile.texts);
  for (std::size_t i = 1; i != tallies.size(); ++i) {
    if (tallies[i].is_empty()) continue;
    profile.sections.push_back(
        tallies[i].section(printout.lists[i], runs, form.is_per_tag, profile.texts));
  }
  Tally set_up;
  for (const Event& event : printout.set_up) set_up.add(event);
  if (!set_up.is_empty()) {
    profile.sections.push_back(
        set_up.section({Role::initialization, "main", 0}, 1, false, profile.texts));
  }

  if (printout.has_models()) {
    if (form.is_per_tag) add_work_of_types(printout);
    finish_layers(printout.request.models, true, profile);
  }

  profile.source = "device log";
  profile.timed_by = TimedBy::device;
  profile.in_run_order = true;
  profile.runs = runs;
  profile.run().slowest_run = SlowestRun{slowest};
  if (profile.dropped_events != 0) {
    profile.doubts.push_back("leaving out " + detail::counted(profile.dropped_events, "event") +
                             " that never ended (4294967295 ticks)");
  }
  profile.in_ticks = true;
  if (form.tables.front().nanoseconds == 0) return;
  profile.tick_hz = 1'000'000'000;
  convert_to_microseconds(profile);
  profile.tick_hz = 0;
}

}  // namespace profwire::tool::micro
