#include "tool/profile/compare.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/align.hpp"
#include "tool/profile/renamed.hpp"

namespace profwire::tool {
namespace {

bool has_layers(const Section* section) {
  return section != nullptr &&
         std::any_of(section->rows.begin(), section->rows.end(), [](const Row& row) {
           return row.work.layer != nullptr;
         });
}

std::optional<double> size_of(const Row* row) {
  if (row == nullptr) return std::nullopt;
  const Layer* const layer = row->work.layer;
  if (layer == nullptr || layer->macs) return row->work.macs;
  if (layer->calls_subgraphs || row->work.lacks_macs) return std::nullopt;
  double sum = 0;
  for (const Shapes* const shapes : {&layer->inputs, &layer->outputs}) {
    for (const Shape* const shape : *shapes) {
      if (shape != nullptr)
        sum += std::accumulate(shape->begin(), shape->end(), 1.0, std::multiplies<>());
    }
  }
  return sum;
}

class SectionComparer {
 public:
  explicit SectionComparer(Comparison& comparison)
      : comparison_(comparison),
        metric_(comparison.unit.metric),
        keeps_order_(comparison.selection.by == Grouping::op &&
                     comparison.old_profile.in_run_order && comparison.new_profile.in_run_order) {}

  // Pre: at least one of the sections is not null.
  ComparedSection compare(const Section* old_section, const Section* new_section) {
    ComparedSection compared{new_section != nullptr ? new_section : old_section,
                             old_section,
                             {},
                             {},
                             {}};
    keys_.clear();
    uses_types_ = old_section != nullptr && old_section->has_types && new_section != nullptr &&
                  new_section->has_types;
    matches_layers_ = has_layers(old_section) && has_layers(new_section);
    old_share_of_noise_ = share_of_noise(comparison_.old_profile, old_section);
    new_share_of_noise_ = share_of_noise(comparison_.new_profile, new_section);
    Side before = side_of(comparison_.old_profile, old_section);
    Side after = side_of(comparison_.new_profile, new_section);
    compared.total = change_between(before.whole, after.whole);
    compared.kept = change_between(before.kept, after.kept);

    std::vector<std::size_t> partners = align(before.items, after.items);
    if (comparison_.selection.by == Grouping::op && uses_types_)
      pair_renamed_ops(before.rows, after.rows, metric_, partners);
    std::vector<const Row*> old_rows_of_new(after.rows.size());
    for (std::size_t i = 0; i != partners.size(); ++i) {
      if (partners[i] != unpaired) {
        old_rows_of_new[partners[i]] = &before.rows[i];
      } else {
        compared.changes.push_back(change_of(&before.rows[i], nullptr));
      }
    }
    for (std::size_t j = 0; j != after.rows.size(); ++j) {
      compared.changes.push_back(change_of(old_rows_of_new[j], &after.rows[j]));
    }
    const auto weight = [](const Change& change) {
      return std::pair(std::fabs(change.amount()), change.status() != ChangeStatus::unchanged);
    };
    std::stable_sort(compared.changes.begin(),
                     compared.changes.end(),
                     [&](const Change& a, const Change& b) { return weight(a) > weight(b); });
    compared.old_rows = std::move(before.rows);
    compared.new_rows = std::move(after.rows);
    return compared;
  }

 private:
  struct Total {
    std::optional<double> figure;
    std::optional<double> stddev;
  };

  struct Side {
    std::vector<Row> rows;
    std::vector<AlignedItem> items;
    Total whole;
    Total kept;
  };

  // The mean of n runs is uncertain by σ/√n, and noise is up to twice that. For under four runs,
  // whose σ says little, it is σ.
  static double share_of_noise(const Profile& profile, const Section* section) {
    return section == nullptr ? 1 : std::min(1.0, 2 / std::sqrt(profile.runs_of(*section)));
  }

  void set_deviations(std::optional<double> before, std::optional<double> after,
                      Change& change) const {
    change.stddev = combined_stddev(before, after);
    if (!change.stddev) return;
    change.noise = std::hypot(before.value_or(0) * old_share_of_noise_,
                              after.value_or(0) * new_share_of_noise_);
  }

  Change change_between(const Total& before, const Total& after) const {
    Change change{{}, {}, {}, before.figure, after.figure, {}};
    set_deviations(before.stddev, after.stddev, change);
    return change;
  }

  Total total_over(const std::vector<Row>& rows) const {
    Total total{total_of(rows, metric_), {}};
    for (const Row& row : rows) total.stddev = combined_stddev(total.stddev, stddev_of(row));
    return total;
  }

  std::pair<std::string_view, std::string_view> key_of(const Row& row) const {
    return {row.stem, uses_types_ ? row.type : ""};
  }

