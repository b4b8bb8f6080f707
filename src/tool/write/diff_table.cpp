// Writes diff's comparison as a table for people.
#include <algorithm>
#include <cmath>
#include <string>

#include "tool/common/numbers.hpp"
#include "tool/profile/titles.hpp"
#include "tool/write/diff.hpp"
#include "tool/write/layers.hpp"
#include "tool/write/listing.hpp"
#include "tool/write/table.hpp"

namespace profwire::tool {
namespace {

std::string sign_of(double amount) { return amount > 0 ? "+" : (amount < 0 ? "-" : ""); }

std::string signed_percent(const Change& change) {
  const std::optional<double> size = change.percent();
  return size ? sign_of(*size) + percent(std::fabs(*size) / 100) : "";
}

// The change from one figure to another, or an empty string if either is unknown.
std::string signed_percent(std::optional<double> before, std::optional<double> after) {
  return signed_percent({{}, {}, {}, before, after, {}});
}

Style style_of(const Change& change) {
  if (change.is_noise() || change.status() == ChangeStatus::unchanged) return Style::dim;
  const bool is_worse =
      change.status() == ChangeStatus::grew || change.status() == ChangeStatus::added;
  return is_worse ? Style::worse : Style::better;
}

bool is_significant(const Change& change) { return style_of(change) != Style::dim; }

class DiffTable {
 public:
  DiffTable(const Comparison& comparison, std::optional<std::size_t> row_limit)
      : comparison_(comparison),
        unit_(comparison.unit),
        row_limit_(row_limit),
        table_({
            {"CHANGE"},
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
            {"LAYER", Column::Kind::layer},
        }) {}

  void write(Output& output) {
    add_run(comparison_.sections.front());
    std::size_t count = 0;
    for (const ComparedSection& compared : comparison_.sections) {
      const auto& changes = compared.changes;
      if (compared.section->role == Role::run) continue;
      if (std::none_of(changes.begin(), changes.end(), is_significant)) continue;
      if (++count <= breakdowns_in_a_table) add_breakdown(compared);
    }
    add_breakdowns_left_out(count, breakdowns_in_a_table, table_);
    table_.write(output);
  }

 private:
  std::string from_and_to(const Change& total) const {
    if (!total.before || !total.after) return unit_.phrase(std::fabs(total.amount()));
    return unit_.phrase(*total.before) + " → " + unit_.phrase(*total.after);
  }

  Cell summary_of(const Change& total) const {
    std::string text(status_name(total.status(), unit_.metric));
    if (total.status() == ChangeStatus::grew || total.status() == ChangeStatus::shrank) {
      text = unit_.phrase(std::fabs(total.amount())) + " " + text;
      if (total.percent()) text += " (" + signed_percent(total) + ")";
      if (total.is_noise()) text += ", within the noise";
    }
    return {text, is_significant(total) ? style_of(total) : Style::plain};
  }

  std::string_view word_for(const Change& change) const {
    if (unit_.metric != Metric::time || change.cause() != "size")
      return status_name(change.status(), unit_.metric);
    return change.amount() > 0 ? "bigger" : "smaller";
  }

  std::string tally(const std::vector<Change>& changes) const {
    std::string text;
    const auto add = [&](std::string_view word, auto is_counted) {
      const auto count = std::count_if(changes.begin(), changes.end(), is_counted);
      if (count == 0) return;
      text.append(text.empty() ? "" : " · ").append(with_commas(static_cast<double>(count)));
      text.append(" ").append(word);
    };
    for (const std::string_view word :
         {"slower", "larger", "bigger", "faster", "smaller", "added", "removed", "unchanged"}) {
      add(word,
          [&](const Change& change) { return word_for(change) == word && !change.is_noise(); });
    }
    add("within the noise", [](const Change& change) { return change.is_noise(); });
    return changes.empty() ? std::string(no_runs_text) : text;
  }

  static std::string arena_text(double before, double after) {
    return "Arena: " + with_commas(before) + " B → " + with_commas(after) + " B";
  }

  void add_arena(const Change& total) {
    table_.add_sentence(
        {{arena_text(total.before.value_or(0), total.after.value_or(0)), Style::bold},
         {": "},
         summary_of(total)});
  }

