#include "tool/profile/compare.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "tool/common/lists.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/align.hpp"

namespace profwire::tool {
namespace {

double size_of(const Row* row) {
  if (row == nullptr) return 0;
  const Layer* const layer = row->work.layer;
  if (layer == nullptr || layer->macs) return row->work.macs.value_or(0);
  if (layer->calls_subgraphs || row->work.lacks_macs) return 0;
  double sum = 0;
  for (const Shapes* const shapes : {&layer->inputs, &layer->outputs}) {
    for (const Shape* const shape : *shapes) {
      if (shape == nullptr) continue;
      sum += std::accumulate(shape->begin(), shape->end(), 1.0, std::multiplies<>());
    }
  }
  return sum;
}

std::optional<Row> sum_of(const std::vector<Row>& rows, Metric metric) {
  Row sum;
  sum.figures[metric] = total_of(rows, metric);
  for (const Row& row : rows) sum.stddev = combined_stddev(sum.stddev, row.stddev);
  return sum;
}

// Pre: at least one of the sections is not null.
void compare_sections(const Section* before, const Section* after, Comparison& comparison) {
  const Metric metric = comparison.unit.metric;
  const bool is_by_op = comparison.selection.by == Grouping::op;
  const bool has_both = before != nullptr && after != nullptr;
  const bool uses_types = has_both && before->has_types && after->has_types;
  const auto has_layer = [](const Row& row) { return row.work.layer != nullptr; };
  const bool uses_layers =
      has_both && has_any(before->rows, has_layer) && has_any(after->rows, has_layer);
  const auto rows_of = [&](const Profile& profile, const Section* section) {
    if (section == nullptr) return std::vector<Row>();
    std::vector<Row> rows = select_rows(profile, *section, comparison.selection, comparison.texts);
    // A device's rows have only a type to be matched by, and a layer's name says more.
    for (Row& row : rows) {
      if (uses_layers && has_layer(row)) row.stem = row.layer_name();
    }
    return rows;
  };
  ComparedSection compared{after != nullptr ? after : before, before};
  std::vector<Row>& old_rows = compared.old_rows = rows_of(comparison.old_profile, before);
  std::vector<Row>& new_rows = compared.new_rows = rows_of(comparison.new_profile, after);
  if (old_rows.empty() && new_rows.empty() && compared.section->role != Role::run) return;

  // The mean of n runs is uncertain by σ/√n, and noise is up to twice that. For under four runs,
  // whose σ says little, it is σ.
  const auto noise_of =
      [](std::optional<double> stddev, const Profile& profile, const Section* section) {
        return stddev ? *stddev * std::min(1.0, 2 / std::sqrt(profile.runs_of(*section))) : 0;
      };
  const auto change_of = [&](const std::optional<Row>& was, const std::optional<Row>& is) {
    Change change;
    if (was) change.before = was->figures[metric];
    if (is) change.after = is->figures[metric];
    const std::optional<double> old_stddev = was ? was->stddev : std::nullopt;
    const std::optional<double> new_stddev = is ? is->stddev : std::nullopt;
    if (metric != Metric::time || !(old_stddev || new_stddev)) return change;
    change.stddev = combined_stddev(old_stddev, new_stddev);
    change.noise = std::hypot(noise_of(old_stddev, comparison.old_profile, before),
                              noise_of(new_stddev, comparison.new_profile, after));
    return change;
  };
  compared.total = change_of(before != nullptr ? sum_of(before->rows, metric) : std::nullopt,
                             after != nullptr ? sum_of(after->rows, metric) : std::nullopt);
  compared.kept = change_of(old_rows.empty() ? std::nullopt : sum_of(old_rows, metric),
                            new_rows.empty() ? std::nullopt : sum_of(new_rows, metric));

  // Rows that are not in run order are sorted, so that aligning them matches them by name.
  if (!is_by_op || !comparison.old_profile.in_run_order || !comparison.new_profile.in_run_order) {
    const auto by_name = [uses_types](const Row& a, const Row& b) {
      return a.stem != b.stem ? a.stem < b.stem : uses_types && a.type < b.type;
    };
    std::stable_sort(old_rows.begin(), old_rows.end(), by_name);
    std::stable_sort(new_rows.begin(), new_rows.end(), by_name);
  }
  const auto partners = pair_rows(old_rows, new_rows, metric, uses_types, uses_types && is_by_op);
  std::vector<Change>& changes = compared.changes;
  std::vector<const Row*> old_row_of(new_rows.size());
  for (std::size_t i = 0; i != partners.size(); ++i) {
    if (partners[i] != unpaired) {
      old_row_of[partners[i]] = &old_rows[i];
    } else {
      changes.push_back({old_rows[i].figures[metric], {}, {}, {}, &old_rows[i]});
    }
  }
  for (std::size_t j = 0; j != new_rows.size(); ++j) {
    changes.push_back(old_row_of[j] != nullptr ? change_of(*old_row_of[j], new_rows[j])
                                               : Change{{}, new_rows[j].figures[metric]});
    changes.back().old_row = old_row_of[j];
    changes.back().new_row = &new_rows[j];
  }
  std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
    return std::pair(std::fabs(a.amount()), !a.is_unchanged()) >
           std::pair(std::fabs(b.amount()), !b.is_unchanged());
  });
  comparison.sections.push_back(std::move(compared));
}