  // If the rows are not in run order, they are sorted by key, so that aligning them amounts to
  // matching them by name.
  Side side_of(const Profile& profile, const Section* section) {
    if (section == nullptr) return {};
    Side side;
    side.rows = select_rows(profile, *section, comparison_.selection, comparison_.texts);
    // A device's rows have only a type to be matched by, and a layer's name says more.
    for (Row& row : side.rows) {
      if (matches_layers_ && row.work.layer != nullptr) row.stem = row.work.layer->first_name();
    }
    side.whole = total_over(section->rows);
    if (!side.rows.empty()) side.kept = total_over(side.rows);
    if (!keeps_order_) {
      std::stable_sort(side.rows.begin(), side.rows.end(), [this](const Row& a, const Row& b) {
        return key_of(a) < key_of(b);
      });
    }
    for (const Row& row : side.rows) {
      const std::size_t key = keys_.try_emplace(key_of(row), keys_.size()).first->second;
      side.items.push_back({key, row.figures[metric_]});
    }
    return side;
  }

  std::optional<double> stddev_of(const Row& row) const {
    return metric_ == Metric::time ? row.stddev : std::nullopt;
  }

  double best_case_of(const Row& row) const {
    return metric_ == Metric::time ? row.call_times.min.value_or(0) * row.calls.value_or(0) : 0;
  }

  Change change_of(const Row* before, const Row* after) const {
    const Row& named = after != nullptr ? *after : *before;
    Change change{named.name, named.type, {}, {}, {}, {}};
    change.old_row = before;
    change.new_row = after;
    if (after != nullptr) {
      change.after = after->figures[metric_];
      change.best_case_after = best_case_of(*after);
    }
    if (before == nullptr) return change;
    change.old_name = before->name;
    change.before = before->figures[metric_];

    if (after != nullptr) set_deviations(stddev_of(*before), stddev_of(*after), change);
    return change;
  }

  Comparison& comparison_;
  Metric metric_;
  bool keeps_order_;
  bool uses_types_ = false;
  bool matches_layers_ = false;
  double old_share_of_noise_ = 1;
  double new_share_of_noise_ = 1;
  // Gives each key the small number that align() needs.
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> keys_;
};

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

std::string_view status_name(ChangeStatus status, Metric metric) {
  switch (status) {
    case ChangeStatus::grew: return metric == Metric::time ? "slower" : "larger";
    case ChangeStatus::shrank: return metric == Metric::time ? "faster" : "smaller";
    case ChangeStatus::added: return "added";
    case ChangeStatus::removed: return "removed";
    case ChangeStatus::unchanged: break;
  }
  return "unchanged";
}

std::optional<double> Change::percent() const {
  if (!before || !after) return std::nullopt;
  if (amount() == 0) return 0;
  if (*before == 0) return std::nullopt;
  return 100 * amount() / *before;
}

ChangeStatus Change::status() const {
  if (!before) return ChangeStatus::added;
  if (!after) return ChangeStatus::removed;
  if (amount() == 0) return ChangeStatus::unchanged;
  return amount() > 0 ? ChangeStatus::grew : ChangeStatus::shrank;
}

bool Change::is_noise() const {
  return before && after && noise && amount() != 0 && std::fabs(amount()) <= *noise;
}

std::optional<double> Change::size_ratio() const {
  const double old_size = size_of(old_row).value_or(0);
  const double new_size = size_of(new_row).value_or(0);
  if (old_size <= 0 || new_size <= 0 || !is_usable(old_size + new_size)) return std::nullopt;
  return new_size / old_size;
}

// The ratio of the times is the product of those of the sizes, the calls and the speeds.
std::string_view Change::cause() const {
  if (!size_ratio() || !before || !after || amount() == 0) return {};
  const double size = size_ratio().value_or(1);
  // The MACs of a group are those of all its calls.
  const double calls =
      new_row->work.time_of_macs ? 1 : new_row->calls.value_or(1) / old_row->calls.value_or(1);
  const double speed = *after / *before / size / calls;
  const auto is_over = [this](double a, double b) { return amount() > 0 ? a > b : a < b; };
  if (is_over(size, speed) && !is_over(calls, size)) return "size";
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
    Change& change = comparison.whole_run.emplace();
    change.before = old_profile.whole_run->mean;
    change.after = new_profile.whole_run->mean;
  }
  SectionComparer comparer(comparison);
  comparison.sections.push_back(comparer.compare(&old_profile.run(), &new_profile.run()));

  // Breakdowns with the same key are paired in the order in which they appear.
  const auto is_compared = [&unit](const Section& section) {
    return section.role != Role::run && section.has_metric[unit.metric];
  };
  std::multimap<std::pair<std::string_view, std::string>, const Section*> unpaired_old;
  for (const Section& section : old_profile.sections) {
    if (is_compared(section)) unpaired_old.emplace(breakdown_key(section), &section);
  }
  for (const Section& section : new_profile.sections) {
    if (!is_compared(section)) continue;
    const auto key = breakdown_key(section);
    const auto match = unpaired_old.lower_bound(key);
    const bool is_paired = match != unpaired_old.end() && match->first == key;
    comparison.sections.push_back(comparer.compare(is_paired ? match->second : nullptr, &section));
    if (is_paired) unpaired_old.erase(match);
  }
  for (const auto& left : unpaired_old) {
    comparison.sections.push_back(comparer.compare(left.second, nullptr));
  }
  auto& sections = comparison.sections;
  const auto is_empty = [](const ComparedSection& compared) { return compared.changes.empty(); };
  sections.erase(std::remove_if(sections.begin() + 1, sections.end(), is_empty), sections.end());
  return comparison;
}

}  // namespace profwire::tool
