// Tests that real printed profiles give the same figures as the other forms that their producer
// wrote.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// A printed total has six significant digits, so the tolerance, `digit`, is one unit of the sixth.
void check_like_the_message(const TopJson& printed, const TopJson& truth) {
  const double digit = std::pow(10, std::floor(std::log10(*truth.total_us)) - 5);
  CHECK(std::fabs(*printed.total_us - *truth.total_us) <= digit);
  CHECK(printed.kind == truth.kind);
  CHECK(printed.name == truth.name);
  CHECK(printed.runs == truth.runs);
  CHECK(printed.total_bytes == truth.total_bytes);
  REQUIRE(printed.rows.size() == truth.rows.size());
  for (const TopRow& row : truth.rows) {
    INFO(row.name->view());
    const auto* const found =
        std::find_if(printed.rows.begin(), printed.rows.end(), [&](const TopRow& other) {
          return other.name == row.name;
        });
    REQUIRE(found != printed.rows.end());
    CHECK(found->type == row.type);
    CHECK(found->calls == row.calls);
    CHECK(std::fabs(*found->time_us - *row.time_us) <= 2 * digit);
  }
  REQUIRE(printed.breakdowns.size() == truth.breakdowns.size());
  for (std::size_t i = 0; i != truth.breakdowns.size(); ++i) {
    check_like_the_message(printed.breakdowns[i], truth.breakdowns[i]);
  }
}

TEST_CASE("each form of benchmark_model gives its message's figures, also after convert") {
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    const std::string stem = "benchmark_model/" + row[0];
    const auto truth = top_json(sample(stem + ".proto.pb"));
    CHECK(*truth->total_us == doctest::Approx(std::stod(row[2])));
    for (const char* form :
         {".table.txt", ".table_file.txt", ".csv.csv", ".csv_console.txt", ".proto_console.txt"}) {
      INFO(stem, form);
      const Source printed = sample(stem + form);
      check_like_the_message(*top_json(printed), *truth);
      check_like_the_message(*top_json({output_of({"convert", "--to", "binary"}, printed), {}}),
                             *truth);
      CHECK((row[0] == "while_dropped" || report({"top"}, {printed}).err.empty()));
    }
  }
}

TEST_CASE(
    "LiteRT 2's tables keep their figures through convert, and gates judge the measured runs") {
  for (const std::string name : {"litert2-console", "litert2-summary", "litert21-table"}) {
    const Source printed = sample("inputs/readers/" + name + ".txt");
    check_like_the_message(*top_json({output_of({"convert", "--to", "binary"}, printed), {}}),
                           *top_json(printed));
  }
  const Source console = sample("inputs/readers/litert2-console.txt");
  CHECK(report({"top", "--deadline", "2437us"}, {console}).status == ExitStatus::done);
  CHECK(report({"top", "--deadline", "2436us"}, {console}).status == ExitStatus::over_threshold);
}

TEST_CASE("convert keeps the total of a table whose ops take fractions of a microsecond") {
  std::string table = "node type, avg_ms, times called, name\n";
  for (int i = 0; i != 10; ++i) table += "ADD, 0.0014, 1, [a]:" + std::to_string(i) + "\n";
  CHECK(*top_json({output_of({"convert", "--to", "binary"}, {table, {}}), {}})->total_us == 14);
}

TEST_CASE("the logged message converts to the file's very bytes, behind any prefix and marker") {
  const std::string bytes = sample("benchmark_model/while.proto.pb").bytes;
  const std::string console = sample("benchmark_model/while.proto_console.txt").bytes;
  const std::string marked =
      replaced(console, "INFO: init_profile", "INFO: goo.gle/debugstr  \ninit_profile");
  for (const std::string& text : {console, marked}) {
    for (const std::string prefix :
         {"", "05-01 12:03:44.120  77  77 I tflite  : ", "2024-05-01T12:03:44.1Z "}) {
      const std::string log = replaced("\n" + text, "\n", "\n" + prefix);
      CHECK(output_of({"convert", "--to", "binary"}, {log, {}}) == bytes);
    }
  }
  const std::string cut = console.substr(0, console.rfind("sum: ") + 6);
  CHECK(report({"top"}, {{cut, {}}}).status == ExitStatus::failed);
}

