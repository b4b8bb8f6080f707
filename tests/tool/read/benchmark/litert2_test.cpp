// Tests reading the table of LiteRT 2's own benchmark_model.
#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "tool/read/benchmark/printed.hpp"

namespace profwire::test {
namespace {

tool::InputOptions with_runs_flag(std::size_t runs) {
  tool::InputOptions options;
  options.runs = runs;
  return options;
}

// LiteRT 2.1's table of a model whose ops are all delegated.
std::string delegated_whole() {
  const std::string table = pasted("litert21-table.txt");
  return before(table, "QUANTIZE") + "Timings (microseconds): count=0 curr=0\n" +
         from(table, "Delegate Statistics");
}

TEST_CASE("LiteRT 2.2's delegated ops count once, over the warm-up and the measured runs") {
  const ReadLog read(pasted("litert2-console.txt"));
  CHECK(total_of(read) == doctest::Approx(2400));
  CHECK(read.profile().runs == 600);
  REQUIRE(read.profile().run().rows.size() == 4);
  const tool::Row& row = read.profile().run().rows[2];
  CHECK(row.name == "Delegate/Convolution (NHWC, F32) IGEMM:1");
  CHECK(row.type == "Convolution (NHWC, F32) IGEMM");
  CHECK(row.calls == 1);
  CHECK(row.figures[tool::Metric::time] == doctest::Approx(800).epsilon(2e-5));
  CHECK(read.remarks() == "");
  const tool::WholeRun whole = read.profile().whole_run.value_or(tool::WholeRun());
  CHECK(whole.runs == 400);
  CHECK(whole.rows_include_warmup);
  CHECK(whole.mean == 2430);
  CHECK(whole.max == 2437);
  CHECK(total_of(ReadLog(pasted("litert2-twice-as-slow.txt"))) == 4800);
}

TEST_CASE("a real console of LiteRT 2 with XNNPACK gives the totals that it states") {
  const ReadLog read(read_bytes(data_path("models/mixed.litert2.txt")));
  constexpr int runs = 1605 + 3191;
  CHECK(read.profile().runs == runs);
  CHECK(total_of(read) == doctest::Approx(69598.0 / runs));
  REQUIRE(read.profile().run().rows.size() == 8);
  // Under "Delegate Statistics" the only deconvolution has 29865 us.
  CHECK(read.profile().run().rows[2].figures[tool::Metric::time] ==
        doctest::Approx(29865.0 / runs).epsilon(2e-5));
  CHECK(read.profile().whole_run.value_or(tool::WholeRun()).mean == 234.481);
  CHECK(!read.is_broken());
}

TEST_CASE("LiteRT 2's table alone has as many runs as an op has calls") {
  CHECK(ReadLog(pasted("litert2-summarizer.txt")).outcome() ==
        "50 runs: [Builtin]:0=30000/50 [Builtin]:1=15000/50 [Builtin]:2=5000/50");
  CHECK(
      ReadLog(pasted("litert2-summary.txt")).outcome() ==
      "12 runs: Convolution (NHWC, F32) IGEMM=25200/24 Softmax (NC, F32)=2400/12 QUANTIZE=1200/12");
  CHECK(ReadLog(pasted("litert2-table.txt"), with_runs_flag(7)).fails_with("does not fit"));
  CHECK(total_of(ReadLog(pasted("litert2-summarizer.txt"), with_runs_flag(25))) == 2000);
  CHECK(ReadLog(replaced(pasted("litert2-console.txt"), "(400 runs)", "(500 runs)"))
            .fails_with("does not fit"));
}

TEST_CASE("LiteRT 2.1's delegated ops are added to its nodes") {
  const ReadLog read(pasted("litert21-table.txt"));
  CHECK(read.outcome() ==
        "25 runs: [Unknown]:0=2000/25 [Unknown]:1=5500/25 Convolution (NHWC, QC8) IGEMM=52500/75 "
        "Mean (ND)=2500/25");
  CHECK(!read.profile().run().rows[0].call_times.first);
  CHECK(read.remarks() == "");
}

TEST_CASE("LiteRT 2.1's table with no nodes needs its console or --runs") {
  CHECK(ReadLog(delegated_whole()).fails_with("--runs N"));
  const ReadLog read(delegated_whole(), with_runs_flag(25));
  CHECK(total_of(read) == 2200);
  CHECK(read.remarks() == "");
  const std::string console =
      replaced(pasted("litert2-no-profiler.txt"), "(400 runs)", "(20 runs)");
  CHECK(total_of(ReadLog(replaced(console, "(200 runs)", "(5 runs)") + delegated_whole())) == 2200);
}

TEST_CASE("LiteRT 2.1's nodes do not pass for the run where delegated ops show to be lost") {
  const std::string table = pasted("litert21-table.txt");
  CHECK(ReadLog(before(table, "Timings")).fails_with("cut off before its Timings line"));
  CHECK(ReadLog(before(table, "Delegate/Conv")).is_broken());
  CHECK(ReadLog(table.substr(0, table.size() - 2)).is_broken());
  const std::string nodes = before(table, "Delegate Stat");
  CHECK(ReadLog(nodes).warns_that("may lack delegated ops"));
  const auto console = [](const std::string& milliseconds) {
    return "=== BENCHMARK RESULTS ===\nWarmup (avg): 9 ms (5 runs)\nInference (avg): " +
           milliseconds + " ms (20 runs)\n";
  };
  CHECK(!ReadLog(console("0.32") + nodes).is_broken());
  CHECK(ReadLog(console("2.52") + nodes).is_broken());
  CHECK(ReadLog(console("0.32") + replaced(nodes, "]:1", "]:7")).is_broken());
  CHECK(!ReadLog(console("2.52") + replaced(nodes, "QUANTIZE", "LITERT_CL")).is_broken());
}

TEST_CASE("ops inside a delegate's own row are a breakdown of it") {
  const ReadLog read(replaced(pasted("litert21-table.txt"), "Delegate/", ""));
  CHECK(
      read.outcome() ==
      "25 runs: [Unknown]:0=2000/25 [Unknown]:1=5500/25 [] Convolution (NHWC, QC8) IGEMM=52500/75 "
      "Mean (ND)=2500/25");
}

TEST_CASE("LiteRT 2's table of a model with control flow is refused") {
  const std::string table = pasted("litert2-summarizer.txt");
  for (const std::string type : {"WHILE", "STABLEHLO_COMPOSITE"}) {
    CHECK(ReadLog(replaced(table, "SOFTMAX", type)).fails_with("control flow twice"));
  }
  CHECK(total_of(ReadLog(replaced(table, "SOFTMAX", "TfLiteFlexDelegate"))) == 1000);
}

TEST_CASE("ops that took longer than the console's whole runs are refused") {
  const std::string slow = pasted("litert2-twice-as-slow.txt");
  const std::string results =
      "=== BENCHMARK RESULTS ===\nWarmup (avg): 2.47 ms (100 runs)\n"
      "Inference (avg): 2.43 ms (200 runs)\n";
  CHECK(ReadLog(results + from(slow, "Run Order")).fails_with("count twice"));
}

TEST_CASE("one node of LiteRT 2 is not taken for one run of TFLite") {
  const std::string header =
      "[node type] [first] [avg ms] [%] [cdf%] [mem KB] [times called] [Name]\n";
  CHECK(ReadLog(header + "DispatchDelegate 9 2.000 100.000% 100.000% 0 40 [Unknown]:9\n" +
                "Timings (microseconds): count=1 curr=80000\n")
            .outcome() == "40 runs: [Unknown]:9=80000/40");
}

}  // namespace
}  // namespace profwire::test
