// Writes diff's comparison as a table for people.
#include <cmath>
#include <map>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

std::string sign_of(double amount) { return amount > 0 ? "+" : (amount < 0 ? "-" : ""); }

std::string signed_percent(const Change& change) {
  const std::optional<double> size = change.before ? change.percent() : std::nullopt;
  return size ? sign_of(*size) + percent(std::fabs(*size) / 100) : "";
}

bool is_significant(const Change& change) { return !change.is_noise() && !change.is_unchanged(); }

Style style_of(const Change& change) {
  if (!is_significant(change)) return Style::dim;
  return change.after > change.before ? Style::worse : Style::better;
}

std::string_view word_for(const Change& change, Metric metric) {
  if (change.is_noise()) return "noise";
  if (metric != Metric::time || change.cause() != "size") return change.status(metric);
  return change.amount() > 0 ? "bigger" : "smaller";
}

std::string from_and_to(const Change& total, const Unit& unit) {
  if (!total.before || !total.after) return unit.phrase(std::fabs(total.amount()));
  return unit.phrase(*total.before) + " → " + unit.phrase(*total.after);
}

Cell summary_of(const Change& total, const Unit& unit) {
  std::string text(total.status(unit.metric));
  if (total.before && total.after && total.amount() != 0) {
    text = unit.phrase(std::fabs(total.amount())) + " " + text;
    if (total.percent()) text += " (" + signed_percent(total) + ")";
    if (total.is_noise()) text += ", within the noise";
  }
  return {text, is_significant(total) ? style_of(total) : Style::plain};
}

std::string tally(const std::vector<Change>& changes, Metric metric) {
  std::map<std::string_view, double> counts;
  for (const Change& change : changes) ++counts[word_for(change, metric)];
  std::string text;
  std::string_view words = "slower larger bigger faster smaller added removed unchanged noise";
  while (!words.empty()) {
    const std::string word(take_until(words, ' '));
    if (counts.count(word) == 0) continue;
    text += (text.empty() ? "" : " · ") + with_commas(counts[word]);
    text += (word == "noise" ? " within the " : " ") + word;
  }
  return changes.empty() ? std::string(no_runs_text) : text;
}

// Shows the largest changes, and then up to half as many again that are not noise, so that large
// noise cannot hide every significant change. With -n, it shows just that many rows.
void add_changes(const ComparedSection& compared, const Unit& unit, RowLimit row_limit,
                 TextTable& table) {
  const std::vector<Change>& changes = compared.changes;
  const auto hides_type = [](const Change& change) { return name_hides_type(change.row()); };
  const bool shows_types = has_any(changes, hides_type);
  const auto signed_cell = [&](double amount) {
    return sign_of(amount) + unit.cell(std::fabs(amount));
  };
  const std::size_t usual = usual_row_count(*compared.section);
  std::size_t shown = 0;
  std::size_t left_out = 0;
  CompensatedSum rest;
  for (const Change& change : changes) {
    if (change.is_unchanged()) break;
    if (shown >= row_limit.value_or(change.is_noise() ? usual : usual + usual / 2)) {
      ++left_out;
      rest.add(change.amount());
      continue;
    }
    ++shown;
    const Row& row = change.row();
    const Style style = style_of(change);
    const Style plain = change.is_noise() ? Style::dim : Style::plain;
    Change size, per_mac;
    if (unit.metric == Metric::time && change.size_ratio().value_or(1) != 1) {
      size = {1, change.size_ratio()};
      per_mac = {change.old_row->time_per_mac(), row.time_per_mac()};
    }
    table.add_row(
        {{signed_cell(change.amount()), style},
         {signed_percent(change), plain},
         {std::string(word_for(change, unit.metric)), style},
         {"", style, share_of(std::fabs(change.amount()), std::fabs(changes[0].amount()))},
         {change.before ? unit.cell(*change.before) : "", plain},
         {change.after ? unit.cell(*change.after) : "", plain},
         {change.calls_text(), plain},
         {signed_percent(size), plain},
         {signed_percent(per_mac), plain},
         {std::string(shows_types ? row.type : ""), plain},
         {op_cell(row), plain},
         {std::string(row.layer_name()), plain}});
  }
  if (left_out != 0) table.add_rest({signed_cell(rest.value())}, left_out);
}

