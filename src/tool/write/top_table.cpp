// Writes top's ranking as a table for people.
#include <algorithm>
#include <string>

#include "tool/common/numbers.hpp"
#include "tool/profile/titles.hpp"
#include "tool/write/layers.hpp"
#include "tool/write/listing.hpp"
#include "tool/write/table.hpp"
#include "tool/write/top.hpp"

namespace profwire::tool {
namespace {

// If so, the CALLS column says little, and is among the first that a narrow terminal drops.
bool calls_are_all_one(const TopReport& ranking) {
  const auto is_called_once = [](const RankedRow& entry) { return entry.row->calls == 1.0; };
  return std::all_of(ranking.sections.begin(), ranking.sections.end(), [&](const auto& ranked) {
    const std::size_t shown =
        std::min(ranked.rows.size(), ranking.row_limit.value_or(rows_in_a_table));
    return std::all_of(ranked.rows.data(), ranked.rows.data() + shown, is_called_once);
  });
}

// With a model, the columns about layers are kept in preference to the others.
std::vector<Column> columns_of(const TopReport& ranking) {
  using Kind = Column::Kind;
  const bool has_layers = ranking.profile.has_layers;
  const auto order = [has_layers](int usual, int with_layers) {
    return has_layers ? with_layers : usual;
  };
  return {{std::string(ranking.unit.heading())},
          {"±", Kind::number, 1},
          {"SHARE"},
          {"CUM.", Kind::number, order(4, 1)},
          {"", Kind::bar, order(6, 3)},
          {"CPU", Kind::number, 5},
          {"ACCEL.", Kind::number, 5},
          {"MAX CALL", Kind::number, order(5, 1)},
          {"CALLS", Kind::number, calls_are_all_one(ranking) ? 1 : order(3, 6)},
          {"OPS", Kind::number, 2},
          {"MACS", Kind::number, 7},
          {time_per_mac_heading(ranking.unit), Kind::number, 8},
          {"CONSTANTS", Kind::number, 2},
          {"INPUT", Kind::shape, 4},
          {"OUTPUT", Kind::shape, 5},
          {"TYPE", Kind::op_type, order(2, 6)},
          name_column(ranking.selection.by),
          {"LAYER", Kind::layer}};
}

class TopTable {
 public:
  explicit TopTable(const TopReport& ranking)
      : ranking_(ranking), unit_(ranking.unit), table_(columns_of(ranking)) {}

  void write(Output& output) {
    if (FollowState* const series = ranking_.series) {
      if (!series->is_first) table_.add_blank_line();
      table_.add_sentence({{"Dump " + std::to_string(series->dump), Style::bold}});
    }
    add_run(ranking_.sections.front());
    const std::size_t limit = std::max(breakdowns_in_a_table, ranking_.row_limit.value_or(0));
    std::size_t count = 0;
    for (const RankedSection& ranked : ranking_.sections) {
      if (ranked.section->role == Role::run || !ranked.section->has_metric[unit_.metric]) continue;
      if (++count <= limit) add_breakdown(ranked);
    }
    add_breakdowns_left_out(count, limit, table_);
    table_.write(output);
  }

 private:
  void add_run(const RankedSection& run) {
    const std::string facts = " · " + describe_profile(ranking_.profile);
    if (run.section->rows.empty()) {
      table_.add_sentence({{std::string(no_runs_text), Style::bold}, {facts, Style::dim}});
      return;
    }
    const std::string in_full = unit_.in_full(run.total);
    table_.add_sentence({{unit_.phrase(run.total, in_full.empty() ? 5 : 4), Style::bold},
                         {unit_.metric == Metric::params ? "" : " per run"},
                         {in_full.empty() ? facts : " (" + in_full + ")" + facts, Style::dim}});
    if (ranking_.profile.whole_run) add_whole_run(*ranking_.profile.whole_run);
    if (ranking_.totals) add_totals(*ranking_.totals);
    if (unit_.is_ticks() && ranking_.profile.lacks_tick_rate()) {
      table_.add_sentence({{"The tick rate is unknown; --tick-hz gives times.", Style::dim}});
    }
    if (const auto& filter = ranking_.selection.filter) {
      table_.add_sentence({{matching_text(*filter) + ": " + what_is_kept(run) + kept_inside(run)}});
    }
    if (ranking_.profile.has_only_whole_runs) {
      table_.add_sentence({{"No op was recorded.", Style::dim}});
      if (ranking_.sections.size() == 1) return;
    }
    if (ranking_.sections.size() == 1 && run.rows.empty()) return;
    table_.add_blank_line();
    table_.add_headings();
    if (!run.rows.empty()) add_rows(run, rows_in_a_table, Style::accent);
  }

  void add_totals(const StatsOfTotals& totals) {
    const Profile& profile = ranking_.profile;
    table_.add_sentence(
        {{"Between " + counted(profile.measurements.size(), profile.measurement_noun) + ": least " +
          unit_.phrase(totals.min) + " · most " + unit_.phrase(totals.max) + " · deviation " +
          unit_.phrase(totals.stddev, 3) + " (" +
          percent(share_of(totals.stddev, ranking_.sections[0].total)) + ")"}});
  }

  std::string what_is_kept(const RankedSection& ranked) const {
    if (ranked.rows.empty()) return "no op of the run";
    const std::size_t ops = op_count_of(ranked.selected);
    return (ops != 0 ? counted(ops, "op") + " · " : "") + unit_.phrase(ranked.kept_total) + " · " +
           percent(share_of(ranked.kept_total, ranked.total)) + " of the total";
  }

  std::string kept_inside(const RankedSection& run) const {
    if (run.kept_total == run.total) return {};
    const double inside = kept_in_breakdowns(ranking_.profile,
                                             Accounting::in_the_total,
                                             ranking_.selection,
                                             unit_.metric);
    return inside != 0 ? " · and " + unit_.phrase(inside) + " in the breakdowns below" : "";
  }

