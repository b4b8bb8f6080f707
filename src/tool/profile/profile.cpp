#include "tool/profile/profile.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "tool/common/lists.hpp"

namespace profwire::tool {

double total_of(const std::vector<Row>& rows, Metric metric) {
  CompensatedSum sum;
  for (const Row& row : rows) sum.add(row.figures[metric]);
  return sum.value();
}

std::optional<SlowestRun> slowest_run_of(const std::vector<Row>& rows, std::uint64_t runs) {
  if (runs == 1) return SlowestRun{total_of(rows, Metric::time)};
  CompensatedSum sum;
  for (const Row& row : rows) {
    if (!row.max_per_run && row.figures[Metric::time] != 0) return std::nullopt;
    sum.add(row.max_per_run.value_or(0));
  }
  return SlowestRun{sum.value(), true};
}

std::optional<double> Row::macs_per_run() const {
  return !work.macs || work.time_of_macs ? work.macs : *work.macs * calls.value_or(1);
}

std::optional<double> Row::time_per_mac() const {
  const double macs = macs_per_run().value_or(0);
  if (macs == 0) return std::nullopt;
  return work.time_of_macs.value_or(figures[Metric::time]) / macs;
}

std::optional<double> Section::total_macs() const {
  double sum = 0;
  for (const Row& row : rows) sum += row.macs_per_run().value_or(0);
  return sum_if_known(sum, unlisted_macs);
}

std::optional<double> Profile::total_macs() const {
  if (!has_layers || dropped_events != 0) return std::nullopt;
  std::optional<double> sum = 0;
  for (const Section& section : sections) {
    if (section.accounting() == Accounting::in_the_total)
      sum = sum_if_known(sum, section.total_macs());
  }
  return sum;
}

double Section::total(Metric metric) const { return total_of(rows, metric); }

bool Section::has_only_types() const {
  const auto is_a_type = [](const Row& row) { return !row.type.empty() && row.name == row.type; };
  return !has_ops || (!rows.empty() && has_only(rows, is_a_type));
}

double Profile::runs_of(const Section& section) const {
  const auto count = section.accounting() == Accounting::in_the_total ? runs : section.own_runs;
  return static_cast<double>(std::max<std::uint64_t>(count, 1));
}

void add_last_few(std::vector<std::string>& list, std::vector<std::string> texts,
                  const char* summary) {
  const std::size_t first = texts.size() > 5 ? texts.size() - 5 : 0;
  if (first != 0)
    list.push_back(std::to_string(texts.size()) + " " + summary + ", such as these 5");
  for (std::size_t i = first; i != texts.size(); ++i) list.push_back(std::move(texts[i]));
}

void finish_profile(Profile& profile) {
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      for (const Metric metric : all_metrics) {
        double& figure = row.figures[metric];
        if (!is_usable(figure)) ++profile.unusable_figures[metric];
        if (!is_usable(figure) || figure == 0) figure = 0;  // this also turns -0 into 0
        section.has_metric[metric] |= figure != 0;
      }
      auto& [min, max, first, last] = row.call_times;
      for (auto* value : {&row.calls, &row.stddev, &min, &max, &first, &last, &row.max_per_run}) {
        if (*value && !is_usable(**value)) value->reset();
      }
      // A file from a tfprof that did not yet split an op's time has zeros for both parts.
      const auto [cpu, accelerator] = row.parts.value_or(TimeParts());
      const bool is_blank = cpu == 0 && accelerator == 0 && row.figures[Metric::time] != 0;
      if (is_blank || !is_usable(cpu) || !is_usable(accelerator)) row.parts.reset();
      if (!row.type.empty()) section.has_types = true;
    }
    if (section.slowest_run && is_usable(section.slowest_run->time)) continue;
    section.slowest_run =
        slowest_run_of(section.rows, section.role == Role::run ? profile.runs : 0);
  }
}

void set_whole_model(const BenchmarkFigures& figures, Profile& profile) {
  profile.whole_model = figures;
  profile.runs = static_cast<std::uint64_t>(figures.runs.value_or(0));
  Section& run = profile.run();
  Row& row = run.rows.emplace_back(Row::without_ops("(whole model)"));
  row.stddev = figures.stddev;
  const auto set_figure = [&](Metric metric, std::optional<double> figure) {
    if (!figure || !is_usable(*figure)) return;
    row.figures[metric] = *figure;
    run.has_metric[metric] = true;
  };
  if (figures.max) run.slowest_run = SlowestRun{*figures.max};
  set_figure(Metric::time, figures.mean);
  set_figure(Metric::memory, figures.overall_footprint);
}

double cover_of_ops(const Profile& profile) {
  if (!profile.whole_run || profile.whole_run->mean == 0) return 1;
  double ops = 0;
  for (const Section& section : profile.sections) {
    if (section.has_a_total_of_its_own()) ops += section.total(Metric::time);
  }
  return ops / profile.whole_run->mean;
}

void keep_only_whole_runs(Profile& profile) {
  if (!profile.whole_run) return;
  WholeRun& whole = *profile.whole_run;
  Row row = Row::without_ops("(whole run)");
  row.figures[Metric::time] = whole.mean;
  row.calls = 1;
  row.call_times = {whole.min, whole.max, {}, {}};
  row.max_per_run = whole.max;
  whole.between_ops.reset();
  profile.has_only_whole_runs = true;
  profile.has_layers = false;
  profile.run() = {Role::run, "main", {row}, {{true}}};
  erase_where(profile.sections, std::mem_fn(&Section::is_inside_other_ops));
}

void keep_only_the_arena(Profile& profile) {
  Row row = Row::without_ops(arena_name);
  row.figures[Metric::memory] = static_cast<double>(profile.arena_bytes.value_or(0));
  profile.sections = {{Role::run, arena_name, {row}, {}}};
  profile.run().has_metric[Metric::memory] = true;
  profile.whole_run.reset();
  profile.has_only_whole_runs = profile.has_layers = false;
  profile.may_lack_its_start = profile.may_lack_its_end = false;
}

std::optional<double> combined_stddev(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::hypot(*a, *b) : (a ? a : b);
}

void merge_call_details(const Row& row, double weight, Row& sum) {
  // A side that took no time may lack a detail without making it unknown.
  const auto join = [&](auto& of_sum, const auto& of_row, auto combine) {
    if (of_sum && of_row) {
      of_sum = combine(*of_sum, *of_row);
    } else if (of_row ? sum.figures[Metric::time] == 0 : row.figures[Metric::time] != 0) {
      of_sum = of_row;
    }
  };
  const auto smaller = [](double a, double b) { return std::min(a, b); };
  const auto larger = [](double a, double b) { return std::max(a, b); };
  join(sum.call_times.min, row.call_times.min, smaller);
  join(sum.call_times.max, row.call_times.max, larger);
  join(sum.call_times.first, row.call_times.first, larger);
  join(sum.max_per_run, row.max_per_run, larger);
  join(sum.run_order, row.run_order, smaller);
  std::optional<TimeParts> parts = row.parts;
  if (parts) parts = {weight * parts->cpu, weight * parts->accelerator};
  join(sum.parts, parts, [](TimeParts a, TimeParts b) {
    return TimeParts{a.cpu + b.cpu, a.accelerator + b.accelerator};
  });
}

}  // namespace profwire::tool
