// The rows of each CASES.tsv: a command, its exit status, figures that its JSON holds to five
// digits, and a pattern for its messages. `-` is no demand and `|` is "or".
#include <regex>
#include <string>

#include "tool/commands/run_tool.hpp"
#include "tool/common/strings.hpp"

namespace profwire::test {
namespace {

Outcome run_case(const std::string& folder, const std::string& line) {
  MemoryHost host;
  for (const std::string& word : words_of(line)) {
    if (!tool::contains(word, ".")) continue;
    // The samples of the corpus stand directly in tests/data.
    const std::string path = std::regex_replace(word, std::regex("^\\.\\./corpus/"), "../");
    host.files[word] = read_bytes(folder + path);
  }
  return run_on(host, line);
}

// Returns the number at the first occurrence of `key`, which is the one at the top level.
double figure_in(const std::string& json, const std::string& key) {
  const std::size_t at = json.find('"' + key + "\": ");
  REQUIRE(at != std::string::npos);
  return std::stod(json.substr(at + key.size() + 4));
}

void check_cases_in(const std::string& folder) {
  for (const auto& row : read_table(folder + "CASES.tsv")) {
    const bool has_figures = row[2] != "-";
    const Outcome outcome = run_case(folder, row[0] + (has_figures ? " --format json" : ""));
    INFO(row[0], ": ", outcome.err);
    CHECK(tool::contains(row[1], std::to_string(outcome.status)));
    if (row[3] != "-") {
      const std::string& messages = tool::starts_with(row[0], "check") ? outcome.out : outcome.err;
      CHECK(std::regex_search(messages, std::regex(row[3], std::regex::icase)));
    }
    if (!has_figures || outcome.status != 0) continue;
    for (const std::string& figure : words_of(row[2])) {
      const std::size_t equals = figure.find('=');
      CHECK(figure_in(outcome.out, figure.substr(0, equals)) ==
            doctest::Approx(std::stod(figure.substr(equals + 1))).epsilon(1e-5));
    }
  }
}

TEST_CASE("each input that people really have gives its result") {
  check_cases_in(data_path("inputs/"));
  check_cases_in(data_path("inputs/readers/"));
  check_cases_in(data_path("inputs/gates/"));
}

TEST_CASE("the logs that others published give their totals" * NEEDS_SHARED_DIR) {
  check_cases_in(shared_path("public-logs/"));
}

TEST_CASE("a format that holds only the run names the signature that it leaves out") {
  const std::string profile = sample("inputs/signatures-new.txt");
  for (const char* command : {"top in --format csv", "export in --to folded"}) {
    CHECK(tool::contains(run_tool(command, profile).err, "left out the subgraph decode"));
  }
}

TEST_CASE("a known output that is no profile gets its name and the cure") {
  using doctest::Contains;
  const std::string console = sample("benchmark_model/fast.table.txt");
  CHECK(error_of("top in", console.substr(0, console.find("INFO: count=20"))) ==
        Contains("give the console to its end"));
  CHECK(error_of("top in", "step_stats {\n  dev_stats {\n  }\n}\n") == Contains("RunMetadata"));
  CHECK(error_of("top in", R"({"traceEvents": []})") == Contains("Perfetto"));
  CHECK(error_of("top in", "Run(1) took 9 ticks (0 ms)\n") == Contains("pass the profiler"));
  for (const std::string format : {"json", "csv"}) {
    CHECK(error_of("top in", output_of("top in --format " + format, console)) ==
          Contains("a report of profwire's"));
  }
}

}  // namespace
}  // namespace profwire::test