TEST_CASE("a model's forms of TFLite Micro agree with its recorder's, or say why they cannot") {
  // Each form is a pass of its own, and the recorder's hooks take a few ticks more or less.
  for (const std::string model : {"hello", "keyword", "if", "while"}) {
    const auto truth = top_json(sample("device-logs/" + model + ".pwticks.log"));
    for (const std::string form : {".csv.log", ".log.log", ".tag.log"}) {
      INFO(model, form);
      const std::string name = std::string("device-logs/").append(model).append(form);
      if (!truth->breakdowns.empty()) {
        CHECK(contains(report({"top"}, {sample(name)}).err, "includes the ops that it calls"));
        continue;
      }
      const auto top = top_json(sample(name), {"--runs", "10"});
      CHECK(top->runs == truth->runs);
      CHECK(*top->total_ticks == doctest::Approx(*truth->total_ticks).epsilon(0.015));
      CHECK(top->breakdowns.empty());
      CHECK((form == ".tag.log" || top->rows.size() == truth->rows.size()));
    }
  }
}

TEST_CASE("upstream's benchmarks have their set-up and their arena beside the run") {
  const auto keyword = top_json(sample("device-logs/keyword_benchmark.log"));
  CHECK(*keyword->arena_bytes == 13300);
  CHECK(*keyword->breakdowns[0].kind == "initialization");
  CHECK(*keyword->breakdowns[0].total_ticks == 26655);
  const auto generic = top_json(sample("device-logs/generic_benchmark.log"));
  CHECK(*generic->total_ticks == 269309);
  CHECK(*generic->arena_bytes == 89248);
  CHECK(*generic->breakdowns[0].total_ticks == 1471);
  CHECK(*generic->breakdowns[0].rows[2].name == "tflite::GetModel");
}

TEST_CASE("ticks stay exact in every report, and convert says what its rounding costs") {
  const auto one_op = [](const char* ticks) {
    return Source{std::string("Event,Tag,Ticks\n0,ADD,") + ticks + "\n", {"--tick-hz", "1000MHz"}};
  };
  CHECK(*diff_json(one_op("3499"), one_op("3503"))->change_percent ==
        doctest::Approx(100 * 4 / 3499.0));
  CHECK(output_of({"export", "--to", "folded"}, one_op("435")) == "ADD;ADD:0 435\n");
  CHECK(contains(report({"convert", "--to", "text"}, {one_op("1250")}).err, "20.0% lower"));
}

TEST_CASE("a log may have more ops than a recorder holds") {
  std::string log = "Unique Tag,Total ticks\n";
  for (int i = 0; i != 70000; ++i) log += "op" + std::to_string(i) + ", 2\n";
  const auto top = top_json({log + "total number of ticks, 140000\n", {}}, {"-n", "1"});
  CHECK(*top->row_count == 70000);
  CHECK(*top->total_ticks == 140000);
}

TEST_CASE("a delegate's own rows are no nodes of the overlay") {
  const std::string overlay =
      output_of({"export", "--to", "model-explorer"}, sample("tflite/mlp_toy_delegate.pb"));
  for (const int node : {0, 2, 4, 6, 8, 9, 10, 11}) {
    CHECK(contains(overlay, '"' + std::to_string(node) + "\":") == (node < 8));
  }
}

TEST_CASE("the logged message is read in any layout") {
  const std::string op =
      "per_op_profiles { name: \"a \\\"}\" times_called: 1 inference_microseconds { sum: 610 "
      "count: 10 } }";
  for (const std::string& message :
       {"model_name: \"kws\" runtime_profile { subgraph_profiles { " + op + " } }\n",
        "model_name: \"kws\"\nruntime_profile {\n subgraph_profiles {\n" + op + "\n}\n}\n"}) {
    for (const std::string start :
         {"INFO: ", "INFO: goo.gle/debugonly  ", "STARTING!\nInference timings in us: Init: 5\n"}) {
      const auto top = top_json({(start + message).append("done\n"), {}});
      CHECK(*top->total_us == 61);
    }
  }
}

TEST_CASE("a table of types does not pass for one op and one call of each") {
  const Source tags = sample("device-logs/hello.tag.log");  // of three FULLY_CONNECTED ops
  const auto top = top_json(tags, {"--by", "type"});
  REQUIRE(top->rows.size() == 1);
  CHECK(!top->rows[0].ops);
  CHECK(!top->rows[0].calls);
  CHECK(!contains(output_of({"top"}, tags), "1 op"));
  CHECK(*top_json(sample("device-logs/hello.csv.log"), {"--by", "type"})->rows[0].ops == 3);
}

}  // namespace
}  // namespace profwire::test
