// What top prints where there are no ops to rank: for the benchmark of a whole model, and for
// tfprof's advice, which has reports in prose.
#include <cmath>
#include <string>

#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

struct ResultFigure {
  std::optional<double> BenchmarkFigures::*member;
  const char* key;
  std::string_view line = {};  // the title of its line in the text, if it has one
  const char* label = "";
};

// They are in the order of the columns of CSV.
constexpr ResultFigure result_figures[] = {
    {&BenchmarkFigures::runs, "runs"},
    {&BenchmarkFigures::mean, "mean_us"},
    {&BenchmarkFigures::stddev, "stddev_us", "Runs", "deviation"},
    {&BenchmarkFigures::min, "min_us", "Runs", "least"},
    {&BenchmarkFigures::p5, "p5_us", "Runs", "p5"},
    {&BenchmarkFigures::median, "median_us", "Runs", "median"},
    {&BenchmarkFigures::p95, "p95_us", "Runs", "p95"},
    {&BenchmarkFigures::max, "max_us", "Runs", "most"},
    {&BenchmarkFigures::init, "init_us", "Start", "initialization"},
    {&BenchmarkFigures::first_inference, "first_inference_us", "Start", "first inference"},
    {&BenchmarkFigures::warmup_runs, "warmup_runs"},
    {&BenchmarkFigures::warmup_mean, "warmup_mean_us", "Start", "warm-up mean"},
    {&BenchmarkFigures::init_footprint, "init_footprint_bytes", "Memory", "initialization"},
    {&BenchmarkFigures::overall_footprint, "overall_footprint_bytes", "Memory", "overall"},
    {&BenchmarkFigures::peak_memory, "peak_memory_bytes", "Memory", "peak of the process"},
};

void write_result_text(const BenchmarkFigures& figures, const Profile& profile, Output& output) {
  const std::string_view no_mean = figures.runs == 0.0 ? no_runs_text : "no mean time recorded";
  write_sentence({{figures.mean ? Unit().phrase(*figures.mean) : std::string(no_mean), Style::bold},
                  {figures.mean ? " per run" : ""},
                  {" · " + describe_profile(profile), Style::dim}},
                 output);
  for (const std::string title : {"Runs", "Start", "Memory"}) {
    const Unit unit{title == "Memory" ? Metric::memory : Metric::time};
    std::string text;
    for (const ResultFigure& each : result_figures) {
      const std::optional<double> figure = figures.*each.member;
      if (!figure || each.line != title) continue;
      text.append(text.empty() ? ": " : " · ").append(each.label).append(*figure < 0 ? " -" : " ");
      text += unit.phrase(std::fabs(*figure));
    }
    if (!text.empty()) write_sentence({{title, Style::bold}, {text}}, output);
  }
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
  Record record{{"type", profile.message_type}, {"name", text_or_null(profile.model_name)}};
  for (const ResultFigure& each : result_figures)
    record.push_back({each.key, figures.*each.member});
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
