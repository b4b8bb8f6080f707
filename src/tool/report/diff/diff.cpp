// The diff command: it reads both profiles, checks that they can be compared, prints the comparison
// and runs the gates.
#include <string>

#include <profwire/schemas/model_runtime_info.hpp>

#include "tool/logs/microseconds.hpp"
#include "tool/report/commands.hpp"
#include "tool/report/diff/compare.hpp"
#include "tool/report/diff/growth_gates.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/read/choose.hpp"
#include "tool/report/read/read.hpp"
#include "tool/report/read/warnings.hpp"

namespace profwire::tool::report {
namespace {

// TFLite's message may come from a device or from benchmark_model. Only a log shows which, so the
// two are told apart only if both profiles are logs.
std::string producer_of(const Profile& profile, const Profile& other) {
  if (!profile.log || !other.log) return std::string(profile.producer);
  return profile.log->is_from_device ? "a device" : "benchmark_model";
}

// Whether `input` has a device's exact ticks while `other` has whole microseconds. Comparing them
// as they are would show the rounding as a change.
bool must_be_rounded(const Input& input, const Input& other) {
  const bool is_finer = input.log && input.log->is_from_device && !input.values_are_ticks() &&
                        input.log->units_per_second != in_microseconds;
  if (other.log) return is_finer && other.log->is_rounded();
  return is_finer && (other.is<tflite_profiling::BenchmarkProfilingData>() ||
                      other.is<tflite_profiling::ModelRuntimeDetails>());
}

// Reads one of the two inputs. If it must be rounded first, the rounded copy is stored in
// `rounded`, which must outlive the profile.
std::optional<Profile> read_side(const Input& input, const Input& other,
                                 std::optional<Input>& rounded, const ReportOptions& asked,
                                 Diagnostics& diagnostics) {
  if (asked.in_ticks || !must_be_rounded(input, other)) {
    return read_profile({&input}, asked, diagnostics);
  }
  rounded = logs::in_whole_microseconds(input);
  if (!rounded) {
    diagnostics.error(input.name, "out of memory");
    return std::nullopt;
  }
  diagnostics.note(input.name,
                   "rounding it to whole microseconds, as the other profile has no finer times");
  return read_profile({&*rounded}, asked, diagnostics);
}

void warn_of_mismatch(const Profile& before, const Profile& after, Diagnostics& diagnostics) {
  const std::string old_producer = producer_of(before, after);
  const std::string new_producer = producer_of(after, before);
  if (old_producer != new_producer) {
    diagnostics.warning({},
                        "the profiles have different producers, which do not measure alike: " +
                            old_producer + " and " + new_producer);
  }
  if (before.whole_run.has_value() != after.whole_run.has_value()) {
    diagnostics.warning({},
                        std::string("only the ") + (before.whole_run ? "old" : "new") +
                            " profile has the whole run's time, so only ops are compared");
  }
  if (!before.model_name.empty() && !after.model_name.empty() &&
      before.model_name != after.model_name) {
    diagnostics.warning({}, model_names_differ_text(before.model_name, after.model_name));
  }
}

}  // namespace
}  // namespace profwire::tool::report

namespace profwire::tool {

ExitStatus run_diff(const Input& old_input, const Input& new_input, const Options& options,
                    Output& output, Diagnostics& diagnostics) {
  using namespace report;
  const ReportOptions& asked = options.report;
  std::optional<Input> rounded;  // at most one of the two inputs is rounded
  const std::optional<Profile> before =
      read_side(old_input, new_input, rounded, asked, diagnostics);
  if (!before) return ExitStatus::failed;
  const std::optional<Profile> after = read_side(new_input, old_input, rounded, asked, diagnostics);
  if (!after) return ExitStatus::failed;
  if (before->is_whole_model != after->is_whole_model) {
    return diagnostics.error((before->is_whole_model ? old_input : new_input).name,
                             "a BenchmarkResult times only whole runs, and the other profile only "
                             "ops; give two results, or two profiles of ops");
  }

  warn_of_mismatch(*before, *after, diagnostics);

  const std::vector<NamedProfile> both{{old_input.name, &*before}, {new_input.name, &*after}};
  std::optional<GrowthGates> gates;
  if (asked.fail_above_percent || asked.fail_op_above_percent) {
    gates.emplace(asked, both[0], both[1], diagnostics);
  }
  if (gates && gates->check_profiles() != ExitStatus::done) return ExitStatus::failed;
  for (const NamedProfile& named : both) {
    if (named.profile->run().rows.empty()) diagnostics.warning(named.file, no_runs_text);
  }
  // A BenchmarkResult with no runs still has a memory footprint. Ask for time explicitly, so that
  // choose_metric() does not fall back on memory.
  const std::optional<Metric> wanted =
      after->is_whole_model ? asked.metric.value_or(Metric::time) : asked.metric;
  const std::optional<Metric> metric = choose_metric(both, wanted, diagnostics);
  if (!metric) return ExitStatus::failed;
  if (gates && gates->check_metric(*metric, asked.metric.has_value()) != ExitStatus::done) {
    return ExitStatus::failed;
  }
  const std::optional<Grouping> by = choose_grouping(both, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  if (*metric == Metric::time && before->in_ticks != after->in_ticks) {
    return diagnostics.error((before->in_ticks ? old_input : new_input).name,
                             "its times are ticks and the other profile's are microseconds; give "
                             "the rate with --tick-hz");
  }

  Selection selection = Selection::of(asked, *by);
  const NamedProfile& side_without_types = both[before->run().has_types ? 1 : 0];
  if (asked.filter && before->run().has_types != after->run().has_types) {
    selection.filters_by_type = false;
    diagnostics.note(side_without_types.file,
                     "it has no types, so --filter goes by names on both sides");
  }
  const Comparison comparison = compare(*before, *after, {*metric, after->in_ticks}, selection);
  if (asked.filter && comparison.sections.size() == 1 && comparison.sections[0].changes.empty()) {
    warn_of_no_match(side_without_types, *asked.filter, diagnostics);
  }
  switch (asked.format) {
    case ReportFormat::table: write_diff_table(comparison, asked.row_limit, output); break;
    case ReportFormat::json: write_diff_json(comparison, asked.row_limit, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(both.back(), "--format json", diagnostics);
      write_diff_csv(comparison, asked.row_limit, output);
  }
  output.flush();  // so that a gate's message comes after the report
  return gates ? gates->judge(comparison) : ExitStatus::done;
}

}  // namespace profwire::tool
