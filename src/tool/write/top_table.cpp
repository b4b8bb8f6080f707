// Writes top's ranking as a table for people.
#include <algorithm>
#include <cmath>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

// With a model, the columns about layers are kept in preference to the others. CALLS is among the
// first to go if every row has one call.
std::vector<Column> columns_of(const TopReport& top) {
  bool has_one_call = true;
  for (const RankedSection& ranked : top.sections) {
    const std::size_t shown = within(top.row_limit.value_or(20), ranked.rows.size());
    for (std::size_t i = 0; i != shown; ++i) has_one_call &= ranked.rows[i].calls == 1.0;
  }
  using Kind = Column::Kind;
  const bool layers = top.profile.has_layers;
  return {{top.unit.heading()},
          {"±", Kind::number, 1},
          {"SHARE"},
          {"CUM.", Kind::number, layers ? 1 : 4},
          {"", Kind::bar, layers ? 3 : 6},
          {"CPU", Kind::number, 5},
          {"ACCEL.", Kind::number, 5},
          {"MAX CALL", Kind::number, layers ? 1 : 5},
          {"CALLS", Kind::number, has_one_call ? 1 : (layers ? 6 : 3)},
          {"OPS", Kind::number, 2},
          {"MACS", Kind::number, 7},
          {top.unit.time_is_ticks ? "TICKS/MAC" : "NS/MAC", Kind::number, 8},
          {"CONSTANTS", Kind::number, 2},
          {"INPUT", Kind::shape, 4},
          {"OUTPUT", Kind::shape, 5},
          {"TYPE", Kind::op_type, layers ? 6 : 2},
          name_column(top.selection.by),
          {"LAYER", Kind::name}};
}

// The first of the tensors, as in "1x25x5x64".
std::string shape_cell(const Shapes& shapes) {
  if (shapes.empty() || shapes.front() == nullptr) return {};
  return shapes.front()->empty() ? "scalar" : shape_text(*shapes.front(), "x");
}

// It has three significant digits.
std::string time_per_mac_cell(const Row& row, const Unit& unit) {
  const std::optional<double> rate = row.time_per_mac();
  if (!rate || unit.metric != Metric::time) return {};
  const double shown = unit.time_is_ticks ? *rate : *rate * 1e3;
  const double decimals = shown > 0 ? 2 - std::floor(std::log10(shown)) : 0;
  return with_commas(shown, static_cast<int>(std::clamp(decimals, 0.0, 6.0)));
}

// Without -n, rows that cost nothing are left out, unless all rows cost nothing. A single leftover
// row is shown, since "… 1 more" would take the same line.
std::size_t count_to_show(const TopReport& top, const RankedSection& ranked) {
  const std::size_t all = ranked.rows.size();
  if (top.row_limit) return within(top.row_limit, all);
  std::size_t count = std::min(all, usual_row_count(*ranked.section));
  while (ranked.kept_total > 0 && ranked.rows[count - 1].figures[top.unit.metric] == 0) --count;
  return count + 1 == all ? all : count;
}

void add_ranked_rows(const TopReport& top, const RankedSection& ranked, TextTable& table) {
  const Unit& unit = top.unit;
  const std::vector<Row>& rows = ranked.rows;
  const std::size_t count = count_to_show(top, ranked);
  const bool is_time = unit.metric == Metric::time;
  const bool shows_types = std::any_of(rows.data(), rows.data() + count, name_hides_type);
  const auto is_accelerated = [](auto& row) { return row.parts && row.parts->accelerator != 0; };
  const bool shows_parts = is_time && has_any(rows, is_accelerated);
  const bool is_main = ranked.section->role == Role::run || ranked.section->role == Role::stage;
  const Layer no_layer;
  for (std::size_t i = 0; i != count; ++i) {
    const Row& row = rows[i];
    const double figure = row.figures[unit.metric];
    const bool has_stddev = is_time && row.stddev && figure > 0;
    const bool counts_ops = top.selection.by != Grouping::op && row.op_count != 0;
    // If the op was called only once in all, its slowest call would just repeat its time.
    const bool has_max =
        is_time && row.call_times.max && (top.profile.runs != 1 || row.calls != 1.0);
    const Layer& layer = row.work.layer != nullptr ? *row.work.layer : no_layer;
    table.add_row(
        {{unit.cell(figure)},
         {has_stddev ? "±" + with_commas(100 * *row.stddev / figure) + "%" : "", Style::dim},
         {percent(share_of(figure, ranked.total)), Style::bold},
         {percent(ranked.cumulative_shares[i]), Style::dim},
         {"", is_main ? Style::accent : Style::dim, share_of(figure, rows[0].figures[unit.metric])},
         {shows_parts && row.parts ? unit.cell(row.parts->cpu) : ""},
         {shows_parts && row.parts ? unit.cell(row.parts->accelerator) : ""},
         {has_max ? unit.cell(*row.call_times.max) : ""},
         {row.calls ? with_commas_trimmed(*row.calls, 2) : ""},
         {counts_ops ? with_commas(static_cast<double>(row.op_count)) : ""},
         {row.work.macs ? Unit{Metric::flops}.cell(*row.work.macs) : ""},
         {time_per_mac_cell(row, unit), Style::bold},
         {row.work.constant_bytes > 0.0 ? Unit{Metric::memory}.cell(*row.work.constant_bytes) : ""},
         {shape_cell(layer.inputs)},
         {shape_cell(layer.outputs)},
         {std::string(shows_types ? row.type : "")},
         {op_cell(row)},
         {std::string(layer.first_name())}});
  }
  if (count == rows.size()) return;
  const double rest = total_of({rows.data() + count, rows.data() + rows.size()}, unit.metric);
  const std::string share = percent(share_of(rest, ranked.total));
  table.add_rest({unit.cell(rest), "", share, percent(ranked.cumulative_shares.back())},
                 rows.size() - count);
}

