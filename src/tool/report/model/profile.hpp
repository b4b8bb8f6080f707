// The data model that every producer's message is read into, and that every report is made from.
//
// A Profile is a list of Sections, and a Section is a list of Rows. These terms are used
// throughout:
//
//   run        One execution of the model. Rows give their figures for a single, mean run.
//   call       One execution of an op. An op in a loop has several calls in a run.
//   metric     What is measured: time, memory, parameters or floating-point operations.
//   figure     The value of a metric.
//   breakdown  Any section but the first, such as a WHILE's body or the initialization. It is
//              shown below the run, and is never added to the run's total.
//   signature  An entry point of a TFLite model. "Another signature" is a subgraph that was
//              invoked by itself, and not by an op of the run.
//   gate       A flag such as --budget, which turns a figure into an exit status.
#pragma once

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
#include "tool/report/model/sums.hpp"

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

// The units are microseconds (or ticks), bytes, parameters and floating-point operations.
using Figures = PerMetric<double>;

// This is far above any real figure, yet so low that no sum of figures or of their squares
// overflows a double.
inline constexpr double max_usable_figure = 1e60;

// NaN fails both comparisons, so it is not usable.
constexpr bool is_usable(double figure) { return figure >= 0 && figure <= max_usable_figure; }

// A reader stores this where a figure should be in the file and is not. finish_reading() then
// counts it as unusable.
inline constexpr double missing_figure = std::numeric_limits<double>::quiet_NaN();

// The times of single calls, in the same unit as the row's time.
struct CallTimes {
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> first;
};

// tfprof gives an op's time as the sum of these two parts.
struct TimeParts {
  double cpu = 0;
  double accelerator = 0;
};

// One op, or all ops of one type or scope. The rows of a section never overlap, so they add up to
// its total.
struct Row {
  std::string_view name;
  // The part of the name that stays the same when another op is inserted: "conv" for "conv:12".
  // diff matches rows by it.
  std::string_view stem;
  std::string_view type;            // empty when unknown
  Tree::Id call_site = Tree::root;  // in Profile::call_sites; only tfprof's code view has one
  Figures figures;
  std::optional<double> calls;   // the number of calls in a run
  std::optional<double> stddev;  // how much the time varies from run to run
  std::size_t op_count = 1;      // 0 if the file does not list the ops behind this row

  CallTimes call_times = {};
  // The longest time that the op took in one run, or an upper bound on it. A row that groups ops by
  // type or scope does not have it.
  std::optional<double> max_per_run = {};
  std::optional<double> run_order = {};  // lower for a row that starts earlier
  std::optional<TimeParts> parts = {};
};

// The longest time that a section's ops took together in one run.
struct SlowestRun {
  double time;
  // True if the file does not have each run, so that `time` is the sum of the rows' max_per_run.
  bool is_upper_bound = false;
};

struct Section {
  Role role = Role::run;
  std::string_view name;
  std::vector<Row> rows;
  PerMetric<bool> has_metric;  // whether the file records each metric
  bool has_ops = true;         // false if the file has only a row for each type
  bool has_types = false;      // whether any row's type is known
  std::optional<SlowestRun> slowest_run = {};
  std::uint64_t own_runs = 0;  // how often another signature ran; 0 if unknown

  double total(Metric metric) const;
  bool has_a_total_of_its_own() const { return role == Role::run || role == Role::signature; }
  // Whether these ops ran inside an op of another section. Caffe2's ops_stats did not: they are the
  // run's own ops, timed a second time.
  bool is_inside_other_ops() const {
    return !has_a_total_of_its_own() && !is_initialization() && role != Role::ops_stats;
  }
  // Whether each row stands for a type. This also holds for TFLite Micro's table of tags, which has
  // `has_ops` set so that it can be shown --by op.
  bool has_only_types() const;
  bool is_initialization() const {
    return role_spec(role).accounting == Accounting::before_the_runs;
  }
};

