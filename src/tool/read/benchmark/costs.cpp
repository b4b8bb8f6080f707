// Works out the time that each op of a printed graph takes in one run, which is called its cost.
//
// A table rounds an op's mean to a microsecond and its calls down, so their product can be far off:
// an op of 200 µs with 15 calls in 10 runs shows 1 call, but costs 300 µs. So the cost is the op's
// share of the Timings line's mean, and the product is the check of it.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "tool/read/benchmark/printed.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool::benchmark {
namespace {

// One table, held against its graph's Timings line and count of nodes.
class CheckedTable {
 public:
  CheckedTable(const PrintedGraph& graph, const PrintedTable& printed)
      : table(printed), graph_(graph) {
    for (const PrintedRow& row : table.rows) {
      listed_ += row.op_count;
      stated_ += stated_cost(row);
      rounding_ += rounding_of(row);
      shares_ += row.share.value_or(0);
      has_shares_ = has_shares_ && row.share;
      share_rounding_ = std::max(six_digits, std::min(share_rounding_, row.share_rounding));
      is_of_2018 = is_of_2018 && row.calls == 0;
    }
    has_shares_ = has_shares_ && !is_of_2018;
    const bool has_all_shares = !has_shares_ || shares_ >= 1 - shares_rounding();
    is_whole =
        graph.op_count ? listed_ >= *graph.op_count : table.damaged_line == 0 && has_all_shares;
    if (graph.timings) {
      runs_ = static_cast<double>(graph.timings->count);
      total_ = graph.timings->mean;
      total_rounding_ = six_digits * total_;
    } else {
      const double part = has_all_shares ? 1 : std::max(shares_, six_digits);
      total_ = stated_ / part;
      total_rounding_ = (rounding_ + shares_rounding() * total_) / part;
    }
  }

  bool is_consistent() const {
    if (graph_.op_count && listed_ > *graph_.op_count) return false;
    if (is_of_2018) return true;
    if (has_shares_ && exceeds(shares_ - 1, shares_rounding())) return false;
    // Some op of the primary graph is called equally often in every run.
    bool adds_up = !is_whole || !graph_.is_primary();
    for (const PrintedRow& row : table.rows) {
      const double more_calls = calls_of(row) - row.calls;
      const double unexplained = std::fabs(surplus_of(row) - more_calls * row.average);
      if (unexplained > tolerance_of(row) + 0.5 * more_calls) return false;
      adds_up = adds_up || has_whole_calls(row);
    }
    if (has_shares_ && !table.has_sums) return adds_up;
    return !exceeds(stated_ - total_, rounding_ + total_rounding_);
  }

  bool gives_a_total() const {
    if (is_of_2018) return is_whole && graph_.timings;
    constexpr double four_digits = 5e-4;
    return is_whole || graph_.timings || (has_shares_ && total_rounding_ < four_digits * total_);
  }

  // The rows add up to the total. Pre: the table is consistent, and gives a total.
  std::vector<Row> rows(TextStore& texts) const {
    std::vector<Row> rows;
    for (const PrintedRow& printed : table.rows) {
      Row& row = rows.emplace_back(row_of(printed, cost_of(printed), texts));
      row.calls = calls_of(printed);
      row.figures[Metric::memory] = 1024 * printed.kilobytes * (table.has_sums ? 1 : *row.calls);
      if (table.kind == TableKind::run_order) row.run_order = static_cast<double>(rows.size() - 1);
    }
    const double sum = total_of(rows, Metric::time);
    if (!is_whole) {
      const PrintedRow rest{"", std::string(unlisted_ops_name)};
      rows.emplace_back(row_of(rest, std::max(0.0, total_ - sum), texts)).op_count = 0;
      return rows;
    }
    // What rounding has left goes to the rows by their time. But a summary has dropped a fraction
    // of a microsecond from every op, however long it took.
    const bool goes_by_ops = sum == 0 || (table.has_sums && !is_of_2018 && sum < total_);
    for (std::size_t i = 0; i != rows.size(); ++i) {
      double& cost = rows[i].figures[Metric::time];
      cost += (total_ - sum) * (goes_by_ops ? table.rows[i].op_count / listed_ : cost / sum);
    }
    return rows;
  }

  const PrintedTable& table;
  bool is_whole = false;
  // Versions of 2018 kept only the first run's times, but divided the calls by the number of runs.
  bool is_of_2018 = true;

