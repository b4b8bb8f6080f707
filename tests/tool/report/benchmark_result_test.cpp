// Tests of the reports on a BenchmarkResult. Each sample result has the console of the same run
// beside it, which gives the expected figures.
#include <map>
#include <regex>
#include <string>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// Returns the text of each value in a JSON report, by key. If a key repeats, its first value is
// kept, which is the top level's.
std::map<std::string, std::string> json_values(Words command, const std::vector<Source>& sources) {
  command.insert(command.end(), {"--format", "json"});
  const CommandResult printed = report(command, sources);
  INFO(printed.err);
  REQUIRE(printed.status == ExitStatus::done);
  const std::regex entry("\"(\\w+)\": ([^,\n]+)");
  std::map<std::string, std::string> values;
  for (std::sregex_iterator at(printed.out.begin(), printed.out.end(), entry), end; at != end;
       ++at) {
    values.emplace((*at)[1], (*at)[2]);
  }
  return values;
}

Source result_text(const std::string& text) { return text_source("BenchmarkResult", text); }

Source result_with_mean(const std::string& milliseconds) {
  return result_text("latency_metrics { avg_ms: " + milliseconds +
                     " stddev_ms: 0.5 } memory_metrics { overall_footprint_kb: 100 }");
}

// The result that benchmark_model writes with --dry_run, whose statistics cover no runs.
Source dry_run() {
  return result_text(
      "latency_metrics { avg_ms: 0 min_ms: 9.223372e15 max_ms: -9.223372e15 stddev_ms: 0 "
      "median_ms: 0 p5_ms: 0 p95_ms: 0 init_ms: 2 first_inference_ms: 0 average_warm_up_ms: 0 } "
      "memory_metrics { overall_footprint_kb: 100 } "
      "misc_metrics { num_runs: 0 num_warmup_runs: 0 }");
}

bool is_refused(const CommandResult& printed, std::string_view reason) {
  return printed.status == ExitStatus::failed && printed.out.empty() &&
         contains(printed.err, reason);
}

TEST_CASE("top gives the latency and memory that benchmark_model printed") {
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    const std::string stem = "benchmark_model/" + row[0];
    INFO(stem);
    std::string console = sample(stem + ".table.txt").bytes;
    console.erase(0, console.rfind("Running benchmark for at least"));
    const auto printed = [&](const std::string& label) {
      const std::size_t at = console.find(label);
      REQUIRE(at != std::string::npos);
      return std::stod(console.substr(at + label.size()));
    };
    const auto top = json_values({"top"}, {sample(stem + ".result.pb")});
    const std::map<std::string, std::string> labels = {{"runs", "count="},
                                                       {"stddev_us", " std="},
                                                       {"min_us", " min="},
                                                       {"max_us", " max="},
                                                       {"p5_us", " p5="},
                                                       {"median_us", " median="},
                                                       {"p95_us", " p95="},
                                                       {"init_us", "Init: "},
                                                       {"first_inference_us", "First inference: "},
                                                       {"warmup_mean_us", "Warmup (avg): "}};
    for (const auto& label : labels) {
      CHECK_MESSAGE(std::stod(top.at(label.first)) == printed(label.second), label.first);
    }
    // The console has six digits of these.
    const auto six_digits = [](double figure) { return doctest::Approx(figure).epsilon(1e-5); };
    CHECK(std::stod(top.at("mean_us")) == six_digits(printed("Inference (avg): ")));
    CHECK(std::stod(top.at("init_footprint_bytes")) == six_digits(printed(" init=") * 0x1p20));
    CHECK(std::stod(top.at("overall_footprint_bytes")) ==
          six_digits(printed(" overall=") * 0x1p20));
    CHECK(top.at("peak_memory_bytes") == "null");
  }
}

TEST_CASE("a console with no ops is reported, compared and gated as the result of its runs is") {
  const auto console_of = [](const std::string& stem) {
    const std::string console = sample(stem + ".table.txt").bytes;
    return Source{console.substr(0, console.find("INFO: Profiling Info")), {}};
  };
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    const std::string stem = "benchmark_model/" + row[0];
    auto printed = json_values({"top"}, {console_of(stem)});
    auto truth = json_values({"top"}, {sample(stem + ".result.pb")});
    CHECK(std::stod(printed.at("mean_us")) == doctest::Approx(std::stod(truth.at("mean_us"))));
    for (const char* key : {"file", "source", "mean_us"}) printed[key] = truth[key] = "";
    for (const auto& entry : truth)
      CHECK_MESSAGE(printed[entry.first] == entry.second, entry.first);
  }
  const Source slow = console_of("benchmark_model/while");
  for (const Source& fast :
       {console_of("benchmark_model/fast"), sample("benchmark_model/fast.result.pb")}) {
    CHECK(report({"diff", "--fail-above", "10"}, {fast, slow}).status ==
          ExitStatus::over_threshold);
    CHECK(report({"diff", "--fail-above", "10"}, {slow, fast}).status == ExitStatus::done);
  }
  CHECK(report({"top", "--deadline", "624us"}, {slow}).status == ExitStatus::done);
  CHECK(report({"top", "--deadline", "623us"}, {slow}).status == ExitStatus::over_threshold);
}

