#include <string>

#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/report/commands.hpp"
#include "tool/report/export/formats.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool {

ExitStatus run_export(const Input& input, const Options& options, Output& output,
                      Diagnostics& diagnostics) {
  using namespace report;
  const ExportFormat format = options.exporting.to;
  const std::optional<Profile> profile = read_profile(input, options.report, diagnostics);
  if (!profile) return ExitStatus::failed;
  const bool is_tflite = input.is<tflite_profiling::BenchmarkProfilingData>() ||
                         input.is<tflite_profiling::ModelProfilingData>();
  if (format == ExportFormat::model_explorer && !is_tflite) {
    return diagnostics.error(input.name,
                             "a Model Explorer overlay needs a TFLite profile, not " +
                                 std::string(input.type->name()));
  }

  const NamedProfile named{input.name, &*profile};
  const std::optional<Metric> metric = choose_metric({named}, options.report.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const ExportJob job{input.name, *profile, {*metric, profile->in_ticks}, output, diagnostics};
  if (job.unit.is_ticks() && format != ExportFormat::svg) {
    return diagnostics.error(
        input.name,
        "its times are ticks, and this format needs real time; give the rate with --tick-hz");
  }
  if (profile->run().rows.empty()) diagnostics.note(input.name, no_runs_text);
  if (format == ExportFormat::model_explorer) return write_model_explorer(job);

  const Stacks stacks = build_stacks(*profile, profile->run());
  if (stacks.cut_at_depth != 0) {
    diagnostics.warning(input.name,
                        "deeper stacks are cut to " + counted(stacks.cut_at_depth, "frame") +
                            "; their ops and figures are all there");
  }
  if (format == ExportFormat::svg) return write_flame_graph(job, stacks);
  note_breakdowns_left_out(named, "top, or --to svg", diagnostics);
  return format == ExportFormat::pprof ? write_pprof(job, stacks) : write_folded(job, stacks);
}

}  // namespace profwire::tool