void add_compared_run(const Comparison& comparison, RowLimit row_limit, TextTable& table) {
  const Profile& before = comparison.old_profile;
  const Profile& after = comparison.new_profile;
  const ComparedSection& run = comparison.sections.front();
  const Unit& unit = comparison.unit;
  const std::string arena_text = "Arena: " + bytes_text(before.arena_bytes.value_or(0)) + " → " +
                                 bytes_text(after.arena_bytes.value_or(0));
  if (run.section->name == arena_name) {
    return table.add_sentence({{arena_text, Style::bold}, {": "}, summary_of(run.total, unit)});
  }
  const bool is_time = unit.metric == Metric::time;
  const bool is_per_run = after.whole_model ? is_time : unit.metric != Metric::params;
  table.add_sentence({{from_and_to(run.total, unit), Style::bold},
                      {is_per_run ? " per run: " : ": "},
                      summary_of(run.total, unit)});
  if (after.whole_model) return;
  if (const auto& whole = comparison.whole_run; whole && !after.has_only_whole_runs) {
    table.add_sentence(
        {{"Whole run: " + from_and_to(*whole, unit) + ": "}, summary_of(*whole, unit)});
  } else if (!whole && is_time && (before.whole_run || after.whole_run)) {
    const std::string mean = unit.phrase((before.whole_run ? before : after).whole_run->mean);
    const char* const side = before.whole_run ? "old profile" : "new profile";
    table.add_line("Whole run: " + mean + ", known only for the " + side, Style::dim);
  }
  if (before.arena_bytes && after.arena_bytes && before.arena_bytes != after.arena_bytes) {
    table.add_line(arena_text);
  }
  const Change macs{before.total_macs(), after.total_macs()};
  if (macs.before && macs.after && !macs.is_unchanged()) {
    table.add_line("MACs: " + with_commas(*macs.before) + " → " + with_commas(*macs.after));
  }
  if (const auto& filter = comparison.selection.filter) {
    const std::string title = "Matching " + detail::quoted_excerpt(*filter) + ": ";
    if (run.changes.empty()) return table.add_line(title + "no op of the run");
    const double share = share_of(run.kept.after.value_or(0), *run.total.after);
    table.add_sentence({{title + from_and_to(run.kept, unit) + ": "},
                        summary_of(run.kept, unit),
                        {" · " + percent(share) + " of the new total", Style::dim}});
  }
  table.add_line(tally(run.changes, unit.metric), Style::dim);
  if (run.changes.empty() || run.changes.front().is_unchanged()) return;
  table.add_headings();
  add_changes(run, unit, row_limit, table);
}

}  // namespace

void write_diff_table(const Comparison& comparison, RowLimit row_limit, Output& output) {
  TextTable table({{"CHANGE"},
                   {"%", Column::Kind::number, 7},
                   {"", Column::Kind::word},
                   {"", Column::Kind::bar, 1},
                   {"OLD", Column::Kind::number, 3},
                   {"NEW", Column::Kind::number, 4},
                   {"CALLS", Column::Kind::number, 6},
                   {"SIZE", Column::Kind::number, 6},
                   {"PER MAC", Column::Kind::number, 5},
                   {"TYPE", Column::Kind::op_type, 2},
                   name_column(comparison.selection.by),
                   {"LAYER", Column::Kind::name}});
  add_compared_run(comparison, row_limit, table);
  std::size_t count = 0;
  for (const ComparedSection& compared : comparison.sections) {
    const Section& section = *compared.section;
    const bool differs = has_any(compared.changes, is_significant);
    if (section.role == Role::run || !differs || ++count > breakdowns_in_a_table) continue;
    table.add_line("");
    table.add_sentence({{breakdown_title(section), Style::bold},
                        {": " + from_and_to(compared.total, comparison.unit)},
                        {" · " + breakdown_remark(section), Style::dim}});
    add_changes(compared, comparison.unit, row_limit, table);
  }
  add_breakdowns_left_out(count, breakdowns_in_a_table, table);
  table.write(output);
}

}  // namespace profwire::tool
