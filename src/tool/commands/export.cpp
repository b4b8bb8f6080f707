// `profwire export` writes one model's profile for another viewer.
#include <string>

#include "tool/commands/commands.hpp"
#include "tool/common/enum_table.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/wording.hpp"
#include "tool/read/model/fit.hpp"
#include "tool/write/export/formats.hpp"

namespace profwire::tool {
namespace {

Stacks stacks_of_run(const ExportJob& job) {
  Stacks stacks = build_stacks(job.profile, rows_with_stages(job.profile));
  if (stacks.cut_at_depth == 0) return stacks;
  const std::string text = "deeper stacks are cut to " + counted(stacks.cut_at_depth, "frame");
  job.diagnostics.warning(job.file, text + "; their ops and figures are all there");
  return stacks;
}

// Exports to a format that holds only the run and its stages, and notes that the other breakdowns
// are left out.
template <ExitStatus (&Write)(const ExportJob&, const Stacks&)>
ExitStatus export_run(const ExportJob& job) {
  const Stacks stacks = stacks_of_run(job);
  note_breakdowns_left_out({job.file, &job.profile}, "top, or --to svg", job.diagnostics);
  return Write(job, stacks);
}

ExitStatus export_svg(const ExportJob& job) { return write_flame_graph(job, stacks_of_run(job)); }

ExitStatus export_overlay(const ExportJob& job) {
  const std::string doubt = job.profile.has_layers ? "" : why_numbers_may_not_be_nodes(job.profile);
  if (doubt.empty() && !job.profile.has_layers && is_numbered_by_position(job.profile)) {
    job.diagnostics.note(job.file,
                         "its ops are taken for one model's; if several ran, give --model FILE");
  }
  if (job.profile.producer != "TFLite" || doubt.empty()) return write_model_explorer(job);
  return job.diagnostics.error(job.file,
                               "its positions may not be the model's nodes: " + doubt +
                                   "; give the model with --model FILE");
}

struct ExportSpec {
  ExportFormat id;
  std::string_view name;
  bool is_binary;
  bool takes_ticks;
  bool takes_any_metric;                      // if false, the format shows only time
  ExitStatus (&write)(const ExportJob& job);  // a row that lacks it does not compile
};

constexpr ExportSpec export_specs[] = {
    {ExportFormat::pprof, "pprof", true, false, true, export_run<write_pprof>},
    {ExportFormat::folded, "folded", false, false, true, export_run<write_folded>},
    {ExportFormat::svg, "svg", false, true, true, export_svg},
    {ExportFormat::model_explorer, "model-explorer", false, false, true, export_overlay},
    {ExportFormat::trace, "trace", false, true, false, write_trace},
};

}  // namespace

std::string_view export_format_name(ExportFormat format) {
  return row_for<export_specs>(format).name;
}

bool is_binary(ExportFormat format) { return row_for<export_specs>(format).is_binary; }

ExitStatus run_export(const CommandContext& context) {
  const Options& options = context.options;
  Diagnostics& diagnostics = context.diagnostics;
  Input& input = context.inputs[0];
  const ExportSpec& format = row_for<export_specs>(options.export_to);
  const auto refuse = [&](const std::string& why) { return diagnostics.error(input.name, why); };
  if (context.host.is_same_file(options.files[0], options.output)) {
    return refuse("-o names this input, and no export can be read back; give -o another file");
  }
  std::vector<Profile> profiles = profiles_of(&input, &input + 1, context);
  if (profiles.empty()) return ExitStatus::failed;
  Profile& profile = profiles.back();
  for (const Profile& other : profiles) {
    if (&other != &profile) leave_out_model(other, profile, diagnostics);
  }
  if (profile.whole_model) return refuse(lacks_ops_text(profile, "export"));
  std::optional<Metric> metric = options.report.metric.value_or(Metric::time);
  if (format.takes_any_metric) {
    metric = choose_metric({{input.name, &profile}}, options.report.metric, diagnostics);
  } else if (metric != Metric::time) {
    return refuse("this format shows only time; leave out --metric");
  }
  if (!metric) return ExitStatus::failed;
  const Unit unit{*metric, profile.in_ticks};
  if (unit.is_ticks() && !format.takes_ticks) {
    return refuse("its times are ticks, and this format needs real time; give --tick-hz");
  }
  if (profile.run().rows.empty()) diagnostics.note(input.name, no_runs_text);
  return format.write({input.name, profile, unit, context.output, diagnostics});
}

}  // namespace profwire::tool
