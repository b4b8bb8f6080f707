// Tests how the reports and the gates use the measured runs on benchmark_model's console.
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"
#include "tool/common/strings.hpp"

namespace profwire::test {
namespace {

using tool::contains;

Outcome run_on_two(const std::string& line, const std::string& a, const std::string& b) {
  MemoryHost host;
  host.files["a"] = a;
  host.files["b"] = b;
  return run_on(host, line);
}

// LiteRT 2.2's console of one op, with one run of warm-up and one that is measured.
std::string litert2_console(int warmup_ms, int measured_ms) {
  const std::string measured = std::to_string(measured_ms);
  const int sum = warmup_ms + measured_ms;
  return "=== BENCHMARK RESULTS ===\nWarmup (avg): " + std::to_string(warmup_ms) +
         " ms (1 runs)\nInference (avg): " + measured +
         " ms (1 runs)\nInference (min): " + measured + " ms\nInference (max): " + measured +
         " ms\n[node type] [avg ms] [%] [times called] [Name]\nADD " + std::to_string(sum / 2) +
         " 100.000% 2 [Builtin]:0\nTimings (microseconds): count=1 curr=" +
         std::to_string(1000 * sum) + "\n";
}

TEST_CASE("--fail-above judges the measured runs where the ops include a warm-up") {
  const std::string gate = "diff a b --fail-above 5";
  const Outcome slower = run_on_two(gate, litert2_console(20, 4), litert2_console(6, 6));
  CHECK(slower.status == 3);
  CHECK(contains(slower.err, "the whole run grew by 50%"));
  CHECK(run_on_two(gate, litert2_console(4, 4), litert2_console(20, 4)).status == 0);
  CHECK(contains(output_of("top in", litert2_console(20, 4)), "Whole run: mean 4 ms"));
}

TEST_CASE("--fail-above sees a console's time that no op reports") {
  const std::string console = read_bytes(data_path("benchmark_model/micro_speech.table.txt"));
  const std::string slower = replaced(console, "avg=3593.4", "avg=3993.4");
  const Outcome outcome = run_on_two("diff a b --fail-above 5", console, slower);
  CHECK(outcome.status == 3);
  CHECK(contains(outcome.err, "the whole run grew"));
  // The console's mean less that of its Timings line.
  CHECK(contains(output_of("top in", console), "138.05 µs between ops"));
}

TEST_CASE("a console passes against a file of the same run, and has a mean with it") {
  const std::string console = read_bytes(data_path("benchmark_model/micro_speech.table.txt"));
  for (const std::string& file : {console.substr(console.find("Operator-wise")),
                                  output_of("convert --to binary in", console)}) {
    for (const char* line : {"diff a b --fail-above 1",
                             "diff b a --fail-above 1",
                             "top a b --budget 1s",
                             "top b a --budget 1s"}) {
      const Outcome outcome = run_on_two(line, console, file);
      INFO(std::string(line), ": ", outcome.err);
      CHECK(outcome.status == 0);
      CHECK(!contains(outcome.err, "warning"));
    }
    const Outcome over = run_on_two("top b a --budget 1ms", console, file);
    CHECK(contains(over.err, "the mean whole run took"));
    CHECK(contains(over.err, "error: b: the mean"));
  }
}

TEST_CASE("text and JSON of a console say how much of a run a gate on them sees") {
  // The ops take 3,455.35 µs of 3,593.4 µs.
  for (const char* convert : {"convert in --to text", "convert in --to json"}) {
    const Outcome outcome = run_tool(convert, sample("benchmark_model/micro_speech.table.txt"));
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "a gate on it judges only the ops, which are 96.2% of a run"));
  }
}

TEST_CASE("a console that lost its line of runs is judged by the mean in its results") {
  const std::string console = sample("inputs/gates/gpu-old.txt");
  const std::string pasted = console.substr(console.find("Inference timings"));
  CHECK(run_tool("top in --budget 6ms", pasted).status == 0);
  CHECK(run_tool("top in --budget 5.9ms", pasted).status == 3);
  CHECK(error_of("top in --deadline 1s", pasted) == doctest::Contains("lacks the count= line"));
}

TEST_CASE("top says when the ops cover only a part of the whole run") {
  const std::string console = sample("inputs/gates/gpu-old.txt");
  CHECK(contains(output_of("top in", console), "ops cover only 16.7%"));
  CHECK(contains(run_tool("top in --format csv", console).err, "ops cover only 16.7%"));
  CHECK(!contains(output_of("top in", sample("benchmark_model/micro_speech.table.txt")), "cover"));
}

TEST_CASE("lines of runs with nothing to say which are measured get a message that names them") {
  CHECK(error_of("top in", "INFO: count=1 curr=3688\nINFO: count=20 curr=3429(all same)\n") ==
        doctest::Contains("give the whole console"));
}

}  // namespace
}  // namespace profwire::test