// Breakdowns are matched by kind and name. Indexes are removed from the name, because a device
// names nested events after the ops around them, as in "WHILE:3/IF:0". The kind is used in place of
// the role, because a subgraph that has outgrown the ops that could call it is taken for a
// signature, and must still be matched.
std::pair<std::string_view, std::string> breakdown_key(const Section& section) {
  std::string stems;
  for (std::string_view rest = section.name; !rest.empty();) {
    stems.append(split_index(take_until(rest, '/')).stem).append("/");
  }
  return {role_spec(section.role_in_text()).kind, stems};
}

}  // namespace

std::optional<double> Change::percent() const {
  if (is_unchanged()) return 0;
  return after && before > 0.0 ? std::optional(100 * amount() / *before) : std::nullopt;
}

std::string_view Change::status(Metric metric) const {
  if (!before || !after) return before ? "removed" : "added";
  if (amount() == 0) return "unchanged";
  if (metric == Metric::time) return amount() > 0 ? "slower" : "faster";
  return amount() > 0 ? "larger" : "smaller";
}

std::optional<double> Change::size_ratio() const {
  const double old_size = size_of(old_row);
  const double new_size = size_of(new_row);
  if (old_size <= 0 || new_size <= 0 || !is_usable(old_size + new_size)) return std::nullopt;
  return new_size / old_size;
}

// The ratio of the times is the product of those of the sizes, the calls and the speeds.
std::string_view Change::cause() const {
  const std::optional<double> size = size_ratio();
  if (!size || amount() == 0) return {};
  // The MACs of a group are those of all its calls.
  const double calls =
      new_row->work.time_of_macs ? 1 : new_row->calls.value_or(1) / old_row->calls.value_or(1);
  const double speed = *after / *before / *size / calls;
  const auto is_over = [this](double a, double b) { return amount() > 0 ? a > b : a < b; };
  if (is_over(*size, speed) && !is_over(calls, *size)) return "size";
  return is_over(calls, speed) ? "calls" : "speed";
}

std::string Change::calls_text() const {
  if (old_row == nullptr || new_row == nullptr || !old_row->calls || !new_row->calls) return {};
  const std::string old_calls = with_commas_trimmed(*old_row->calls, 2);
  const std::string new_calls = with_commas_trimmed(*new_row->calls, 2);
  return old_calls == new_calls ? "" : old_calls + " → " + new_calls;
}

Comparison compare(const Profile& old_profile, const Profile& new_profile, Unit unit,
                   const Selection& selection) {
  Comparison comparison{old_profile, new_profile, unit, selection};
  if (old_profile.whole_run && new_profile.whole_run && unit.metric == Metric::time) {
    comparison.whole_run = Change{old_profile.whole_run->mean, new_profile.whole_run->mean};
  }
  // Sections with the same key are paired in the order in which they appear.
  std::multimap<std::pair<std::string_view, std::string>, const Section*> left;
  for (const Section& section : old_profile.sections) {
    if (section.role == Role::run || !section.has_metric[unit.metric]) continue;
    left.emplace(breakdown_key(section), &section);
  }
  compare_sections(&old_profile.run(), &new_profile.run(), comparison);
  for (const Section& section : new_profile.sections) {
    if (section.role == Role::run || !section.has_metric[unit.metric]) continue;
    const auto [match, end] = left.equal_range(breakdown_key(section));
    compare_sections(match != end ? match->second : nullptr, &section, comparison);
    if (match != end) left.erase(match);
  }
  for (const auto& gone : left) compare_sections(gone.second, nullptr, comparison);
  return comparison;
}

}  // namespace profwire::tool
