#include <algorithm>
#include <cmath>
#include <cstdio>
#include <initializer_list>

#include "codec/report.hpp"

namespace profwire::bench {
namespace {

void print_speed(const FileResult& file, const Measurement* measurement) {
  if (measurement == nullptr) {
    std::printf(" – |");
    return;
  }
  const Timing& timing = measurement->timing;
  std::printf(" %.0f ±%.0f%% |",
              megabytes_per_second(file.size, timing.seconds),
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
  std::printf("\nLead over %s: %.2f× in geometric mean, %.2f× at least.\n",
              results.front().rivals().c_str(),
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

void print_tables(const std::vector<FileResult>& results) {
  print_speeds(results,
               Job::decode,
               "Decode, MB/s",
               {"profwire", "libprotobuf", "upb", "nanopb", "protozero", "memcpy"});
  print_speeds(results, Job::encode, "Encode, MB/s", {"profwire", "libprotobuf", "upb", "nanopb"});
  print_costs(results);
}

}  // namespace profwire::bench
