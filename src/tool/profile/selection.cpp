#include "tool/profile/selection.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/unicode.hpp"
#include "tool/profile/stacks.hpp"

namespace profwire::tool {
namespace {

// Adds up rows into groups, each of which becomes one row.
class Groups {
 public:
  std::size_t size() const { return groups_.size(); }

  void open(std::string_view name, std::string_view type) {
    groups_.push_back({name, name, type, Tree::root, {}, {}, {}, 0});
    sums_.emplace_back();
  }

  void add(std::size_t position, const Row& row) {
    Row& group = groups_[position];
    // A group's first call is that of the op that runs first, whereas merge_call_details() would
    // keep the slowest of the first calls.
    const bool runs_first = row.run_order && (!group.run_order || row.run_order < group.run_order);
    const std::optional<double> first = (runs_first ? row : group).call_times.first;
    merge_call_details(row, 1, group);
    group.call_times.first = group.run_order ? first : std::nullopt;
    group.max_per_run.reset();
    for (const Metric metric : all_metrics) {
      CompensatedSum& sum = sums_[position][metric];
      sum.add(row.figures[metric]);
      group.figures[metric] = sum.value();
    }
    if (row.calls) group.calls = group.calls.value_or(0) + *row.calls;
    group.stddev = combined_stddev(group.stddev, row.stddev);
    group.op_count += row.op_count;
    Work& work = group.work;
    if (const auto bytes = row.work.constant_bytes)
      work.constant_bytes = work.constant_bytes.value_or(0) + *bytes;
    work.lacks_macs |= row.work.lacks_macs;
    if (work.lacks_macs) {
      work.macs.reset();
    } else if (const auto macs = row.macs_per_run()) {
      work.macs = work.macs.value_or(0) + *macs;
      work.time_of_macs = work.time_of_macs.value_or(0) + row.figures[Metric::time];
    }
  }

  std::vector<Row> finish() && { return std::move(groups_); }

 private:
  std::vector<Row> groups_;
  std::vector<PerMetric<CompensatedSum>> sums_;
};

std::vector<Row> rows_by_type(const std::vector<Row>& rows) {
  Groups groups;
  std::map<std::string_view, std::size_t> positions;
  for (const Row& row : rows) {
    const std::string_view untyped = row.op_count == 0 ? row.name : "(no type)";
    const std::string_view name = row.type.empty() ? untyped : row.type;
    const auto [position, is_new] = positions.try_emplace(name, groups.size());
    if (is_new) groups.open(name, row.type);
    groups.add(position->second, row);
  }
  return std::move(groups).finish();
}

std::string scope_name(const Tree& tree, Tree::Id id, Hierarchy hierarchy) {
  // A Python line may have slashes in its file name, so it needs another separator.
  const char* const separator = hierarchy == Hierarchy::call_site ? " > " : "/";
  std::string name;
  for (const Tree::Id step : path_to(tree, id)) {
    name.append(tree[step].label).append(step == id ? "" : separator);
  }
  return name;
}

std::vector<Row> rows_by_scope(const Profile& profile, const std::vector<Row>& rows,
                               std::size_t depth, TextStore& texts) {
  const Stacks stacks = build_stacks(profile, rows);
  const Tree& tree = stacks.tree;
  // A frame's scope is its ancestor at `depth`, or the frame itself if it is no deeper.
  std::vector<Tree::Id> scope_of(tree.size());
  for (Tree::Id id = 1; id != tree.size(); ++id) {
    scope_of[id] = tree[id].depth <= depth ? id : scope_of[tree[id].parent];
  }
  Groups groups;
  std::map<Tree::Id, std::size_t> positions;
  for (std::size_t i = 0; i != rows.size(); ++i) {
    const Tree::Id scope = scope_of[stacks.frame_of_row[i]];
    const auto [position, is_new] = positions.try_emplace(scope, groups.size());
    if (is_new) groups.open(texts.keep(scope_name(tree, scope, profile.hierarchy)), {});
    groups.add(position->second, rows[i]);
  }
  return std::move(groups).finish();
}

bool matches_layer(std::string_view pattern, const Layer& layer) {
  return matches_glob(pattern, layer.first_name()) || matches_glob(pattern, layer.name);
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
  std::vector<Row> kept;
  if (selection.filter) {
    const auto is_kept = [&selection](const Row& row) { return selection.keeps(row); };
    std::copy_if(section.rows.begin(), section.rows.end(), std::back_inserter(kept), is_kept);
  }
  const std::vector<Row>& rows = selection.filter ? kept : section.rows;
  switch (selection.by) {
    case Grouping::type: return rows_by_type(rows);
    case Grouping::scope: return rows_by_scope(profile, rows, selection.depth, texts);
    case Grouping::op: break;
  }
  return rows;
}

double kept_in_breakdowns(const Profile& profile, Accounting accounting, const Selection& selection,
                          Metric metric, const std::set<const Section*>& except) {
  CompensatedSum sum;
  for (const Section& section : profile.sections) {
    if (!section.is_inside_other_ops() || role_spec(section.role).accounting != accounting ||
        except.count(&section) != 0) {
      continue;
    }
    for (const Row& row : section.rows) {
      if (selection.keeps(row)) sum.add(row.figures[metric]);
    }
  }
  return sum.value();
}

}  // namespace profwire::tool
