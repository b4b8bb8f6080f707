// The data model that every input is read into, and that every report is made from.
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
//   stage      A device's event, such as one model's Invoke(), whose ops are a breakdown.
//   layer      What the .tflite model says of an op.
//   gate       A flag such as --budget, which turns a figure into an exit status.
//   doubt      Says that figures were lost, damaged, cut off or unusable. Every command prints
//              it as a warning, and no gate passes a profile that has one.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/options.hpp"
#include "tool/profile/layer.hpp"
#include "tool/profile/names.hpp"
#include "tool/profile/role.hpp"

namespace profwire::tool {

inline constexpr Metric all_metrics[]{Metric::time, Metric::memory, Metric::params, Metric::flops};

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

// A reader stores this where a figure should be in the file and is not. finish_profile() then
// counts it as unusable.
inline constexpr double missing_figure = std::numeric_limits<double>::quiet_NaN();

// The times of single calls, in the same unit as the row's time.
struct CallTimes {
  std::optional<double> min, max, first, last;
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
  Work work = {};
  bool is_stage = false;
  std::string_view stage = {};  // the one that it is in, once the stages are unfolded

  static Row without_ops(std::string_view name) { return {name, name, {}, {}, {}, {}, {}, 0}; }
  std::string_view layer_name() const {
    return work.layer != nullptr ? work.layer->first_name() : "";
  }
  std::optional<double> macs_per_run() const;
  std::optional<double> time_per_mac() const;
};

// The longest time that a section's ops took together in one run.
struct SlowestRun {
  double time;
  // True if the file does not have each run, so that `time` is the sum of the rows' max_per_run.
  bool is_upper_bound = false;
};

// The row of the ops that a table lacks, and the section of TFLite Micro's decompression. Readers
// give these names, and the search for each subgraph's owner looks for them.
inline constexpr std::string_view unlisted_ops_name = "(not listed)";
inline constexpr std::string_view decompression_section_name = "the ops that decompress";
// The section and the row that keep_only_the_arena() leaves.
inline constexpr std::string_view arena_name = "(arena)";

struct Section {
  Role role = Role::run;
  std::string_view name;
  std::vector<Row> rows;
  PerMetric<bool> has_metric;  // whether the file records each metric
  bool has_ops = true;         // false if the file has only a row for each type
  bool has_types = false;      // whether any row's type is known
  std::optional<SlowestRun> slowest_run = {};
  // How often the subgraph ran in all; 0 if unknown. Another signature's rows are for one of these.
  std::uint64_t own_runs = 0;
  std::optional<std::int32_t> subgraph_index = {};  // in a TFLite model
  // The MACs of the ops that have no row, as where a delegate ran them. It is empty if those of any
  // op are unknown.
  std::optional<double> unlisted_macs = 0;

