#include "tool/read/benchmark/costs.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {
namespace {

// The relative error to allow because benchmark_model computes partly in floats.
constexpr double float_error = 1e-6;

PrintedNumber product_of(PrintedNumber a, PrintedNumber b) {
  const double value = a.value * b.value;
  return {value, a.most() * b.most() - value + float_error * value};
}

PrintedNumber cost_by_average(const PrintedOp& op) {
  return product_of(op.average, {static_cast<double>(op.calls), 0});
}

// Returns nothing unless every row has a share.
std::optional<PrintedNumber> sum_of_shares(const PrintedTable& table) {
  PrintedNumber sum{0, float_error};
  for (const PrintedOp& op : table.ops) {
    if (!op.share) return std::nullopt;
    sum = {sum.value + op.share->value, sum.error + op.share->error};
  }
  return sum;
}

// Versions of 2018 kept only one run's times, but divided the shares and calls by the number of
// runs. So every op shows 0 calls.
bool holds_one_run_of_many(const PrintedTable& table) {
  return std::all_of(table.ops.begin(), table.ops.end(), [](const PrintedOp& op) {
    return op.calls == 0;
  });
}

// Returns a phrase that says why rows seem to be lost or repeated, or an empty string.
std::string evidence_of_wrong_rows(const PrintedGraph& graph, const PrintedTable& table) {
  std::uint64_t count = 0;
  for (const PrintedOp& op : table.ops) count += op.op_count;
  std::string evidence;
  const std::optional<PrintedNumber> shares = sum_of_shares(table);
  if (graph.op_count && count != *graph.op_count) {
    evidence =
        "it lists " + std::to_string(count) + " of " + detail::counted(*graph.op_count, "op");
  } else if (shares && !holds_one_run_of_many(table) &&
             std::fabs(shares->value - 1) > shares->error) {
    evidence = shares->value < 1 ? "its shares add up to less than 100%"
                                 : "its shares add up to more than 100%";
  }
  if (table.damaged_line == 0 || (evidence.empty() && graph.op_count)) return evidence;
  return log_line(table.damaged_line) + " is damaged" +
         (evidence.empty() ? "" : ", and " + evidence);
}

const PrintedTable& most_detailed_table(const PrintedGraph& graph) {
  if (graph.run_order.was_printed) return graph.run_order;
  const bool top_is_whole =
      !graph.top.ops.empty() && evidence_of_wrong_rows(graph, graph.top).empty();
  return top_is_whole || graph.summary.ops.empty() ? graph.top : graph.summary;
}

// Estimates a run's time without a Timings line, as a row's cost divided by its share. Calls are
// rounded down, so no row implies more than the true total, and the highest is the closest.
std::optional<PrintedNumber> total_implied_by(const PrintedTable& table) {
  std::optional<PrintedNumber> total;
  for (const PrintedOp& op : table.ops) {
    if (!op.share || op.share->least() <= 0 || op.calls == 0) continue;
    const double least = cost_by_average(op).least() / op.share->most();
    const double most = cost_by_average(op).most() / op.share->least();
    if (!total || least > total->least()) {
      total = PrintedNumber{(least + most) / 2, (most - least) / 2};
    }
  }
  return total;
}

// The best guess at a cost, and the bounds that the printed digits allow, in microseconds.
struct CostEstimate {
  double value;
  double least;
  double most;
};

class CostEstimator {
 public:
  CostEstimator(const PrintedGraph& graph, Doubts& doubts)
      : graph_(graph),
        table_(most_detailed_table(graph)),
        is_summary_(&table_ == &graph.summary),
        timings_(graph.timings),
        doubts_(doubts) {}

  GraphCosts run() {
    if (table_.ops.empty()) {
      if (!timings_ || timings_->runs != 0) {
        doubt("has no rows that can be read: they are cut off, lost or damaged");
      }
      return {};
    }
    if (timings_ && timings_->runs == 0) timings_.reset();
    const std::string evidence = evidence_of_wrong_rows(graph_, table_);
    if (!evidence.empty()) doubt("is cut short or damaged: " + evidence);
    estimate_all();
    const double unlisted = timings_ ? match_total(evidence.empty()) : 0;

    GraphCosts costs{{}, timings_ ? timings_->runs : 0, unlisted};
    for (std::size_t i = 0; i != estimates_.size(); ++i) {
      costs.ops.push_back(
          {&table_.ops[i], estimates_[i].value, calls_of(table_.ops[i], estimates_[i])});
      costs.total += estimates_[i].value;
    }
    if (unlisted > 0) costs.ops.push_back({nullptr, unlisted, 1});
    return costs;
  }

 private:
  std::string name_of_table() const { return table_at(graph_.span.first, graph_.span.last); }
  void doubt(const std::string& text) { doubts_.broken(name_of_table() + " " + text); }

