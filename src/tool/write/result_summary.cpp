// What top prints for a benchmark of a whole model, which has no ops to rank.
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "tool/profile/titles.hpp"
#include "tool/write/listing.hpp"
#include "tool/write/records.hpp"
#include "tool/write/table.hpp"
#include "tool/write/top.hpp"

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
          {"runs", value_or_null(figures.runs)},
          {"mean_us", value_or_null(figures.mean)},
          {"stddev_us", value_or_null(figures.stddev)},
          {"min_us", value_or_null(figures.min)},
          {"p5_us", value_or_null(figures.p5)},
          {"median_us", value_or_null(figures.median)},
          {"p95_us", value_or_null(figures.p95)},
          {"max_us", value_or_null(figures.max)},
          {"init_us", value_or_null(figures.init)},
          {"first_inference_us", value_or_null(figures.first_inference)},
          {"warmup_runs", value_or_null(figures.warmup_runs)},
          {"warmup_mean_us", value_or_null(figures.warmup_mean)},
          {"init_footprint_bytes", value_or_null(figures.init_footprint)},
          {"overall_footprint_bytes", value_or_null(figures.overall_footprint)},
          {"peak_memory_bytes", value_or_null(figures.peak_memory)}};
}

}  // namespace

void write_result_summary(const Profile& profile, ReportFormat format, Output& output) {
  const BenchmarkFigures& figures = *profile.whole_model;
  if (format == ReportFormat::table) return write_result_text(figures, profile, output);
  const Record record = result_record(figures, profile);
  if (format == ReportFormat::csv) {
    write_csv_keys(record, output);
    write_csv_values(record, output);
    return;
  }
  JsonWriter json(output);
  json.begin_object();
  json.add_entries(record);
  add_models_left_out(profile, json);
  json.end();
}

}  // namespace profwire::tool
