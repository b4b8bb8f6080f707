// What top prints for tfprof's advice, which has reports in prose and no figures.
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/strings.hpp"
#include "tool/write/records.hpp"
#include "tool/write/table.hpp"
#include "tool/write/top.hpp"

namespace profwire::tool {
namespace {

void write_report_lines(std::string_view report, Output& output) {
  while (!report.empty()) {
    const std::string line(take_until(report, '\n'));
    write_sentence({{line.empty() ? line : "  " + line}}, output);
  }
}

void write_advice_text(const std::vector<Advice>& all, Output& output) {
  if (all.empty()) write_sentence({{"no advice recorded", Style::bold}}, output);
  for (const Advice& entry : all) {
    if (&entry != &all.front()) output.write("\n");
    write_sentence({{std::string(entry.checker), Style::bold},
                    {entry.reports.empty() ? " · nothing to report" : "", Style::dim}},
                   output);
    for (const std::string_view& report : entry.reports) {
      if (&report != entry.reports.data()) output.write("\n");
      write_report_lines(report, output);
    }
  }
}

Record advice_record(std::string_view checker, std::string_view report) {
  return {{"checker", checker}, {"report", report}};
}

}  // namespace

void write_advice(const Profile& profile, ReportFormat format, Output& output) {
  const std::vector<Advice>& all = *profile.advice;
  if (format == ReportFormat::table) return write_advice_text(all, output);

  std::vector<Record> records;
  for (const Advice& entry : all) {
    for (const auto report : entry.reports) records.push_back(advice_record(entry.checker, report));
  }
  if (format == ReportFormat::csv) {
    write_csv_keys(advice_record({}, {}), output);
    for (const Record& record : records) write_csv_values(record, output);
    return;
  }
  JsonWriter json(output);
  json.begin_object();
  json.add_entries({{"type", profile.message_type}});
  json.begin_array("reports");
  for (const Record& record : records) json.add_record(record);
  json.end();
  json.end();
}

}  // namespace profwire::tool
