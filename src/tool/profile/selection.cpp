#include "tool/profile/selection.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/unicode.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/wording.hpp"

namespace profwire::tool {
namespace {

void add_to_group(const Row& row, PerMetric<CompensatedSum>& sums, Row& group) {
  // A group's first call is that of the op that runs first, whereas merge_call_details() would
  // keep the slowest of the first calls.
  const bool runs_first = row.run_order && (!group.run_order || row.run_order < group.run_order);
  const std::optional<double> first = (runs_first ? row : group).call_times.first;
  merge_call_details(row, 1, group);
  group.call_times.first = group.run_order ? first : std::nullopt;
  group.max_per_run.reset();
  for (const Metric metric : all_metrics) {
    sums[metric].add(row.figures[metric]);
    group.figures[metric] = sums[metric].value();
  }
  const auto add = [](std::optional<double>& sum, std::optional<double> more) {
    if (more) sum = sum.value_or(0) + *more;
  };
  add(group.calls, row.calls);
  group.stddev = combined_stddev(group.stddev, row.stddev);
  group.op_count += row.op_count;
  Work& work = group.work;
  add(work.constant_bytes, row.work.constant_bytes);
  add(work.macs, row.macs_per_run());
  work.lacks_macs |= row.work.lacks_macs;
  if (work.lacks_macs) work.macs.reset();
  if (work.macs && row.work.macs) add(work.time_of_macs, row.figures[Metric::time]);
}

// Returns the name of each row's scope, which is its stack down to `depth`.
std::vector<std::string_view> scopes_of(const Profile& profile, const std::vector<Row>& rows,
                                        std::size_t depth, TextStore& texts) {
  const Stacks stacks = build_stacks(profile, without_stages(rows));
  // A Python line may have slashes in its file name, so it needs another separator.
  const char* const separator = profile.hierarchy == Hierarchy::call_site ? " > " : "/";
  std::map<Tree::Id, std::string_view> names;
  std::vector<std::string_view> scopes;
  for (Tree::Id id : stacks.frame_of_row) {
    while (stacks.tree[id].depth > depth) id = stacks.tree[id].parent;
    if (names.count(id) == 0) {
      std::string name;
      for (const Tree::Id step : path_to(stacks.tree, id)) {
        name.append(stacks.tree[step].label).append(step == id ? "" : separator);
      }
      names[id] = texts.keep(name);
    }
    scopes.push_back(names[id]);
  }
  return scopes;
}

// The deviation uses the same weights as the mean.
StatsOfTotals stats_of(const std::vector<Measurement>& measurements, Metric metric, double mean) {
  StatsOfTotals stats{measurements.front().total[metric], 0, 0};
  double squares = 0;
  double weight = 0;
  for (const auto& [totals, runs] : measurements) {
    stats.min = std::min(stats.min, totals[metric]);
    stats.max = std::max(stats.max, totals[metric]);
    squares += runs * (totals[metric] - mean) * (totals[metric] - mean);
    weight += runs;
  }
  if (stats.min != stats.max) stats.stddev = std::sqrt(squares / weight);
  return stats;
}

bool matches_layer(std::string_view pattern, const Layer& layer) {
  return matches_glob(pattern, layer.first_name()) || matches_glob(pattern, layer.name);
}

// Returns the first profile that has rows, and whose run fails the test; or null.
template <class Test>
const NamedProfile* first_without(const std::vector<NamedProfile>& profiles, Test test) {
  for (const NamedProfile& named : profiles) {
    if (!named.profile->run().rows.empty() && !test(named.profile->run())) return &named;
  }
  return nullptr;
}

std::string missing_metric_text(const Profile& profile, Metric missing) {
  const std::string name(metric_name(missing));
  std::string present;
  for (const Metric metric : all_metrics) {
    if (!profile.run().has_metric[metric]) continue;
    present.append(present.empty() ? "" : ", ").append(metric_name(metric));
  }
  const auto has_it = [missing](const Section& section) { return section.has_metric[missing]; };
  const bool is_elsewhere = has_any(profile.sections, has_it);
  return "--metric " + name + " is missing from this profile (" + std::string(profile.source) +
         "), which has " + (present.empty() ? "no figures at all" : present) +
         (is_elsewhere ? "; only a breakdown has " + name + ", as top --format json shows" : "");
}

}  // namespace

// After a mismatch, the most recent star takes one more character and matching resumes behind it.
// Earlier stars never need to be revisited, so the work is at most the product of the two sizes.
bool matches_glob(std::string_view pattern, std::string_view text) {
  const auto after_character = [text](std::size_t at) {
    for (++at; at != text.size() && detail::is_continuation(text[at]);) ++at;
    return at;
  };
  std::size_t next = 0;                   // the position in the pattern
  std::optional<std::size_t> after_star;  // the position in the pattern after the last star
  std::size_t star_ends_at = 0;           // where that star's match ends in the text
  for (std::size_t at = 0; at != text.size();) {
    const bool has_more = next != pattern.size();
    if (has_more && pattern[next] == '*') {
      after_star = ++next;
      star_ends_at = at;
    } else if (has_more && (pattern[next] == '?' || pattern[next] == text[at])) {
      at = pattern[next++] == '?' ? after_character(at) : at + 1;
    } else if (after_star) {
      next = *after_star;
      at = star_ends_at = after_character(star_ends_at);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

bool Selection::keeps(const Row& row) const {
  return !filter || matches_glob(*filter, row.name) ||
         (filters_by_type && matches_glob(*filter, row.type)) ||
         (row.work.layer != nullptr && matches_layer(*filter, *row.work.layer));
}

std::string why_filter_falls_short(const Profile& profile,
                                   const std::optional<std::string>& filter) {
  if (!filter) return {};
  for (const Layer* const layer : profile.hidden_layers) {
    if (!matches_layer(*filter, *layer) || matches_glob(*filter, layer->type)) continue;
    return "the filter matches the layer " + detail::quoted_excerpt(layer->first_name()) +
           ", whose time may be in a row with no layer; filter by type, or leave out --model";
  }
  return {};
}

std::vector<Row> select_rows(const Profile& profile, const Section& section,
                             const Selection& selection, TextStore& texts) {
  std::vector<Row> rows;
  const auto is_kept = [&selection](const Row& row) { return selection.keeps(row); };
  std::copy_if(section.rows.begin(), section.rows.end(), std::back_inserter(rows), is_kept);
  if (selection.by == Grouping::op) return rows;
  const bool by_type = selection.by == Grouping::type;
  std::vector<std::string_view> scopes;
  if (!by_type) scopes = scopes_of(profile, rows, selection.depth, texts);
  std::vector<Row> groups;
  std::map<std::string_view, std::pair<std::size_t, PerMetric<CompensatedSum>>> places_and_sums;
  for (std::size_t i = 0; i != rows.size(); ++i) {
    const Row& row = rows[i];
    const std::string_view untyped = row.op_count == 0 ? row.name : "(no type)";
    const std::string_view name = !by_type ? scopes[i] : (row.type.empty() ? untyped : row.type);
    const auto [entry, is_new] = places_and_sums.insert({name, {groups.size(), {}}});
    if (is_new) groups.emplace_back(Row::without_ops(name)).type = by_type ? row.type : "";
    add_to_group(row, entry->second.second, groups[entry->second.first]);
  }
  return groups;
}

double kept_in_breakdowns(const Profile& profile, Accounting accounting, const Selection& selection,
                          Metric metric, const std::set<const Section*>& except) {
  CompensatedSum sum;
  for (const Section& section : profile.sections) {
    const bool counts = section.accounting() == accounting && except.count(&section) == 0;
    if (!counts || !section.is_inside_other_ops()) continue;
    for (const Row& row : section.rows) {
      if (selection.keeps(row)) sum.add(row.figures[metric]);
    }
  }
  return sum.value();
}

Ranking rank(const Profile& profile, Unit unit, const Selection& selection) {
  const Metric metric = unit.metric;
  Ranking ranking{profile, unit, selection};
  for (const Section& section : profile.sections) {
    std::vector<Row> rows = select_rows(profile, section, selection, ranking.texts);
    if (rows.empty() && section.role != Role::run) continue;
    RankedSection ranked{&section, section.total(metric), total_of(rows, metric), std::move(rows)};
    std::stable_sort(ranked.rows.begin(), ranked.rows.end(), [&](const Row& a, const Row& b) {
      return share_of(a.figures[metric], ranked.total) > share_of(b.figures[metric], ranked.total);
    });
    CompensatedSum so_far;
    for (Row& row : ranked.rows) {
      so_far.add(row.figures[metric]);
      ranked.cumulative_shares.push_back(std::min(1.0, share_of(so_far.value(), ranked.total)));
      // The deviation of the calls still gives diff its noise, but not that from run to run.
      if (profile.has_uneven_stages) row.stddev.reset();
    }
    ranking.sections.push_back(std::move(ranked));
  }
  if (profile.measurements.empty()) return ranking;
  ranking.totals = stats_of(profile.measurements, metric, ranking.sections[0].total);
  return ranking;
}

std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics) {
  const auto lacking = [&](Metric metric) {
    return first_without(profiles, [metric](const Section& run) { return run.has_metric[metric]; });
  };
  Metric chosen = asked.value_or(Metric::time);
  for (const Metric other : {Metric::flops, Metric::params, Metric::memory}) {
    if (asked || lacking(chosen) == nullptr || lacking(other) != nullptr) continue;
    const std::string name(metric_name(other));
    diagnostics.note(lacking(chosen)->file, "time is missing from this profile; showing " + name);
    chosen = other;
  }
  for (const NamedProfile& named : profiles) {
    const std::string text = unusable_figures_text(*named.profile, chosen);
    if (!text.empty()) diagnostics.warning(named.file, text);
  }
  const NamedProfile* const without = lacking(chosen);
  if (without == nullptr) return chosen;
  diagnostics.error(without->file, missing_metric_text(*without->profile, chosen));
  return std::nullopt;
}

std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics) {
  const auto* const no_ops = first_without(profiles, [](const auto& run) { return run.has_ops; });
  const auto* const no_types = first_without(profiles, [](auto& run) { return run.has_types; });
  const Profile& first = *profiles.front().profile;
  const Profile& last = *profiles.back().profile;
  const bool only_one_has_ops = first.run().has_only_types() != last.run().has_only_types();
  const bool defaults_to_types = no_ops != nullptr || (only_one_has_ops && no_types == nullptr);
  const Grouping by = asked.value_or(defaults_to_types ? Grouping::type : Grouping::op);
  const bool by_op = by == Grouping::op;
  const NamedProfile* const unfit = by_op ? no_ops : no_types;
  if (unfit != nullptr && by != Grouping::scope) {
    diagnostics.error(unfit->file,
                      by_op ? "single ops are missing from it, so it can only be shown --by type"
                            : "op types are missing from it, so it can only be shown --by op");
    return std::nullopt;
  }
  const auto of_types = (first.run().has_only_types() ? profiles.front() : profiles.back()).file;
  if (by == Grouping::scope && first.hierarchy != last.hierarchy) {
    diagnostics.warning({},
                        "the profiles' scopes are of different kinds (types, name scopes or Python "
                        "lines), so they do not match");
  } else if (only_one_has_ops && by_op) {
    diagnostics.warning(of_types, "its rows are types, which match no op of the other profile");
  } else if (only_one_has_ops && !asked) {
    diagnostics.note(of_types, "it has only a row for each type, so the comparison is by type");
  }
  return by;
}

}  // namespace profwire::tool
