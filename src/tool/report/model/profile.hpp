// The one shape that every producer's message is read into, and that every report is made from.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/doubts.hpp"
#include "tool/common/log_facts.hpp"
#include "tool/common/options.hpp"
#include "tool/report/model/names.hpp"
#include "tool/report/model/role.hpp"

namespace profwire::tool::report {

inline constexpr Metric all_metrics[] = {Metric::time,
                                         Metric::memory,
                                         Metric::params,
                                         Metric::flops};

template <class T>
struct PerMetric {
  T values[4] = {};

  T& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
  const T& operator[](Metric metric) const { return values[static_cast<std::size_t>(metric)]; }
};

// For one run: microseconds (or ticks), bytes, parameters and floating-point operations.
using Figures = PerMetric<double>;

// False for NaN too. No sum of usable figures, or of their squares, overflows.
constexpr bool is_usable(double figure) { return figure >= 0 && figure <= 1e60; }

// For a row that lacks a figure which its producer gives to all.
inline constexpr double missing_figure = std::numeric_limits<double>::quiet_NaN();

// Carries the rounding error along, so that a total of thousands of rows is right to the last
// digit.
class CompensatedSum {
 public:
  void add(double value) {
    const double next = sum_ + value;
    error_ += std::fabs(sum_) >= std::fabs(value) ? (sum_ - next) + value : (value - next) + sum_;
    sum_ = next;
  }
  double value() const { return sum_ + error_; }

 private:
  double sum_ = 0;
  double error_ = 0;
};

// Of single calls, in the unit of the row's time.
struct CallTimes {
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> first;
};

// What tfprof adds up to an op's time.
struct TimeParts {
  double cpu = 0;
  double accelerator = 0;
};

// An op, or all ops of one type or scope. No row includes another of its section.
struct Row {
  std::string_view name;
  std::string_view stem;  // the name without what changes when another op is inserted
  std::string_view type;  // empty when unknown
  Tree::Id call_site = Tree::root;
  Figures figures;
  std::optional<double> calls;   // in one run
  std::optional<double> stddev;  // the standard deviation of its time in one run
  std::size_t op_count = 1;      // 0 where the file does not say which ops it stands for

  CallTimes call_times = {};
  std::optional<double> max_per_run = {};  // of its time; never known of a type or a scope
  std::optional<double> run_order = {};
  std::optional<TimeParts> parts = {};
};

// The most that a section's ops took in one run.
struct SlowestRun {
  double time;
  bool is_upper_bound = false;  // the sum of each op's most, where the file does not have each run
};

struct Section {
  Role role = Role::run;
  std::string_view name;
  std::vector<Row> rows;
  PerMetric<bool> has_metric;
  bool has_ops = true;  // otherwise a row is a type
  bool has_types = false;
  std::optional<SlowestRun> slowest_run = {};
  std::uint64_t own_runs = 0;  // of another signature, which runs apart; 0 when unknown

  double total(Metric metric) const;
  // The run, or another signature.
  bool has_a_total_of_its_own() const { return role == Role::run || role == Role::signature; }
  // Caffe2's ops_stats are the run's own ops again.
  bool is_inside_other_ops() const {
    return !has_a_total_of_its_own() && !is_initialization() && role != Role::ops_stats;
  }
  // Also for a table of TFLite Micro's tags, which can be shown --by op.
  bool has_only_types() const;
  bool is_initialization() const {
    return role_spec(role).accounting == Accounting::before_the_runs;
  }
};

// The time from begin_run() to end_run() on a device, in the unit of the rows' times.
struct WholeRun {
  std::uint64_t runs;  // that were ended
  double mean;
  double min;
  double max;
  std::optional<double> between_ops;  // only where the ops are those of the same runs
};

// One of the files, dumps or messages that a profile is the mean of.
struct Measurement {
  Figures total;
  double weight;
};

// What stands above a row in a flame graph.
enum class Hierarchy : std::uint8_t { type, name_path, call_site };

// Points into the message that it was read from.
struct Profile {
  std::string_view message_type;
  std::string_view producer;    // "TFLite", "Caffe2" or "tfprof"
  std::string_view source;      // in words, such as "tfprof scope view"
  std::string_view model_name;  // the model's name, if any
  Hierarchy hierarchy = Hierarchy::type;
  bool in_run_order = false;
  bool in_ticks = false;
  bool lacks_tick_rate = false;  // so it is in ticks whether or not they were asked for
  bool is_whole_model = false;   // it knows no ops, and its one row stands for the model
  std::uint64_t runs = 0;        // 0 when unknown
  std::optional<LogFacts> log;
  std::optional<WholeRun> whole_run;
  std::optional<BenchmarkRuns> benchmark_runs;  // only --budget and --deadline use them
  PerMetric<std::size_t> unusable_figures;
  Doubts doubts;
  std::vector<Measurement> measurements;  // none, or at least two
  std::string_view measurement_noun;      // such as "file"
  std::string_view slowest_input;         // the name of the one with the slowest run

  // The run, and then its breakdowns.
  std::vector<Section> sections{Section()};

  Tree call_sites;
  TextStore texts;
  GrowingArena arena;  // for a message that a reader makes on the way

  std::uint64_t dropped_events() const { return log ? log->dropped_events : 0; }
  std::optional<double> arena_bytes() const {
    return log && log->arena_bytes ? std::optional(static_cast<double>(*log->arena_bytes))
                                   : std::nullopt;
  }

  Section& run() { return sections.front(); }
  const Section& run() const { return sections.front(); }
};

// Ends the reading of a message: zeroes and counts unusable figures, and works out what each
// section carries, beyond what its reader has said.
void finish_reading(Profile& profile);

// Of a sum of two times, taken to vary independently.
std::optional<double> combined_stddev(std::optional<double> a, std::optional<double> b);

double total_of(const std::vector<Row>& rows, Metric metric);

// From the rows alone, so an upper bound unless there was only one run. Nothing if a row lacks its
// most.
std::optional<SlowestRun> slowest_run_of(const std::vector<Row>& rows, std::uint64_t runs);

// Takes the calls, the run order and the parts of `row` into a row that stands for several. Each
// stays known only if it is known of every row that took time.
// Pre: the time of `row` is not yet added to `sum`.
void merge_call_details(const Row& row, double weight, Row& sum);

}  // namespace profwire::tool::report