std::string whole_run_text(const WholeRun& whole, const Unit& unit) {
  std::string text = "Whole run: mean " + unit.phrase(whole.mean);
  if (whole.min) text += " · least " + unit.phrase(*whole.min);
  if (whole.max) text += " · most " + unit.phrase(*whole.max);
  if (whole.between_ops) {
    text += " · " + unit.phrase(*whole.between_ops) + " between ops (" +
            percent(share_of(*whole.between_ops, whole.mean)) + ")";
  }
  if (whole.rows_include_warmup) text += " · without the warm-up, which the ops include";
  if (whole.is_of_some_inputs) text += " · of only " + counted(whole.runs, "run");
  return text;
}

std::string what_is_kept(const TopReport& top, const RankedSection& run) {
  std::size_t ops = 0;
  for (const Row& row : run.rows) ops += row.op_count;
  std::string text = (ops != 0 ? counted(ops, "op") + " · " : "") +
                     top.unit.phrase(run.kept_total) + " · " +
                     percent(share_of(run.kept_total, run.total)) + " of the total";
  if (run.rows.empty()) text = "no op of the run";
  const double inside =
      kept_in_breakdowns(top.profile, Accounting::in_the_total, top.selection, top.unit.metric);
  if (inside == 0 || run.kept_total == run.total) return text;
  return text + " · and " + top.unit.phrase(inside) + " in the breakdowns below";
}

void add_ranked_run(const TopReport& top, TextTable& table) {
  const Profile& profile = top.profile;
  const RankedSection& run = top.sections.front();
  const Unit& unit = top.unit;
  std::string facts = " · " + describe_profile(profile);
  if (profile.run().rows.empty()) {
    return table.add_sentence({{std::string(no_runs_text), Style::bold}, {facts, Style::dim}});
  }
  // A total that was scaled is also given in full, as in "14.55 ms (14,553.8 µs)".
  const bool is_scaled =
      !unit.is_ticks() && run.total >= 1000 && run.total < scientific_notation_from;
  const char* const symbol = PerMetric<const char*>{{" µs", " B", "", ""}}[unit.metric];
  if (is_scaled) facts = " (" + with_commas_trimmed(run.total, 2) + symbol + ")" + facts;
  table.add_sentence({{unit.phrase(run.total, is_scaled ? 4 : 5), Style::bold},
                      {unit.metric == Metric::params ? "" : " per run"},
                      {facts, Style::dim}});
  if (profile.whole_run) table.add_line(whole_run_text(*profile.whole_run, unit));
  const std::string part = partial_cover_text(profile);
  if (!part.empty()) table.add_line("The " + part + ".", Style::bold);
  if (const auto& totals = top.totals) {
    table.add_line("Between " + counted(profile.measurements.size(), profile.measurement_noun) +
                   ": least " + unit.phrase(totals->min) + " · most " + unit.phrase(totals->max) +
                   " · deviation " + unit.phrase(totals->stddev, 3) + " (" +
                   percent(share_of(totals->stddev, run.total)) + ")");
  }
  if (unit.is_ticks() && profile.lacks_tick_rate()) {
    table.add_line("The tick rate is unknown; --tick-hz gives times.", Style::dim);
  }
  if (const auto& filter = top.selection.filter) {
    table.add_line("Matching " + detail::quoted_excerpt(*filter) + ": " + what_is_kept(top, run));
  }
  if (profile.has_only_whole_runs) table.add_line("No op was recorded.", Style::dim);
  if (top.sections.size() == 1 && (run.rows.empty() || profile.has_only_whole_runs)) return;
  table.add_headings();
  add_ranked_rows(top, run, table);
}

}  // namespace

void write_top_table(const TopReport& top, Output& output) {
  TextTable table(columns_of(top));
  if (top.series != nullptr) {
    if (!top.series->is_first) table.add_line("");
    table.add_line("Dump " + std::to_string(top.series->dump), Style::bold);
  }
  add_ranked_run(top, table);
  const std::size_t limit = std::max(breakdowns_in_a_table, top.row_limit.value_or(0));
  std::size_t count = 0;
  for (const RankedSection& ranked : top.sections) {
    const Section& section = *ranked.section;
    if (section.role == Role::run || !section.has_metric[top.unit.metric] || ++count > limit)
      continue;
    table.add_line("");
    table.add_sentence(
        {{breakdown_title(section), Style::bold},
         {": " + top.unit.phrase(ranked.total)},
         {" · " + macs_text(section.total_macs()) + breakdown_remark(section), Style::dim}});
    add_ranked_rows(top, ranked, table);
  }
  add_breakdowns_left_out(count, limit, table);
  table.write(output);
}

}  // namespace profwire::tool