  double total(Metric metric) const;
  std::optional<double> total_macs() const;
  bool has_a_total_of_its_own() const { return role == Role::run || role == Role::signature; }
  // Whether these ops ran inside an op of another section. Caffe2's ops_stats did not: they are the
  // run's own ops, timed a second time.
  bool is_inside_other_ops() const {
    return !has_a_total_of_its_own() && !is_initialization() && role != Role::ops_stats;
  }
  // Whether each row stands for a type. This also holds for TFLite Micro's table of tags, which has
  // `has_ops` set so that it can be shown --by op.
  bool has_only_types() const;
  // Text has no stages or nested events, and makes subgraphs of them.
  Role role_in_text() const {
    return role == Role::nested_events || role == Role::stage ? Role::subgraph : role;
  }
  Accounting accounting() const { return role_spec(role).accounting; }
  bool is_initialization() const { return accounting() == Accounting::before_the_runs; }
};

// The time from begin_run() to end_run() on a device, or of the measured runs on benchmark_model's
// console, in the same unit as the rows' times. Unlike the sum of the rows, it includes the time
// between ops.
struct WholeRun {
  std::uint64_t runs;  // how many were timed
  double mean;
  std::optional<double> min, max;     // unknown if a console has only its line of results
  std::optional<double> between_ops;  // known only if the rows cover exactly these runs
  bool rows_include_warmup = false;   // as LiteRT 2's do
  bool is_of_some_inputs = false;     // in a mean whose other inputs have only ops
};

// What a recorder says of itself in its dump.
struct RecorderState {
  std::uint32_t counter_bits = 0;  // 0 when unknown
  bool has_late_events = false;
  bool has_mixed_rates = false;
  bool lacks_initialization = false;
};

// What a benchmark measured of a whole model, in microseconds and bytes. A figure is empty if it
// was not measured.
struct BenchmarkFigures {
  std::optional<double> runs, mean, stddev, min, max, median, p5, p95;
  std::optional<double> warmup_runs, warmup_mean, first_inference;
  std::optional<double> init;
  std::optional<double> init_footprint, overall_footprint;  // negative if the process shrank
  std::optional<double> peak_memory;
};

// One call of an op on a timeline, in microseconds.
struct TimedCall {
  std::int64_t start;     // negative if it is missing
  std::int64_t duration;  // the same
  std::int64_t step;
  std::string_view name;
  std::string_view type;
  std::string_view device;
};

// The reports, in prose, of one of tfprof's checkers.
struct Advice {
  std::string_view checker;
  std::vector<std::string_view> reports;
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

// The two that write TFLite's profiles do not measure alike. The message does not say which it was.
enum class TimedBy : std::uint8_t { unknown, device, benchmark_model };

// Each is in lower case, with no file name and no final full stop.
using Doubts = std::vector<std::string>;

// Adds only the last few of `texts`, since a noisy log can have thousands of faults of one kind.
// Their number and `summary` then come first, as in "12 lines are damaged, such as these 5".
void add_last_few(std::vector<std::string>& list, std::vector<std::string> texts,
                  const char* summary);

// A profile's strings point into its own `texts` or `arena`, or into the message or the models that
// it was read from, which must then outlive it.
struct Profile {
  // These describe the input to people.
  std::string_view message_type;  // the full protobuf name of the message that holds such a profile
  std::string_view producer;      // "TFLite", "Caffe2" or "tfprof"
  std::string_view source;        // such as "tfprof scope view"
  std::string_view model_name;    // empty if the file has none
  std::string_view model_file;    // what benchmark_model's console calls the graph, or empty
  std::size_t dump_number = 0;    // in a log that has several; otherwise 0

  // Times are in microseconds, or in a device's ticks. A reader leaves ticks as they are.
  bool in_ticks = false;
  std::uint64_t tick_hz = 0;            // 0 when unknown
  bool has_whole_microseconds = false;  // whether the writer rounded each op's sum to those
  TimedBy timed_by = TimedBy::unknown;

  std::uint64_t runs = 0;  // 0 when unknown
  // The first section is the run, and the others are its breakdowns.
  std::vector<Section> sections{Section()};
  Hierarchy hierarchy = Hierarchy::type;
  bool in_run_order = false;             // whether the rows are in the order in which the ops ran
  bool has_layers = false;               // whether the rows were held against a model
  bool has_uneven_stages = false;        // the runs did not all call each stage equally often
  bool has_unfolded_stages = false;      // see with_stages_unfolded()
  std::set<const Layer*> hidden_layers;  // those whose time may be in a row that has no layer

  std::optional<WholeRun> whole_run;
  bool has_only_whole_runs = false;  // see keep_only_whole_runs()

  std::optional<RecorderState> recorder;
  std::optional<std::uint64_t> arena_bytes;  // how much of TFLite Micro's tensor arena is used
  bool has_several_arenas = false;  // the log prints several sizes, and that is the largest
  std::optional<BenchmarkFigures> whole_model;  // set by set_whole_model(), where there are no ops
  std::optional<std::vector<TimedCall>> timeline;  // read only for the export that shows it
  std::optional<std::vector<Advice>> advice;       // if this is set, there are no figures

