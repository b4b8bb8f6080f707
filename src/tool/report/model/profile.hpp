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
class Sum {
 public:
  void add(double value) {
    const double next = sum_ + value;
    lost_ += std::fabs(sum_) >= std::fabs(value) ? (sum_ - next) + value : (value - next) + sum_;
    sum_ = next;
  }
  double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

// An op, or all ops of one type. No row includes another of its section.
struct Row {
  std::string_view name;
  std::string_view stem;  // the name without what changes when another op is inserted
  std::string_view type;  // empty when unknown
  Tree::Id place = Tree::root;
  Figures figures;
  std::optional<double> calls;   // in one run
  std::optional<double> spread;  // the standard deviation of its time in one run
  std::size_t op_count = 1;      // 0 where the file does not say which ops it stands for
};

struct Section {
  Role role = Role::run;
  std::string_view name;
  std::vector<Row> rows;
  PerMetric<bool> carries;
  bool has_ops = true;  // otherwise a row is a type
  bool has_types = false;

  double total(Metric metric) const;
  bool is_initialization() const { return facts_of(role).counts == Counts::before_the_runs; }
};

// The time from begin_run() to end_run() on a device, in the unit of the rows' times.
struct WholeRun {
  std::uint64_t runs;  // that were ended
  double mean;
  double least;
  double most;
  std::optional<double> between_ops;  // only where the ops are those of the same runs
};

// What stands above a row in a flame graph.
enum class Hierarchy : std::uint8_t { type, name_path, place };

// Points into the message that it was read from.
struct Profile {
  std::string_view message_type;
  std::string_view producer;  // "TFLite", "Caffe2" or "tfprof"
  std::string_view source;    // in words, such as "tfprof scope view"
  std::string_view title;     // the model's name, if any
  Hierarchy hierarchy = Hierarchy::type;
  bool in_run_order = false;
  bool in_ticks = false;
  bool is_whole_model = false;  // it knows no ops, and its one row stands for the model
  std::uint64_t runs = 0;       // 0 when unknown
  std::optional<LogFacts> log;
  std::optional<WholeRun> whole_run;
  PerMetric<std::size_t> unusable_figures;
  Doubts doubts;

  // The run, and then its breakdowns.
  std::vector<Section> sections{Section()};

  Tree places;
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
void settle(Profile& profile);

// Of a sum of two times, taken to vary independently.
std::optional<double> joint_spread(std::optional<double> a, std::optional<double> b);

// One row for each type, in the order of first appearance.
std::vector<Row> rows_by_type(const Section& section);

}  // namespace profwire::tool::report