  void estimate_all() {
    if (!is_summary_ && holds_one_run_of_many(table_)) {
      doubts_.guessed(
          name_of_table() +
          " has no calls, as in old versions that timed a single run; each op is counted once");
      timings_.reset();
      for (const PrintedOp& op : table_.ops) {
        estimates_.push_back({op.average.value, op.average.value, op.average.value});
      }
      return;
    }
    if (is_summary_ && !timings_) {
      doubts_.guessed(
          name_of_table() +
          " is only a summary by type, which leaves out up to a microsecond of each op");
    }
    const std::optional<PrintedNumber> total = timings_ ? timings_->mean : total_implied_by(table_);
    for (const PrintedOp& op : table_.ops) {
      estimates_.push_back(is_summary_ ? estimate_of_type(op) : estimate_of_op(op, total));
    }
    if (disagreeing_line_ != 0) {
      doubt("is damaged: the time and the share in " + log_line(disagreeing_line_) +
            " do not agree");
    }
  }

  // The summary truncates each op's cost to whole microseconds before it adds them, so a type may
  // cost up to a microsecond more for each of its ops.
  static CostEstimate estimate_of_type(const PrintedOp& type) {
    return {type.average.value,
            std::max(0.0, type.average.least()),
            type.average.most() + static_cast<double>(type.op_count)};
  }

  // Starts from the mean times the calls, allowing for up to one call more, and narrows that down
  // by the op's share of `total`.
  CostEstimate estimate_of_op(const PrintedOp& op, const std::optional<PrintedNumber>& total) {
    const PrintedNumber by_average = cost_by_average(op);
    CostEstimate estimate{by_average.value,
                          std::max(0.0, by_average.least()),
                          by_average.most() + op.average.most()};
    if (!op.share || !total) return estimate;
    const PrintedNumber by_share = product_of(*op.share, *total);
    const bool has_more_calls = by_share.least() > by_average.most();
    if (by_share.most() < estimate.least || by_share.least() > estimate.most ||
        (has_more_calls && !can_have_cost(op, by_share))) {
      if (disagreeing_line_ == 0) disagreeing_line_ = op.line;
      return {by_average.value, by_average.value, by_average.value};
    }
    estimate.least = std::max(estimate.least, by_share.least());
    estimate.most = std::min(estimate.most, by_share.most());
    if (has_more_calls) {
      estimate.value = std::min(by_share.value, estimate.most);
    } else if (timings_ && by_share.error < by_average.error) {
      estimate.value = std::clamp(by_share.value, estimate.least, by_average.most());
    }
    if (!timings_) return estimate;

    // The sum over all runs is a whole number of microseconds, and often only one fits.
    const auto runs = static_cast<double>(timings_->runs);
    const double sum = std::ceil(estimate.least * runs);
    return sum == std::floor(estimate.most * runs)
               ? CostEstimate{sum / runs, sum / runs, sum / runs}
               : estimate;
  }

  // Whether some whole number of calls, over all runs, gives this cost. Without a Timings line the
  // total is only implied, and is too rough to overrule a row that shows any calls.
  bool can_have_cost(const PrintedOp& op, PrintedNumber cost) const {
    if (!timings_) return op.calls == 0;
    const auto runs = static_cast<double>(timings_->runs);
    const double fewest_calls = std::ceil(cost.least() * runs / op.average.most());
    return fewest_calls * op.average.least() <= cost.most() * runs;
  }

  // Moves each estimate within its bounds until they add up to the Timings line, and returns 0. If
  // rows are missing (`is_whole` is false), it moves nothing and returns the time that they took.
  double match_total(bool is_whole) {
    double gap = timings_->mean.value;
    for (const CostEstimate& estimate : estimates_) gap -= estimate.value;
    const double tolerance = timings_->mean.error + float_error * timings_->mean.value;
    if (std::fabs(gap) <= tolerance) return 0;
    if (!is_whole) return std::max(0.0, gap);

    const auto slack_of = [gap](const CostEstimate& estimate) {
      return std::max(0.0,
                      gap > 0 ? estimate.most - estimate.value : estimate.value - estimate.least);
    };
    double slack = 0;
    for (const CostEstimate& estimate : estimates_) slack += slack_of(estimate);
    if (std::fabs(gap) > slack + tolerance) {
      if (disagreeing_line_ == 0) doubt("is damaged: its rows do not add up to its Timings line");
      return 0;
    }
    for (CostEstimate& estimate : estimates_) {
      estimate.value += gap * slack_of(estimate) / std::max(slack, std::fabs(gap));
    }
    return 0;
  }

  // Returns the op's calls in one run. It is a fraction if the cost shows that the printed number
  // was rounded down.
  double calls_of(const PrintedOp& op, const CostEstimate& cost) const {
    const auto whole = static_cast<double>(op.calls);
    if (is_summary_ || cost.least <= cost_by_average(op).most() || op.average.value == 0) {
      return whole;
    }
    return std::clamp(cost.value / op.average.value, whole, whole + 1);
  }

  const PrintedGraph& graph_;
  const PrintedTable& table_;
  bool is_summary_;
  std::optional<Timings> timings_;
  Doubts& doubts_;
  std::vector<CostEstimate> estimates_;  // one for each row of the table
  std::size_t disagreeing_line_ = 0;
};

}  // namespace

GraphCosts costs_of(const PrintedGraph& graph, Doubts& doubts) {
  return CostEstimator(graph, doubts).run();
}

}  // namespace profwire::tool::logs
