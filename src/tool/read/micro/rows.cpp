// Adds the runs up to the rows of a profile.
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "tool/profile/units.hpp"
#include "tool/read/micro/printout.hpp"
#include "tool/read/model/fit.hpp"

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

// The ops of one section, in the order in which they first ran.
struct Tally {
  std::vector<Calls> ops;
  std::map<std::tuple<std::size_t, std::optional<std::size_t>, std::string_view>, std::size_t>
      positions;

  void add(const Event& event) {
    if (event.never_ended) return;
    const auto [entry, is_new] =
        positions.try_emplace({event.model, event.index, event.tag}, ops.size());
    if (is_new) ops.push_back({event});
    ops[entry->second].add(static_cast<double>(event.time));
  }
};

// Rows that stand for types have no calls.
Section section_of(const Tally& tally, const List& list, std::size_t runs, bool has_types_only,
                   TextStore& texts) {
  Section section;
  section.role = std::get<Role>(list);
  section.name = texts.keep(std::get<std::string>(list));
  section.subgraph_index = std::get<std::optional<std::int32_t>>(list);
  section.has_metric[Metric::time] = true;
  section.own_runs =
      section.role == Role::subgraph ? static_cast<std::uint64_t>(tally.ops.front().count) : runs;
  for (const Calls& op : tally.ops) {
    const double calls = op.count / static_cast<double>(runs);
    Row& row = section.rows.emplace_back();
    row.name = texts.keep(row_name(op.first));
    row.stem = row.type = row.name.substr(0, op.first.tag.size());
    row.figures[Metric::time] = op.sum / static_cast<double>(runs);
    if (op.first.layer != nullptr) row.work = Work::of(*op.first.layer);
    row.max_per_run = op.max * std::ceil(calls);
    // The calls of a run are taken to be independent, so their variances add up.
    if (op.count > 1) row.stddev = std::sqrt(std::max(op.squares, 0.0) / op.count * calls);
    row.op_count = has_types_only ? 0 : 1;
    if (has_types_only) continue;
    row.calls = calls;
    row.call_times = {op.min, op.max, static_cast<double>(op.first.time), op.last};
    row.run_order = static_cast<double>(section.rows.size() - 1);
  }
  return section;
}

// A table of tags is one whole run of a model, unless several take turns or the model streams.
void add_work_of_types(const Events& run, const Model& model, Profile& profile) {
  const Model::Subgraph& graph = model.subgraphs.front();
  if (has_any(run, [&](const Event& event) { return event.model != model.number; })) return;
  if (has_any(graph.ops, [](const Model::Op& op) { return may_end_a_run(op.type); })) return;
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) set_work_of_type(graph, row);
  }
}

}  // namespace

void make_rows(Printout& printout) {
  Profile& profile = printout.reading.profile;
  const std::size_t runs = printout.runs.size();
  const std::size_t inner =
      printout.number_of({Role::nested_events, std::string(decompression_section_name), {}, 0});
  const std::size_t set_up =
      printout.number_of({Role::initialization, default_subgraph_name(0), 0, 0});
  std::vector<Tally> tallies(printout.lists.size() + 1);
  for (const Event& event : printout.set_up) tallies[set_up].add(event);
  auto decompressed = printout.decompression.begin();
  double slowest = 0;
  for (Events& run : printout.runs) {
    double time = 0;
    std::map<std::size_t, std::size_t> counts;  // by list
    for (Event& event : run) {
      // Without the model, an op is known by its position.
      const std::size_t position = counts[event.list]++;
      if (!event.index && !printout.has_models() && !printout.is_per_tag) event.index = position;
      tallies[event.list].add(event);
      if (event.list == 0) time += static_cast<double>(event.time);
      if (event.never_ended) ++profile.dropped_events;
    }
    for (; decompressed != printout.decompression.end() && decompressed->line <= run.back().line;
         ++decompressed) {
      if (decompressed->line >= run.front().line) tallies[inner].add(*decompressed);
    }
    slowest = std::max(slowest, time);
    if (printout.request.dump == every_dump && runs > 1) {
      profile.measurements.push_back({{{time}}, 1});
      profile.measurement_noun = "run";
    }
  }

  std::vector<List> lists(tallies.size(), {Role::run, default_subgraph_name(0), 0, 0});
  for (const auto& [list, number] : printout.lists) lists[number] = list;
  profile.sections.clear();
  for (std::size_t i = 0; i != lists.size(); ++i) {
    if (i != 0 && tallies[i].ops.empty()) continue;
    const bool has_types_only = printout.is_per_tag && i != set_up;
    profile.sections.push_back(
        section_of(tallies[i], lists[i], i == set_up ? 1 : runs, has_types_only, profile.texts));
  }
  if (printout.has_models()) {
    const Model& model = printout.request.models[printout.runs.back().back().model];
    profile.run().name = profile.texts.clip(model.subgraphs.front().name);
    if (printout.is_per_tag) add_work_of_types(printout.runs.front(), model, profile);
    finish_layers(printout.request.models, true, profile);
  } else if (runs == 1 && !printout.tables.back().has_total) {
    profile.may_lack_its_end = true;
    profile.may_lack_its_start = !printout.has_headers;
  }

  profile.source = "device log";
  profile.timed_by = TimedBy::device;
  profile.in_run_order = true;
  profile.runs = runs;
  profile.run().slowest_run = SlowestRun{slowest};
  if (profile.dropped_events != 0) {
    profile.doubts.push_back("leaving out " + counted(profile.dropped_events, "event") +
                             " that never ended (4294967295 ticks)");
  }
  profile.in_ticks = true;
  if (printout.nanoseconds() == 0) return;
  profile.tick_hz = 1'000'000'000;
  convert_to_microseconds(profile);
  profile.tick_hz = 0;
}

}  // namespace profwire::tool::micro