  void add_whole_run(const WholeRun& whole) {
    std::string rest;
    if (whole.min) rest += " · least " + unit_.phrase(*whole.min);
    if (whole.max) rest += " · most " + unit_.phrase(*whole.max);
    if (whole.between_ops) {
      rest += " · " + unit_.phrase(*whole.between_ops) + " between ops (" +
              percent(share_of(*whole.between_ops, whole.mean)) + ")";
    }
    if (whole.rows_include_warmup) rest += " · without the warm-up, which the ops include";
    if (whole.is_of_some_inputs) rest += " · of only " + counted(whole.runs, "run");
    table_.add_sentence({{"Whole run: mean " + unit_.phrase(whole.mean) + rest}});
    const std::string part = partial_cover_text(ranking_.profile);
    if (!part.empty()) table_.add_sentence({{"The " + part + ".", Style::bold}});
  }

  void add_breakdown(const RankedSection& ranked) {
    table_.add_blank_line();
    table_.add_sentence({{breakdown_title(*ranked.section), Style::bold},
                         {": " + unit_.phrase(ranked.total)},
                         {" · " + macs_text(ranked.section->total_macs()) +
                              std::string(role_spec(ranked.section->role).remark),
                          Style::dim}});
    // A stage holds the ops that a run would otherwise have.
    const bool is_a_stage = ranked.section->role == Role::stage;
    add_rows(ranked,
             is_a_stage ? rows_in_a_table : rows_in_a_breakdown,
             is_a_stage ? Style::accent : Style::dim);
  }

  double figure_of(const RankedRow& entry) const { return entry.row->figures[unit_.metric]; }

  // Without -n, rows that cost nothing are left out, unless all rows cost nothing. A single
  // leftover row is shown, since "… 1 more" would take the same line.
  std::size_t count_to_show(const RankedSection& ranked, std::size_t usual) const {
    const std::size_t all = ranked.rows.size();
    if (ranking_.row_limit) return std::min(all, *ranking_.row_limit);
    std::size_t count = std::min(all, usual);
    while (ranked.kept_total > 0 && figure_of(ranked.rows[count - 1]) == 0) --count;
    return count + 1 == all ? all : count;
  }

  void add_rows(const RankedSection& ranked, std::size_t usual_count, Style bar_style) {
    const std::size_t count = count_to_show(ranked, usual_count);
    shows_types_ =
        std::any_of(ranked.rows.data(), ranked.rows.data() + count, [](const RankedRow& entry) {
          return !name_tells_type(op_cell(*entry.row), entry.row->type);
        });
    shows_parts_ = std::any_of(ranked.selected.begin(), ranked.selected.end(), [](const Row& row) {
      return row.parts && row.parts->accelerator != 0;
    });
    const double largest = figure_of(ranked.rows.front());
    for (std::size_t i = 0; i != count; ++i) add_row(ranked.rows[i], largest, bar_style);
    if (count == ranked.rows.size()) return;

    CompensatedSum rest;
    for (std::size_t i = count; i != ranked.rows.size(); ++i) rest.add(figure_of(ranked.rows[i]));
    table_.add_rest({unit_.cell(rest.value()),
                     "",
                     percent(share_of(rest.value(), ranked.total)),
                     percent(ranked.rows.back().cumulative_share)},
                    more_rows_text(ranked.rows.size() - count));
  }

  void add_row(const RankedRow& entry, double largest, Style bar_style) {
    const Row& row = *entry.row;
    const double figure = figure_of(entry);
    const bool is_time = unit_.metric == Metric::time;
    const bool has_stddev = is_time && row.stddev && figure > 0;
    const bool counts_ops = ranking_.selection.by != Grouping::op && row.op_count != 0;
    const bool has_parts = is_time && shows_parts_ && row.parts;
    // If the op was called only once in all, its slowest call would just repeat its time.
    const bool repeats = ranking_.profile.runs == 1 && row.calls == 1.0;
    const bool has_max = is_time && row.call_times.max && !repeats;
    const Layer* const layer = row.work.layer;
    const double constants = row.work.constant_bytes.value_or(0);
    table_.add_row(
        {{unit_.cell(figure)},
         {has_stddev ? "±" + with_commas(100 * *row.stddev / figure) + "%" : "", Style::dim},
         {percent(entry.share), Style::bold},
         {percent(entry.cumulative_share), Style::dim},
         {"", bar_style, share_of(figure, largest)},
         {has_parts ? unit_.cell(row.parts->cpu) : ""},
         {has_parts ? unit_.cell(row.parts->accelerator) : ""},
         {has_max ? unit_.cell(*row.call_times.max) : ""},
         {row.calls ? with_commas_trimmed(*row.calls, 2) : ""},
         {counts_ops ? with_commas(static_cast<double>(row.op_count)) : ""},
         {macs_cell(row.work.macs)},
         {time_per_mac_cell(row, unit_), Style::bold},
         {constants > 0 ? Unit{Metric::memory}.cell(constants) : ""},
         {layer != nullptr ? shape_cell(layer->inputs) : ""},
         {layer != nullptr ? shape_cell(layer->outputs) : ""},
         {std::string(shows_types_ ? row.type : "")},
         {op_cell(row)},
         {layer_cell(row)}});
  }

  const TopReport& ranking_;
  Unit unit_;
  TextTable table_;
  // add_rows() sets these for each section.
  bool shows_types_ = false;
  bool shows_parts_ = false;
};

}  // namespace

void write_top_table(const TopReport& ranking, Output& output) { TopTable(ranking).write(output); }

}  // namespace profwire::tool
