// What top prints where there are no ops to rank: for the benchmark of a whole model, and for
// tfprof's advice, which has reports in prose.
#include <cmath>
#include <initializer_list>
#include <string>
#include <utility>

#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

using LabelledFigure = std::pair<std::string_view, std::optional<double>>;

// Writes a line with the figures that are known, or nothing if none is.
void write_figures(const char* title, Metric metric, std::initializer_list<LabelledFigure> figures,
                   Output& output) {
  std::string text;
  for (const auto& [label, figure] : figures) {
    if (!figure) continue;
    text.append(text.empty() ? ": " : " · ").append(label).append(*figure < 0 ? " -" : " ");
    text += Unit{metric}.phrase(std::fabs(*figure));
  }
  if (!text.empty()) write_sentence({{title, Style::bold}, {text}}, output);
}

void write_result_text(const BenchmarkFigures& figures, const Profile& profile, Output& output) {
  const std::string_view no_mean = figures.runs == 0.0 ? no_runs_text : "no mean time recorded";
  write_sentence({{figures.mean ? Unit().phrase(*figures.mean) : std::string(no_mean), Style::bold},
                  {figures.mean ? " per run" : ""},
                  {" · " + describe_profile(profile), Style::dim}},
                 output);
  write_figures("Runs",
                Metric::time,
                {{"least", figures.min},
                 {"p5", figures.p5},
                 {"median", figures.median},
                 {"p95", figures.p95},
                 {"most", figures.max},
                 {"deviation", figures.stddev}},
                output);
  write_figures("Start",
                Metric::time,
                {{"initialization", figures.init},
                 {"first inference", figures.first_inference},
                 {"warm-up mean", figures.warmup_mean}},
                output);
  write_figures("Memory",
                Metric::memory,
                {{"initialization", figures.init_footprint},
                 {"overall", figures.overall_footprint},
                 {"peak of the process", figures.peak_memory}},
                output);
}

Record result_record(const BenchmarkFigures& figures, const Profile& profile) {
  return {{"type", profile.message_type},
          {"name", text_or_null(profile.model_name)},
          {"runs", figures.runs},
          {"mean_us", figures.mean},
          {"stddev_us", figures.stddev},
          {"min_us", figures.min},
          {"p5_us", figures.p5},
          {"median_us", figures.median},
          {"p95_us", figures.p95},
          {"max_us", figures.max},
          {"init_us", figures.init},
          {"first_inference_us", figures.first_inference},
          {"warmup_runs", figures.warmup_runs},
          {"warmup_mean_us", figures.warmup_mean},
          {"init_footprint_bytes", figures.init_footprint},
          {"overall_footprint_bytes", figures.overall_footprint},
          {"peak_memory_bytes", figures.peak_memory}};
}

void write_advice_text(const std::vector<Advice>& all, Output& output) {
  if (all.empty()) write_sentence({{"no advice recorded", Style::bold}}, output);
  for (const auto& [checker, reports] : all) {
    if (&checker != &all.front().checker) output.write("\n");
    const char* const remark = reports.empty() ? " · nothing to report" : "";
    write_sentence({{std::string(checker), Style::bold}, {remark, Style::dim}}, output);
    for (std::size_t i = 0; i != reports.size(); ++i) {
      if (i != 0) output.write("\n");
      for (std::string_view rest = reports[i]; !rest.empty();) {
        const std::string line(take_until(rest, '\n'));
        write_sentence({{line.empty() ? line : "  " + line}}, output);
      }
    }
  }
}

}  // namespace

void write_advice(const Profile& profile, ReportFormat format, Output& output) {
  if (format == ReportFormat::table) return write_advice_text(*profile.advice, output);
  std::vector<Record> records;
  for (const auto& [checker, reports] : *profile.advice) {
    for (const auto report : reports) records.push_back({{"checker", checker}, {"report", report}});
  }
  if (format == ReportFormat::csv) {
    output.write("checker,report\n");
    for (const Record& record : records) output.write(csv_values(record));
    return;
  }
  JsonWriter json(output);
  json.begin_object();
  json.add("type", profile.message_type);
  json.begin_array("reports");
  for (const Record& record : records) json.add_record(record);
  json.end();
  json.end();
}

void write_result_summary(const Profile& profile, ReportFormat format, Output& output) {
  const BenchmarkFigures& figures = *profile.whole_model;
  if (format == ReportFormat::table) return write_result_text(figures, profile, output);
  const Record record = result_record(figures, profile);
  if (format == ReportFormat::csv) {
    output.write(csv_keys(record) + csv_values(record));
    return;
  }
  JsonWriter json(output);
  json.begin_object();
  json.add_entries(record);
  add_models_left_out(profile, json);
  json.end();
}

}  // namespace profwire::tool