  void add_run(const ComparedSection& run) {
    const bool whole_model = comparison_.new_profile.whole_model.has_value();
    if (run.section->name == arena_name) return add_arena(run.total);
    const bool is_per_run =
        whole_model ? unit_.metric == Metric::time : unit_.metric != Metric::params;
    table_.add_sentence({{from_and_to(run.total), Style::bold},
                         {is_per_run ? " per run: " : ": "},
                         summary_of(run.total)});
    if (whole_model) return;
    const bool has_ops = !comparison_.new_profile.has_only_whole_runs;
    if (const auto& whole = comparison_.whole_run; whole && has_ops) {
      table_.add_sentence({{"Whole run: " + from_and_to(*whole) + ": "}, summary_of(*whole)});
    }
    const auto& old_whole = comparison_.old_profile.whole_run;
    const auto& new_whole = comparison_.new_profile.whole_run;
    if (old_whole.has_value() != new_whole.has_value() && unit_.metric == Metric::time) {
      table_.add_sentence(
          {{"Whole run: " + unit_.phrase((old_whole ? *old_whole : *new_whole).mean) +
                ", known only for the " + (old_whole ? "old" : "new") + " profile",
            Style::dim}});
    }
    const std::optional<double> old_arena = comparison_.old_profile.arena_bytes;
    const std::optional<double> new_arena = comparison_.new_profile.arena_bytes;
    if (old_arena && new_arena && old_arena != new_arena) {
      table_.add_sentence({{arena_text(*old_arena, *new_arena)}});
    }
    const std::optional<double> old_macs = comparison_.old_profile.total_macs();
    const std::optional<double> new_macs = comparison_.new_profile.total_macs();
    if (old_macs && new_macs && old_macs != new_macs) {
      table_.add_sentence({{"MACs: " + with_commas(*old_macs) + " → " + with_commas(*new_macs)}});
    }
    if (const auto& filter = comparison_.selection.filter) {
      add_what_is_kept(*filter, run);
      if (run.changes.empty()) return;
    }
    table_.add_sentence({{tally(run.changes), Style::dim}});
    if (run.changes.empty() || run.changes.front().status() == ChangeStatus::unchanged) return;
    table_.add_blank_line();
    table_.add_headings();
    add_rows(run.changes, rows_in_a_table);
  }

  void add_what_is_kept(std::string_view filter, const ComparedSection& run) {
    const std::string title = matching_text(filter) + ": ";
    if (run.changes.empty()) return table_.add_sentence({{title + "no op of the run"}});
    const double share = share_of(run.kept.after.value_or(0), *run.total.after);
    table_.add_sentence({{title + from_and_to(run.kept) + ": "},
                         summary_of(run.kept),
                         {" · " + percent(share) + " of the new total", Style::dim}});
  }

  void add_breakdown(const ComparedSection& compared) {
    table_.add_blank_line();
    table_.add_sentence(
        {{breakdown_title(*compared.section), Style::bold},
         {": " + from_and_to(compared.total)},
         {" · " + std::string(role_spec(compared.section->role).remark), Style::dim}});
    add_rows(compared.changes,
             compared.section->role == Role::stage ? rows_in_a_table : rows_in_a_breakdown);
  }

  // Shows the `limit` largest changes, and then up to half as many again that are not noise, so
  // that large noise cannot hide every significant change. With -n, it shows just that many rows.
  void add_rows(const std::vector<Change>& changes, std::size_t limit) {
    shows_types_ = std::any_of(changes.begin(), changes.end(), [](const Change& change) {
      return !name_tells_type(op_cell(*change.row()), change.type);
    });
    std::size_t shown = 0;
    std::size_t left_out = 0;
    CompensatedSum rest;
    for (const Change& change : changes) {
      if (change.status() == ChangeStatus::unchanged) break;
      if (shown < row_limit_.value_or(change.is_noise() ? limit : limit + limit / 2)) {
        ++shown;
        add_row(change, std::fabs(changes.front().amount()));
      } else {
        ++left_out;
        rest.add(change.amount());
      }
    }
    if (left_out != 0) table_.add_rest({signed_cell(rest.value())}, more_rows_text(left_out));
  }

  std::string signed_cell(double amount) const {
    return sign_of(amount) + unit_.cell(std::fabs(amount));
  }

  void add_row(const Change& change, double largest) {
    const Style style = style_of(change);
    const Style rest = change.is_noise() ? Style::dim : Style::plain;
    const bool is_time = unit_.metric == Metric::time;
    const std::string_view status = word_for(change);
    const std::optional<double> size = change.size_ratio();
    const bool is_resized = is_time && size && size != 1.0;
    table_.add_row({{signed_cell(change.amount()), style},
                    {signed_percent(change), rest},
                    {std::string(change.is_noise() ? "noise" : status), style},
                    {"", style, share_of(std::fabs(change.amount()), largest)},
                    {change.before ? unit_.cell(*change.before) : "", rest},
                    {change.after ? unit_.cell(*change.after) : "", rest},
                    {change.calls_text(), rest},
                    {is_resized ? signed_percent(1, size) : "", rest},
                    {is_resized ? signed_percent(change.old_row->time_per_mac(),
                                                 change.new_row->time_per_mac())
                                : "",
                     rest},
                    {std::string(shows_types_ ? change.type : ""), rest},
                    {op_cell(*change.row()), rest},
                    {layer_cell(*change.row()), rest}});
  }

  const Comparison& comparison_;
  Unit unit_;
  std::optional<std::size_t> row_limit_;
  TextTable table_;
  bool shows_types_ = false;  // add_rows() sets this for each section
};

}  // namespace

void write_diff_table(const Comparison& comparison, std::optional<std::size_t> row_limit,
                      Output& output) {
  DiffTable(comparison, row_limit).write(output);
}

}  // namespace profwire::tool
