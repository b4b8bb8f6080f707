// Tests how the model settles what the events of a log are.
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/read/micro/printed.hpp"
#include "tool/read/model/write_model.hpp"

namespace profwire::test {
namespace {

using Graph = std::vector<WrittenOp>;
using Graphs = std::vector<Graph>;

WrittenOp op(const char* type, decltype(WrittenOp::callees) callees = {}) {
  return {type, std::move(callees)};
}

ReadLog read_with(const std::string& log, const std::vector<Graphs>& all,
                  const tool::InputOptions& options = {}) {
  tool::Models models;
  for (const Graphs& graphs : all) {
    tool::Model& model = models.emplace_back();
    model.name = "m.tflite";
    model.number = models.size() - 1;
    REQUIRE(tool::read_model(Bytes(model.texts.keep(model_file(graphs))), model) == "");
  }
  return ReadLog(log, options, std::move(models));
}

// `file` must outlive the result.
ReadLog read_with_file(const std::string& log, const std::string& file) {
  tool::Models models(1);
  REQUIRE(tool::read_model(Bytes(file), models[0]) == "");
  return ReadLog(log, {}, std::move(models));
}

const std::vector<Graphs> plain = {{{op("CONV_2D"), op("ADD"), op("CONV_2D"), op("SOFTMAX")}}};

void check_manifest(const std::string& folder) {
  for (const auto& row : read_table(folder + "/MANIFEST.tsv")) {
    const std::string stem = folder + "/" + row[0];
    const std::string model = read_bytes(stem + ".tflite");
    for (const std::string form : {".LogCsv.log", ".Log.log"}) {
      const double total = std::stod(row[form == ".Log.log" ? 4 : 3]);
      const std::string log = read_bytes(stem + form);
      for (const std::string& version : {log, replaced(log, "\n", "\nwifi: connected\n")}) {
        INFO(stem, form);
        const ReadLog read = read_with_file(version, model);
        REQUIRE(read.ok());
        CHECK(read.remarks() == "");
        CHECK(read.profile().runs == std::stoul(row[1]));
        CHECK(read.profile().run().rows.size() == std::stoul(row[2]));
        CHECK(total_of(read) == doctest::Approx(total).epsilon(1e-9));
      }
    }
  }
}

TEST_CASE("with its model, each sample log has the manifest's runs, ops and total") {
  check_manifest(data_path("models"));
}

TEST_CASE("so has each log of a public model" * NEEDS_SHARED_DIR) {
  check_manifest(shared_path("models/public"));
}

TEST_CASE("no lost line or cut of a loop's log changes its figure unseen") {
  const std::string model = read_bytes(data_path("models/loop.tflite"));
  const std::string log = read_bytes(data_path("models/loop.LogCsv.log"));
  const auto lines = lines_with_ends(log);
  std::string start;
  for (std::size_t i = 0; i != lines.size(); ++i) {
    INFO(i);
    const ReadLog lacking = read_with_file(with_line(log, i, ""), model);
    CHECK((lacking.is_broken() || total_of(lacking) == doctest::Approx(31566.4)));
    const bool ends_a_table = i + 1 == lines.size() || !tool::contains(lines[i + 1], ",") ||
                              tool::contains(lines[i + 1], "Event");
    CHECK((read_with_file(start += lines[i], model).is_broken() || ends_a_table));
  }
}

TEST_CASE("loops within loops are breakdowns, with each op apart") {
  const Graphs model = {{op("WHILE", {1, 2}), op("ADD")},
                        {op("LESS")},
                        {op("WHILE", {3, 4}), op("ADD")},
                        {op("LESS")},
                        {op("ADD"), op("ADD")}};
  const Run run = {{"WHILE", 900},
                   {"LESS", 1},
                   {"WHILE", 500},
                   {"LESS", 2},
                   {"ADD", 3},
                   {"ADD", 4},
                   {"LESS", 2},
                   {"ADD", 5},
                   {"LESS", 1},
                   {"ADD", 6}};
  const ReadLog read = read_with(took_lines(run + run), {model});
  CHECK(read.outcome() ==
        "2 runs: WHILE:0=1800/2 ADD:1=12/2 [subgraph_1] LESS:0=4/4 [subgraph_2] WHILE:0=1000/2 "
        "ADD:1=10/2 [subgraph_3] LESS:0=8/4 [subgraph_4] ADD:0=6/2 ADD:1=8/2");
  CHECK(read.profile().sections.at(2).subgraph_index == 2);
  CHECK(read.profile().sections.at(2).role == tool::Role::subgraph);
  CHECK(read_with(per_tag({{"WHILE", 1400}}), {model}).fails_with("print with LogCsv()"));
}

TEST_CASE("where the tags allow two parses, a callee's time decides or the log is refused") {
  const Graphs model = {{op("IF", {1, 2}), op("ADD"), op("IF", {1, 2})}, {op("ADD")}, {}};
  CHECK(total_of(read_with(took_lines({{"IF", 9}, {"ADD", 5}, {"ADD", 7}, {"IF", 2}}), {model})) ==
        18);
  const Graphs open = {{op("IF", {1, 2}), op("IF", {1, 2})}, {op("IF", {2, 2})}, {}};
  CHECK(read_with(per_event({{"IF", 90}, {"IF", 50}, {"IF", 9}}), {open}).fails_with("two ways"));
  CHECK(total_of(read_with(per_event({{"IF", 40}, {"IF", 50}, {"IF", 9}}), {open})) == 90);
  const Graphs twins = {{op("IF", {1, 2})}, {op("MUL")}, {op("MUL")}};
  CHECK(read_with(took_lines({{"IF", 9}, {"MUL", 5}}), {twins}).outcome() ==
        "1 runs: IF:0=9/1 [subgraph_1 or subgraph_2] MUL:0=5/1");
  CHECK(read_with(took_lines({{"IF", 9}, {"MUL", 50}}), {twins}).fails_with("takes longer"));
}

TEST_CASE("a model that calls itself, or loops over nothing, takes bounded work") {
  const std::string log = repeat(took_lines({{"IF", 0}}), 20000);
  const Graphs forks = {{op("IF", {0, 1}), op("IF", {0, 1})}, {}};
  CHECK(read_with(log, {forks}).fails_with("too many ways"));
  CHECK(read_with(log, {{{op("IF", {0, 0})}}}).fails_with("too many ways"));
  CHECK(total_of(read_with(took_lines({{"WHILE", 7}}), {{{op("WHILE", {1, 1})}, {}}})) == 7);
}

TEST_CASE("an op that does not fit is named, and a run that is cut or damaged is left out") {
  Run other = first_run;
  other[1].first = "SOFTMAX";
  for (const auto form : {per_event, took_lines}) {
    CHECK(read_with(form(other), plain).fails_with("has \"SOFTMAX\" where m.tflite has \"ADD:1\""));
    CHECK(read_with(form(first_run) + form({{"CONV_2D", 5}}), plain).outcome() == one_run);
    CHECK(read_with(form(first_run) + form({{"CONV_2D", 5}}), plain).is_broken());
    CHECK(read_with(form({{"CONV_2D", 5}}), plain).fails_with("\"ADD:1\" next"));
  }
  const std::string log = took_lines(first_run + first_run + second_run);
  CHECK(read_with(with_line(log, 5, ""), plain).fails_with("does not fit the model"));
  for (const std::string& damaged : {with_line(log, 0, ""), with_line(log, 5, "ADD took 2\r\n")}) {
    CHECK(read_with(damaged, plain).outcome() == two_runs);
    CHECK(read_with(damaged, plain).is_broken());
  }
  CHECK(read_with(log, plain, with_runs(2)).fails_with("has 3 whole runs"));
  CHECK(total_of(read_with(first_by_tag, plain)) == 1324);
  CHECK(read_with(per_tag({{"CONV_2D", 5}}), plain).fails_with("lacks \"ADD\""));
  CHECK(read_with(per_tag({{"MUL", 5}}), plain)
            .fails_with("\"MUL\" at log line 2, which m.tflite lacks"));
}

TEST_CASE("the model finds runs that share a table, are printed again, or end early") {
  CHECK(read_with(per_event(first_run + second_run), plain).outcome() == two_runs);
  const Run two = first_run + second_run;
  CHECK(read_with(took_lines(first_run + two + two + first_run), plain).profile().runs == 3);
  const Run start = {{"CONV_2D", 10}, {"CIRCULAR_BUFFER", 2}};
  const Graphs streaming = {
      {op("CONV_2D"), op("CIRCULAR_BUFFER"), op("CONV_2D"), op("CIRCULAR_BUFFER"), op("SOFTMAX")}};
  const std::string log = per_event(start) + per_event(start + start);
  CHECK(total_of(read_with(log + per_event(start + start + Run{{"SOFTMAX", 3}}), {streaming})) ==
        21);
}

TEST_CASE("an event that the model lacks is set-up, a step, around the ops or inside one") {
  const std::vector<Graphs> model = {{{op("my-npu"), op("ADD")}}};
  const Run ops = {{"my-npu", 100}, {"ADD", 20}};
  for (const auto form : {per_event, took_lines}) {
    const auto twice = [&](const Run& run) { return read_with(repeat(form(run), 2), model); };
    CHECK(twice(Run{{"mfcc", 50}} + ops + Run{{"vote", 3}}).outcome() ==
          "2 runs: mfcc=100/2 my-npu:0=200/2 ADD:1=40/2 vote=6/2");
    CHECK(twice(Run{{"mfcc", 50}, {"Invoke", 130}} + ops).outcome() ==
          "2 runs: mfcc=100/2 Invoke:0=260/2 [Invoke:0] my-npu:0=200/2 ADD:1=40/2");
    CHECK(twice({{"my-npu", 100}, {"dma", 30}, {"ADD", 20}}).outcome() ==
          "2 runs: my-npu:0=200/2 ADD:1=40/2 [my-npu:0] dma=60/2");
    CHECK(twice(Run{{"net", 900}} + ops).fails_with("--around TAG"));
    CHECK(total_of(read_with(form(Run{{"Boot", 900}} + ops) + form(ops), model)) == 120);
    CHECK(total_of(read_with(form({{"Boot", 900}}) + "\r\n" + form(ops), model)) == 120);
  }
}

TEST_CASE("with several models, a run is one round of them") {
  const std::vector<Graphs> models = {{{op("SignalRfft")}}, {{op("CONV_2D"), op("SOFTMAX")}}};
  const Run features = {{"SignalRfft", 10}};
  const Run round = features + features + Run{{"CONV_2D", 100}, {"SOFTMAX", 5}};
  for (const auto form : {per_event, took_lines}) {
    CHECK(read_with(repeat(form(round), 2), models).outcome() ==
          "2 runs: SignalRfft:0=40/4 CONV_2D:0=200/2 SOFTMAX:1=10/2");
    CHECK(read_with(form(round) + form(features + round), models).fails_with("take turns"));
  }
  const std::string by_tag = per_tag(features) + per_tag({{"CONV_2D", 100}, {"SOFTMAX", 5}});
  CHECK(read_with(by_tag + by_tag, models).profile().runs == 2);
}

}  // namespace
}  // namespace profwire::test