 private:
  // Whether the rows have too much, or a whole table too little.
  bool exceeds(double excess, double rounding) const {
    return excess > rounding || (is_whole && excess < -rounding);
  }
  double shares_rounding() const {
    return share_rounding_ * static_cast<double>(table.rows.size());
  }
  double stated_cost(const PrintedRow& row) const {
    return row.average * (table.has_sums ? 1 : row.calls);
  }
  double rounding_of(const PrintedRow& row) const {
    return (table.has_sums ? row.op_count : 0.5 * row.calls) + six_digits * stated_cost(row);
  }
  // How much more the row's share of the total is than its stated cost, and may be by rounding.
  double surplus_of(const PrintedRow& row) const {
    return has_shares_ ? row.share.value_or(0) * total_ - stated_cost(row) : 0;
  }
  double tolerance_of(const PrintedRow& row) const {
    const double dropped = table.has_sums ? graph_.op_count.value_or(listed_) : 0;
    return rounding_of(row) + share_rounding_ * total_ +
           row.share.value_or(0) * (total_rounding_ + dropped);
  }
  bool has_whole_calls(const PrintedRow& row) const { return surplus_of(row) <= tolerance_of(row); }

  double cost_of(const PrintedRow& row) const {
    if (is_of_2018) return row.average;
    // The share of a short op in a long run has fewer digits than its mean.
    const bool is_mean_finer = rounding_of(row) < share_rounding_ * total_ && has_whole_calls(row);
    if (table.has_sums || !has_shares_ || is_mean_finer) return stated_cost(row);
    // The sum over all runs is a whole number of microseconds, which often undoes the rounding.
    const double cost = row.share.value_or(0) * total_;
    return runs_ == 0 ? cost : std::round(cost * runs_) / runs_;
  }

  // They are a fraction if the printed number was rounded down.
  double calls_of(const PrintedRow& row) const {
    if (is_of_2018) return row.op_count;
    if (has_whole_calls(row) || table.has_sums || runs_ <= 1) return row.calls;
    const double in_all_runs = std::round(cost_of(row) * runs_ / std::max(row.average, six_digits));
    return std::max(row.calls, std::min(in_all_runs, (row.calls + 1) * runs_ - 1) / runs_);
  }

  const PrintedGraph& graph_;
  bool has_shares_ = true;
  double share_rounding_ = 1;  // that of the share with the most digits, as CSV drops final zeros
  double listed_ = 0;          // ops
  double shares_ = 0;
  double stated_ = 0;    // the sum of the stated costs
  double rounding_ = 0;  // of that sum
  double runs_ = 0;
  double total_ = 0;
  double total_rounding_ = 0;
};

}  // namespace

Row row_of(const PrintedRow& printed, double cost, TextStore& texts) {
  const std::string_view type = texts.keep(printed.type);
  Row row = tflite_op_named(printed.name.empty() ? type : texts.keep(printed.name), type);
  row.figures[Metric::time] = cost;
  row.calls = printed.calls;
  row.call_times.first = printed.first;
  row.op_count = printed.name.empty() ? 0 : 1;
  return row;
}

std::string read_graph(const PrintedGraph& graph, std::vector<Row>& rows, Profile& profile) {
  const std::string name = graph.place();
  std::vector<CheckedTable> tables;
  for (const PrintedTable& table : graph.tables) {
    if (table.rows.empty() || tables.emplace_back(graph, table).is_consistent()) continue;
    return name + " is damaged, or of an unknown form: its rows, shares and totals do not agree";
  }
  if (tables.empty()) {
    if (graph.timings && graph.timings->count == 0) return {};
    return name + " has no rows that can be read: they are cut off, lost or damaged";
  }
  const auto whole = find_where(tables, [](const CheckedTable& one) { return one.is_whole; });
  const CheckedTable& first = tables.front();
  const CheckedTable& chosen = whole == tables.end() ? first : *whole;
  if (!chosen.gives_a_total()) {
    return name + " is cut short, and gives no total; give all its rows and its Timings line";
  }

  if (const std::size_t line = first.table.damaged_line; line != 0 && !first.is_whole) {
    profile.doubts.push_back(log_line(line) + " is damaged, so " + name + " lacks an op");
  } else if (!chosen.is_whole) {
    profile.doubts.push_back(name + " is cut short: it lists only some of the ops");
  } else if (chosen.table.kind == TableKind::summary && graph.tables.size() > 1) {
    profile.warnings.push_back(name + " is shortened: only its summary by type is shown");
  }
  if (chosen.is_of_2018) {
    profile.doubts.push_back(name + " has no calls, as in 2018, so its shares are the first run's");
  }
  rows = chosen.rows(profile.texts);
  return {};
}

}  // namespace profwire::tool::benchmark
