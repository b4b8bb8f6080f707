// Prints a test's events in each of the three forms of tensorflow/lite/micro/micro_profiler.cc.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tool/read/read_log.hpp"

namespace profwire::test {

using Run = std::vector<std::pair<std::string, long long>>;

inline const Run first_run = {{"CONV_2D", 1000}, {"ADD", 20}, {"CONV_2D", 300}, {"SOFTMAX", 4}};
inline const Run second_run = {{"CONV_2D", 3000}, {"ADD", 40}, {"CONV_2D", 500}, {"SOFTMAX", 6}};
inline const std::string one_run =
    "1 runs: CONV_2D:0=1000/1 ADD:1=20/1 CONV_2D:2=300/1 SOFTMAX:3=4/1";
inline const std::string two_runs =
    "2 runs: CONV_2D:0=4000/2 ADD:1=60/2 CONV_2D:2=800/2 SOFTMAX:3=10/2";
inline const std::string other_output = "score: 0.93\r\n";

inline std::string took_lines(const Run& run) {
  std::string text;
  for (const auto& [tag, ticks] : run) {
    text += tag + " took " + std::to_string(ticks) + " ticks (0 ms).\r\n";
  }
  return text;
}

inline std::string per_event(const Run& run) {
  std::string text = "\"Event\",\"Tag\",\"Ticks\"\r\n";
  int index = 0;
  for (const auto& [tag, ticks] : run) {
    text += std::to_string(index++) + "," + tag + "," + std::to_string(ticks) + "\r\n";
  }
  return text;
}

inline std::string per_tag(const Run& totals) {
  std::string text = "\"Unique Tag\",\"Total ticks across all events with that tag.\"\r\n";
  long long total = 0;
  for (const auto& [tag, ticks] : totals) {
    text += tag + ", " + std::to_string(ticks) + "\r\n";
    total += ticks;
  }
  return text + "\"total number of ticks\", " + std::to_string(total) + "\r\n";
}

inline const std::string first_by_tag = per_tag({{"CONV_2D", 1300}, {"ADD", 20}, {"SOFTMAX", 4}});
inline const std::string second_by_tag = per_tag({{"ADD", 40}, {"CONV_2D", 3500}, {"SOFTMAX", 6}});

inline Run operator+(Run first, const Run& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline tool::InputOptions with_runs(std::size_t count) {
  tool::InputOptions options;
  options.runs = count;
  return options;
}

// Pre: read.ok().
inline double total_of(const ReadLog& read) {
  return read.profile().run().total(tool::Metric::time);
}

}  // namespace profwire::test
