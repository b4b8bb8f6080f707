#include "codec/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <initializer_list>

namespace profwire::bench {
namespace {

void print_speed(const FileResult& file, const Measurement* measurement) {
  if (measurement == nullptr) {
    std::printf(" – |");
    return;
  }
  const Timing& timing = measurement->timing;
  std::printf(" %.0f ±%.0f%% |",
              static_cast<double>(file.size) / timing.seconds / 1e6,
              timing.spread * 50);
}

void print_head(const char* title, std::initializer_list<const char*> columns, const char* last) {
  std::printf("\n| %s |", title);
  for (const char* column : columns) std::printf(" %s |", column);
  std::printf(" %s |\n|---|", last);
  for (std::size_t i = 0; i <= columns.size(); ++i) std::printf("--:|");
  std::printf("\n");
}

void print_speeds(const std::vector<FileResult>& results, Job job, const char* title,
                  std::initializer_list<const char*> libraries) {
  print_head(title, libraries, "Lead");
  double log_sum = 0;
  double least = HUGE_VAL;
  for (const FileResult& file : results) {
    std::printf("| `%s` |", file.name.c_str());
    for (const char* library : libraries) print_speed(file, file.find(job, library));
    std::printf(" %.2f× |\n", file.lead(job));
    log_sum += std::log(file.lead(job));
    least = std::min(least, file.lead(job));
  }
  std::printf(
      "\nLead over the faster of libprotobuf and upb: %.2f× in geometric mean, %.2f× at least.\n",
      std::exp(log_sum / static_cast<double>(results.size())),
      least);
}

void print_costs(const std::vector<FileResult>& results) {
  print_head("File",
             {"Bytes",
              "New `Document`, MB/s",
              "New libprotobuf message, MB/s",
              "Our arena, B",
              "libprotobuf's, B"},
             "Share");
  for (const FileResult& file : results) {
    std::printf("| `%s` | %zu |", file.name.c_str(), file.size);
    print_speed(file, file.find(Job::decode, "Document"));
    print_speed(file, file.find(Job::decode, "libprotobuf", "heap"));
    const std::size_t ours = file.find(Job::decode, "profwire")->memory;
    const std::size_t theirs = file.find(Job::decode, "libprotobuf", "arena")->memory;
    std::printf(" %zu | %zu | %.2f |\n",
                ours,
                theirs,
                static_cast<double>(ours) / static_cast<double>(theirs));
  }
}

}  // namespace

const Measurement* FileResult::find(Job job, const std::string& library,
                                    const std::string& mode) const {
  const Measurement* best = nullptr;
  for (const Measurement& candidate : measurements) {
    if (candidate.job != job || candidate.library != library ||
        (!mode.empty() && candidate.mode != mode)) {
      continue;
    }
    if (best == nullptr || candidate.timing.seconds < best->timing.seconds) best = &candidate;
  }
  return best;
}

double FileResult::lead(Job job) const {
  double peer = find(job, "libprotobuf")->timing.seconds;
  if (const Measurement* upb = find(job, "upb")) peer = std::min(peer, upb->timing.seconds);
  return peer / find(job, "profwire")->timing.seconds;
}

void print_tables(const std::vector<FileResult>& results) {
  print_speeds(results,
               Job::decode,
               "Decode, MB/s",
               {"profwire", "libprotobuf", "upb", "nanopb", "protozero", "memcpy"});
  print_speeds(results, Job::encode, "Encode, MB/s", {"profwire", "libprotobuf", "upb", "nanopb"});
  print_costs(results);
}

void write_chart(const std::vector<FileResult>& results, const std::string& path) {
  std::FILE* const svg = std::fopen(path.c_str(), "w");
  require(svg != nullptr, "the chart's file opens");
  constexpr double left = 230;
  constexpr double top = 52;
  constexpr double row = 32;
  double longest = 1;
  for (const FileResult& file : results) {
    longest = std::max({longest, file.lead(Job::decode), file.lead(Job::encode)});
  }
  const double scale = 440 / longest;
  const double bottom = top + row * static_cast<double>(results.size());

  std::fprintf(
      svg,
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%.0f' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='100%%' height='100%%' fill='white'/>\n"
      "<text x='12' y='24' font-size='14'>Times the speed of the faster of libprotobuf %s and upb: "
      "<tspan fill='#1f6fb2'>■ decode</tspan> <tspan fill='#c8641b'>■ encode</tspan></text>\n",
      bottom + 24,
      libprotobuf_version().c_str());
  double y = top;
  for (const FileResult& file : results) {
    std::fprintf(svg,
                 "<text x='%.0f' y='%.0f' text-anchor='end'>%s</text>\n",
                 left - 8,
                 y + 16,
                 file.name.c_str());
    for (const Job job : {Job::decode, Job::encode}) {
      const double bar_y = y + (job == Job::decode ? 0 : 13);
      const double width = file.lead(job) * scale;
      std::fprintf(svg,
                   "<rect x='%.0f' y='%.0f' width='%.0f' height='12' fill='%s'/>"
                   "<text x='%.0f' y='%.0f' font-size='11'>%.1f×</text>\n",
                   left,
                   bar_y,
                   width,
                   job == Job::decode ? "#1f6fb2" : "#c8641b",
                   left + width + 4,
                   bar_y + 10,
                   file.lead(job));
    }
    y += row;
  }
  std::fprintf(svg,
               "<path d='M%.0f %.0fV%.0f' stroke='black' stroke-dasharray='3'/>"
               "<text x='%.0f' y='%.0f' text-anchor='middle'>the peer</text>\n</svg>\n",
               left + scale,
               top - 6,
               bottom,
               left + scale,
               bottom + 14);
  require(std::fclose(svg) == 0, "the chart is written");
}

}  // namespace profwire::bench