TEST_CASE("a result's table and CSV have the same figures") {
  const Source source = sample("benchmark_model/while.result.pb");
  CHECK(output_of({"top"}, source) ==
        "552.75 µs per run · 20 runs · benchmark_model's result\n"
        "Runs: deviation 46 µs · least 476 µs · p5 478 µs · median 559 µs · p95 624 µs · "
        "most 624 µs\n"
        "Start: initialization 1.167 ms · first inference 66 µs · warm-up mean 66 µs\n"
        "Memory: initialization 924 KiB · overall 1.0273 MiB\n");
  CHECK(output_of({"top", "--format", "csv"}, source) ==
        "type,name,runs,mean_us,stddev_us,min_us,p5_us,median_us,p95_us,max_us,init_us,"
        "first_inference_us,warmup_runs,warmup_mean_us,init_footprint_bytes,"
        "overall_footprint_bytes,peak_memory_bytes\n"
        "tflite.tools.benchmark.BenchmarkResult,,20,552.75,46,476,478,559,624,624,1167,66,1,66,"
        "946176,1077248,\n");
}

TEST_CASE("what a benchmark did not measure is null") {
  const auto dry = json_values({"top"}, {dry_run()});
  for (const char* key : {"mean_us",
                          "stddev_us",
                          "min_us",
                          "p5_us",
                          "median_us",
                          "p95_us",
                          "max_us",
                          "first_inference_us",
                          "warmup_mean_us",
                          "init_footprint_bytes"}) {
    CHECK_MESSAGE(dry.at(key) == "null", key);
  }
  CHECK(dry.at("init_us") == "2000");
  const CommandResult table = report({"top"}, {dry_run()});
  CHECK(contains(table.out, "no runs recorded"));
  CHECK(table.err.empty());

  const auto once =
      json_values({"top"},
                  {result_text(
                      "latency_metrics { avg_ms: 1 stddev_ms: 0 } misc_metrics { num_runs: 1 } "
                      "memory_metrics { peak_mem_mb: -1 }")});
  CHECK(once.at("stddev_us") == "null");
  CHECK(once.at("peak_memory_bytes") == "null");
}

TEST_CASE("a peak is in MiB, and a footprint may be zero or negative") {
  const Source source = result_text(
      "memory_metrics { init_footprint_kb: 0 overall_footprint_kb: -3 peak_mem_mb: 1.5 }");
  const auto top = json_values({"top"}, {source});
  CHECK(top.at("init_footprint_bytes") == "0");
  CHECK(top.at("overall_footprint_bytes") == "-3072");
  CHECK(top.at("peak_memory_bytes") == "1572864");
  CHECK(contains(output_of({"top"}, source), "overall -3 KiB"));
  CHECK(is_refused(report({"diff", "--metric", "memory"}, {result_with_mean("1"), source}),
                   "--metric memory is missing"));
}

TEST_CASE("diff compares the mean latency of two results, or their footprints") {
  const std::vector<Source> both = {sample("benchmark_model/fast.result.pb"),
                                    sample("benchmark_model/while.result.pb")};
  const auto time = diff_json(both[0], both[1]);
  CHECK(*time->old_total_us == 63.4);
  CHECK(*time->new_total_us == 552.75);
  CHECK(report({"diff"}, both).out == "63.4 µs → 552.75 µs per run: 489.35 µs slower (+772%)\n");
  CHECK(json_values({"diff", "--metric", "memory"}, both).at("change_bytes") ==
        std::to_string((1052 - 776) * 1024));
  CHECK(!contains(report({"diff", "--metric", "memory"}, both).out, "per run"));
  CHECK(json_values({"diff"}, {result_with_mean("10"), result_with_mean("10.5")}).at("noise") ==
        "true");
}

TEST_CASE("a gate judges two results, and passes none that measured nothing") {
  const auto gate = [](const Source& after) {
    return report({"diff", "--fail-above", "5"}, {result_with_mean("0.1"), after}).status;
  };
  CHECK(gate(result_with_mean("0.105")) == ExitStatus::done);
  CHECK(gate(result_with_mean("0.1051")) == ExitStatus::over_threshold);
  for (const char* mean : {"0", "-1", "nan", "inf"}) {
    CHECK_MESSAGE(gate(result_with_mean(mean)) == ExitStatus::failed, mean);
  }
  CHECK(contains(report({"top"}, {result_with_mean("nan")}).err, "not a number"));
  CHECK(gate(dry_run()) == ExitStatus::failed);
  CHECK(is_refused(report({"diff", "--fail-above", "5"}, {dry_run(), dry_run()}),
                   "--metric time is missing"));
  CHECK(
      report({"diff", "--fail-above", "5", "--metric", "memory"}, {dry_run(), dry_run()}).status ==
      ExitStatus::done);
}

TEST_CASE("whatever needs ops refuses a result, and says how to get them") {
  const Source result = sample("benchmark_model/while.result.pb");
  const Source ops = sample("benchmark_model/while.proto.pb");
  const char* const cure = "--enable_op_profiling=true";
  CHECK(is_refused(report({"diff"}, {result, ops}), "give two results, or two profiles of ops"));
  CHECK(is_refused(report({"diff"}, {ops, result}), "give two results, or two profiles of ops"));
  CHECK(is_refused(report({"export", "--to", "folded"}, {result}), cure));
  CHECK(is_refused(report({"top", "--by", "type"}, {result}), cure));
  CHECK(is_refused(report({"top", "--metric", "flops"}, {result}), "--metric flops is missing"));
}

TEST_CASE("several results are not shown as one") {
  const std::string line = "{\"latencyMetrics\": {\"avgMs\": 1}}\n";
  const Source stream{replaced(line, "1", "3") + line, {"--delimited"}};
  const std::string table = output_of({"top"}, stream);
  CHECK((contains(table, "3 ms per run") && contains(table, "1 ms per run")));
  CHECK(report({"top", "--budget", "2ms"}, {stream}).status == ExitStatus::over_threshold);
}

}  // namespace
}  // namespace profwire::test