  Doubts doubts;
  std::vector<std::string> warnings;  // about what leaves the figures right
  std::uint64_t dropped_events = 0;
  PerMetric<std::size_t> unusable_figures;  // how many were replaced by 0
  // Whether ops could be missing at that end with nothing to show it, as in a log of one run that
  // has no total.
  bool may_lack_its_start = false;
  bool may_lack_its_end = false;

  // These two describe a mean. `measurements` is either empty or has at least two entries.
  std::vector<Measurement> measurements;
  std::string_view measurement_noun;  // what to call a measurement, such as "file"

  // The names of the input's other models, for a format that holds only one.
  std::vector<std::string> models_left_out;

  Tree call_sites;
  TextStore texts;
  GrowingArena arena;

  std::string_view name_of_model() const { return model_name.empty() ? model_file : model_name; }
  bool may_be_cut() const { return runs == 1 && (may_lack_its_start || may_lack_its_end); }
  bool lacks_tick_rate() const { return in_ticks && tick_hz == 0; }
  bool has_mixed_rates() const { return recorder && recorder->has_mixed_rates; }

  // Those of a run, with its stages and the subgraphs that it calls.
  std::optional<double> total_macs() const;
  Section& run() { return sections.front(); }
  const Section& run() const { return sections.front(); }
  // The number of runs that a section's figures are the mean of, or 1 if that is unknown.
  double runs_of(const Section& section) const;
};

inline bool are_timed_differently(const Profile& one, const Profile& other) {
  return one.timed_by != other.timed_by && one.timed_by != TimedBy::unknown &&
         other.timed_by != TimedBy::unknown;
}

// A profile with the file name to put in front of warnings and errors about it.
struct NamedProfile {
  std::string_view file;
  const Profile* profile;
};

// Completes a profile after its reader has filled in the rows. It replaces unusable
// figures by 0 and counts them, and derives each section's has_metric, has_types and slowest_run
// where the reader has not set them.
void finish_profile(Profile& profile);

// Makes the profile one of a whole model, with a single row that has its mean time and its memory.
void set_whole_model(const BenchmarkFigures& figures, Profile& profile);

// Returns the share of the mean whole run that the ops account for, or 1 if that run is not known.
double cover_of_ops(const Profile& profile);

// Replaces the ops by one row for the whole run, as for a build of TFLite Micro that reports none.
// It does nothing if the whole run's time is not known.
void keep_only_whole_runs(Profile& profile);

// Replaces the ops and the whole runs by one row, whose memory is the arena.
// Pre: arena_bytes is set.
void keep_only_the_arena(Profile& profile);

// Neumaier's variant of Kahan summation. It keeps the rounding error of each addition apart, so
// that thousands of rows do not spoil the last digits of a total.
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

inline std::optional<double> sum_if_known(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::optional(*a + *b) : std::nullopt;
}

// Returns the standard deviation of the sum or difference of two independent times. If only one
// deviation is known, that one is returned.
std::optional<double> combined_stddev(std::optional<double> a, std::optional<double> b);

double total_of(const std::vector<Row>& rows, Metric metric);

// Estimates the slowest run from the rows alone. The result is exact if `runs` is 1, and an upper
// bound otherwise. It is empty if the bound needs a max_per_run that is not known.
std::optional<SlowestRun> slowest_run_of(const std::vector<Row>& rows, std::uint64_t runs);

// Merges the call_times, max_per_run, run_order and parts of `row` into `sum`, which stands for
// several rows. `weight` multiplies the parts. A detail stays known only if every row that took
// time has it.
// Pre: the time of `row` has not yet been added to `sum`.
void merge_call_details(const Row& row, double weight, Row& sum);

}  // namespace profwire::tool