// The time from begin_run() to end_run() on a device, in the same unit as the rows' times. Unlike
// the sum of the rows, it includes the time between ops.
struct WholeRun {
  std::uint64_t runs;  // how many runs reached end_run()
  double mean;
  double min;
  double max;
  std::optional<double> between_ops;  // known only if the rows cover exactly these runs
};

// The totals of one of the files, dumps, messages or printed runs that a profile is the mean of.
struct Measurement {
  Figures total;
  double weight;  // its number of runs, or 1 if that is unknown
};

// Where the frames above an op come from, in a flame graph and for --by scope.
enum class Hierarchy : std::uint8_t {
  type,       // the op's type
  name_path,  // the parts of a name such as "layer1/conv/BiasAdd"
  call_site,  // the Python lines that created the op
};

// A profile's strings point into the messages that it was read from, which must outlive it.
struct Profile {
  // read_profile() sets the first two. A producer's read_message() sets `source`, adds the rows,
  // and sets whichever of the rest its message tells.
  std::string_view message_type;  // the message's full protobuf name
  std::string_view producer;      // "TFLite", "Caffe2" or "tfprof"
  std::string_view source;        // for people, such as "tfprof scope view"
  std::string_view model_name;    // empty if the file has none
  Hierarchy hierarchy = Hierarchy::type;
  bool in_run_order = false;     // whether the rows are in the order in which the ops ran
  bool in_ticks = false;         // whether times are ticks rather than microseconds
  bool lacks_tick_rate = false;  // if so, times are ticks even without --ticks
  bool is_whole_model = false;   // a BenchmarkResult, whose one row is the whole model
  std::uint64_t runs = 0;        // 0 when unknown
  std::optional<LogFacts> log;   // set if the input was a console log
  std::optional<WholeRun> whole_run;
  std::optional<BenchmarkRuns> benchmark_runs;  // only --budget and --deadline use them
  PerMetric<std::size_t> unusable_figures;      // how many were replaced by 0
  Doubts doubts;
  // These three describe a mean. `measurements` is either empty or has at least two entries.
  std::vector<Measurement> measurements;
  std::string_view measurement_noun;  // what to call a measurement, such as "file"
  std::string_view slowest_input;     // the name of the input with the slowest run

  // The first section is the run, and the others are its breakdowns.
  std::vector<Section> sections{Section()};

  Tree call_sites;
  TextStore texts;
  GrowingArena arena;  // for a message that a reader converts its input to

  std::uint64_t dropped_events() const { return log ? log->dropped_events : 0; }
  std::optional<double> arena_bytes() const {
    return log && log->arena_bytes ? std::optional(static_cast<double>(*log->arena_bytes))
                                   : std::nullopt;
  }

  Section& run() { return sections.front(); }
  const Section& run() const { return sections.front(); }
};

// A profile with the file name to put in front of warnings and errors about it.
struct NamedProfile {
  std::string_view file;
  const Profile* profile;
};

// Completes a profile after its producer's reader has filled in the rows. It replaces unusable
// figures by 0 and counts them, and derives each section's has_metric, has_types and slowest_run
// where the reader has not set them.
void finish_reading(Profile& profile);

// Returns the standard deviation of the sum or difference of two independent times. If only one
// deviation is known, that one is returned.
std::optional<double> combined_stddev(std::optional<double> a, std::optional<double> b);

double total_of(const std::vector<Row>& rows, Metric metric);
std::size_t op_count_of(const std::vector<Row>& rows);

// Estimates the slowest run from the rows alone. The result is exact if `runs` is 1, and an upper
// bound otherwise. It is empty if the bound needs a max_per_run that is not known.
std::optional<SlowestRun> slowest_run_of(const std::vector<Row>& rows, std::uint64_t runs);

// Merges the call_times, max_per_run, run_order and parts of `row` into `sum`, which stands for
// several rows. `weight` multiplies the parts. A detail stays known only if every row that took
// time has it.
// Pre: the time of `row` has not yet been added to `sum`.
void merge_call_details(const Row& row, double weight, Row& sum);

}  // namespace profwire::tool::report
