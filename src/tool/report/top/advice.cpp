// What top prints for tfprof's AdviceProto, which has reports in prose and no figures.
#include <string>
#include <string_view>
#include <vector>

#include <profwire/schemas/tfprof_output.hpp>

#include "tool/common/strings.hpp"
#include "tool/report/print/records.hpp"
#include "tool/report/print/table.hpp"
#include "tool/report/top/top.hpp"

namespace profwire::tool::report {
namespace {

struct CheckerReports {
  std::string_view checker;
  const Repeated<Str>* reports;
};

void write_report_lines(std::string_view report, Output& output) {
  while (!report.empty()) {
    const std::string line(take_until(report, '\n'));
    write_sentence({{line.empty() ? line : "  " + line}}, output);
  }
}

void write_advice_text(const std::vector<CheckerReports>& all, Output& output) {
  if (all.empty()) write_sentence({{"no advice recorded", Style::bold}}, output);
  for (const CheckerReports& entry : all) {
    if (&entry != &all.front()) output.write("\n");
    write_sentence({{std::string(entry.checker), Style::bold},
                    {entry.reports->empty() ? " · nothing to report" : "", Style::dim}},
                   output);
    for (const Str& report : *entry.reports) {
      if (&report != entry.reports->begin()) output.write("\n");
      write_report_lines(report, output);
    }
  }
}

Record advice_record(std::string_view checker, std::string_view report) {
  return {{"checker", checker}, {"report", report}};
}

}  // namespace

void write_advice(const Input& input, ReportFormat format, Output& output) {
  TextStore texts;
  std::vector<CheckerReports> all;
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    for (const auto& entry : input.message<tfprof::AdviceProto>(i).checkers) {
      all.push_back({texts.clip(entry.key), &entry.value.reports});
    }
  }
  if (format == ReportFormat::table) return write_advice_text(all, output);

  std::vector<Record> records;
  for (const CheckerReports& entry : all) {
    for (const Str report : *entry.reports) records.push_back(advice_record(entry.checker, report));
  }
  if (format == ReportFormat::csv) {
    write_csv_keys(advice_record({}, {}), output);
    for (const Record& record : records) write_csv_values(record, output);
    return;
  }
  JsonWriter json(output);
  json.begin_object();
  json.add_entries({{"type", input.type->name()}});
  json.begin_array("reports");
  for (const Record& record : records) json.add_record(record);
  json.end();
  json.end();
}

}  // namespace profwire::tool::report
