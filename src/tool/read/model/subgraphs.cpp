#include "tool/read/model/subgraphs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <set>
#include <string_view>
#include <utility>

#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

double usable_time_of(const Row& row) {
  return is_usable(row.figures[Metric::time]) ? row.figures[Metric::time] : 0;
}

struct SubgraphTimes {
  double total = 0;
  double in_callers = 0;  // the time of the ops that can call a subgraph
  bool has_callers = false;
};

SubgraphTimes times_of(const Section& section) {
  SubgraphTimes times;
  for (const Row& row : section.rows) {
    times.total += usable_time_of(row);
    if (!can_call_subgraph(row.type)) continue;
    times.in_callers += usable_time_of(row);
    times.has_callers = true;
  }
  return times;
}

// The slack allows for figures that a printed table or a device has rounded.
bool fits_in(double time, double unexplained) {
  constexpr double slack_factor = 1.01;
  constexpr double slack_units = 1;
  return time <= slack_factor * unexplained + slack_units;
}

// Whether the subgraph's name shows that it holds events nested in one of `ops`. profwire's
// recorder names such a subgraph after the ops around it, as in "Invoke:0/WHILE:3".
bool is_inside_one_of(const std::set<std::string_view>& ops, std::string_view name) {
  const std::size_t colon = name.rfind(':', name.find('/', name.find(':')));
  if (colon == std::string_view::npos) return name == "the ops that decompress";
  return ops.count(name) != 0 || ops.count(name.substr(0, name.find('/', colon))) != 0;
}

// Finds the signature that each subgraph belongs to. sections[0] is the run, and the rest are the
// other subgraphs. starts[i] is the first run_order in sections[i + 1], and element i of the result
// is the position in `sections` of the section whose total includes sections[i + 1]:
//
//   0      an op of the run called it, directly or through other subgraphs
//   i + 1  no op could have called it, so it is a signature itself
//   other  an op of that other signature called it
std::vector<std::size_t> find_signatures(const std::vector<Section>& sections,
                                         const std::vector<double>& starts) {
  std::set<std::string_view> ops_of_run;
  for (const Row& row : sections.front().rows) ops_of_run.insert(row.name);

  // A caller starts before what it calls, so the subgraphs are visited in order of their start.
  std::vector<std::size_t> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return starts[a] < starts[b];
  });

  // A called subgraph's time is part of its caller's. For each signature, keep the time in calling
  // ops that no subgraph has explained yet. If a WHILE took 100 µs, a subgraph of 90 µs fits and
  // leaves 10 µs, plus the time of any calling ops of its own. A subgraph that fits neither the run
  // nor the signature with the most time left is a new signature.
  const SubgraphTimes of_run = times_of(sections.front());
  double unexplained_in_run = of_run.in_callers;
  std::priority_queue<std::pair<double, std::size_t>> unexplained_in_others;

  std::vector<std::size_t> signatures(starts.size());
  for (const std::size_t i : order) {
    if (is_inside_one_of(ops_of_run, sections[i + 1].name)) continue;
    const SubgraphTimes times = times_of(sections[i + 1]);
    const auto unexplained_after = [&](double unexplained) {
      return std::max(0.0, unexplained - times.total) + times.in_callers;
    };
    if (of_run.has_callers && fits_in(times.total, unexplained_in_run)) {
      unexplained_in_run = unexplained_after(unexplained_in_run);
    } else if (!unexplained_in_others.empty() &&
               fits_in(times.total, unexplained_in_others.top().first)) {
      const auto [unexplained, signature] = unexplained_in_others.top();
      unexplained_in_others.pop();
      unexplained_in_others.emplace(unexplained_after(unexplained), signature);
      signatures[i] = signature;
    } else {
      if (times.has_callers) unexplained_in_others.emplace(times.in_callers, i + 1);
      signatures[i] = i + 1;
    }
  }
  return signatures;
}

void restate_for_own_runs(Section& section, std::uint64_t own_runs, std::uint64_t runs) {
  section.own_runs = own_runs;
  if (own_runs == 0 || runs == 0) return;
  const auto restated = [&](double figure) {
    return figure * static_cast<double>(runs) / static_cast<double>(own_runs);
  };
  for (Row& row : section.rows) {
    for (double& figure : row.figures.values) figure = restated(figure);
    if (row.calls) row.calls = restated(*row.calls);
    if (row.stddev) row.stddev = *row.stddev * std::sqrt(restated(1));
    if (row.call_times.max)
      row.max_per_run = *row.call_times.max * std::ceil(row.calls.value_or(1));
  }
}

}  // namespace

bool can_call_subgraph(std::string_view type) {
  constexpr std::string_view callers =
      "WHILE IF CALL CALL_ONCE STABLEHLO_WHILE STABLEHLO_CASE STABLEHLO_COMPOSITE STABLEHLO_REDUCE "
      "STABLEHLO_REDUCE_WINDOW STABLEHLO_SCATTER STABLEHLO_SORT STABLEHLO_CUSTOM_CALL";
  return is_one_of(type.substr(0, type.find('/')), callers) || contains(type, "Flex");
}

std::string settle_subgraphs(const Models& /*models*/, Profile& profile) {
  std::vector<Section>& sections = profile.sections;
  std::vector<double> starts;
  for (std::size_t i = 1; i != sections.size() && sections[i].role == Role::subgraph; ++i) {
    starts.push_back(sections[i].rows.front().run_order.value_or(0));
  }
  const std::vector<std::size_t> signatures = find_signatures(sections, starts);
  for (std::size_t i = 0; i != starts.size(); ++i) {
    if (signatures[i] == 0) continue;
    sections[i + 1].role = signatures[i] == i + 1 ? Role::signature : Role::signature_subgraph;
    restate_for_own_runs(sections[i + 1], sections[signatures[i]].own_runs, profile.runs);
  }
  return {};
}

std::string check_recorded_events(const Models& /*models*/, const Profile& /*profile*/) {
  return {};
}

}  // namespace profwire::tool
