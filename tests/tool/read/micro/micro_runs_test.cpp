// Tests how TFLite Micro's events are split into runs, and how set-up and totals are told from ops.
#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/read/micro_forms.hpp"
#include "tool/read/read_log.hpp"

namespace profwire::test {
namespace {

// The outer ops' ticks in one run.
double ticks_per_run(const ReadLog& read) {
  double sum = 0;
  for (const auto& op : read.log.profile.runtime_profile->subgraph_profiles[0].per_op_profiles) {
    sum += static_cast<double>(*op.inference_microseconds->sum);
  }
  return sum / static_cast<double>(read.log.facts.run_count);
}

std::string set_up_of(const ReadLog& read) {
  std::string text;
  for (const auto& graph : read.log.profile.init_profile->subgraph_profiles) {
    for (const auto& op : graph.per_op_profiles) {
      text += std::string(*op.name) + "=" + std::to_string(*op.inference_microseconds->sum) + " ";
    }
  }
  return text;
}

TEST_CASE("the runs of Log() are found by their tags where other output does not part them") {
  const std::string both = took_lines(first_run) + took_lines(second_run);
  const std::string interrupted = with_line(both, 1, lines_with_ends(both)[1] + other_output);
  const std::string tail = took_lines({{"CONV_2D", 9}, {"SOFTMAX", 9}});
  const std::string head = took_lines({{"CONV_2D", 9}, {"ADD", 9}});
  const std::string parted = took_lines(first_run) + other_output + took_lines(second_run);
  const std::string logs[] = {both, interrupted, both + head, tail + other_output + parted};
  for (const std::string& log : logs) {
    INFO(log);
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(ReadLog(log).warns_that("Log() does not mark where a run starts"));
  }
  const std::string first = took_lines(first_run);
  CHECK(ReadLog(with_line(first, 1, lines_with_ends(first)[1] + other_output)).outcome() ==
        one_run);
  CHECK(ReadLog(tail + other_output + first).outcome() == one_run);
  CHECK(ReadLog(first + other_output + head).outcome() == one_run);
}

TEST_CASE("a model that repeats its own ops is not taken for several runs") {
  const std::string dense = took_lines({{"FC", 1}, {"FC", 2}, {"FC", 3}});
  CHECK(ReadLog(dense).outcome() == "1 runs: FC:0=1/1 FC:1=2/1 FC:2=3/1");
  CHECK(ReadLog(dense + "\r\n" + dense).outcome() == "2 runs: FC:0=2/2 FC:1=4/2 FC:2=6/2");
  CHECK(ReadLog(dense + dense).warns_that("are read as 1 run"));
  const Run pairs = {{"A", 1}, {"B", 2}, {"A", 3}, {"B", 4}};
  CHECK(ReadLog(per_event(pairs)).log.facts.run_count == 1);
  CHECK(ReadLog(took_lines(pairs) + other_output + took_lines(pairs)).log.facts.run_count == 2);
}

TEST_CASE("runs may differ in their ops") {
  const Run a = {{"CONV", 1}, {"ADD", 2}, {"OUT", 3}};
  const Run b = {{"CONV", 1}, {"MUL", 5}, {"OUT", 3}};
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(form(a) + other_output + form(b));
    CHECK(read.outcome() == "2 runs: CONV:0=2/2 ADD:1=2/1 MUL:1=5/1 OUT:2=6/2");
    CHECK(read.warns_that("the runs differ"));
  }
}

TEST_CASE("events that are printed again for want of ClearEvents() are counted once") {
  Run both = first_run;
  both.insert(both.end(), second_run.begin(), second_run.end());
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(form(first_run) + other_output + form(both));
    CHECK(read.outcome() == two_runs);
    CHECK(read.warns_that("ClearEvents()"));
  }
}

TEST_CASE("the ops inside a WHILE are not added to the total") {
  const ReadLog read(per_event({{"WHILE", 100}, {"ADD", 45}, {"ADD", 45}, {"SOFTMAX", 30}}));
  CHECK(read.outcome() == "1 runs: WHILE:0=100/1 SOFTMAX:1=30/1 [WHILE:0] ADD:0=90/2");
  CHECK(read.warns_that("does not say which ops ran inside \"WHILE:0\""));
  CHECK(ReadLog(per_tag({{"WHILE", 100}, {"ADD", 90}})).warns_that("the total is too high"));
}

TEST_CASE("runs of one kind of op are found by how their times repeat") {
  const ReadLog read(repeat(took_lines({{"FC", 50}, {"FC", 95}, {"FC", 28}}), 4));
  CHECK(read.outcome() == "4 runs: FC:0=200/4 FC:1=380/4 FC:2=112/4");
  CHECK(read.warns_that("are read as 4 runs"));
  CHECK(ReadLog(repeat(took_lines({{"ethos-u", 70}}), 2)).outcome() == "2 runs: ethos-u:0=140/2");
  CHECK(ReadLog(repeat(took_lines({{"FC", 900}, {"TANH", 9}, {"FC", 200}, {"TANH", 9}}), 3))
            .log.facts.run_count == 3);
}

TEST_CASE("one run of a model with a repeated block stays one run, with no doubt") {
  const Run block = {{"CONV_2D", 90}, {"DEPTHWISE_CONV_2D", 50}, {"CONV_2D", 70}, {"ADD", 5}};
  const ReadLog read(took_lines({{"PAD", 3}}) + repeat(took_lines(block), 6) +
                     took_lines({{"SOFTMAX", 2}}));
  CHECK(ticks_per_run(read) == 3 + 6 * 215 + 2);
  CHECK(read.remarks() == "");
  const std::string backbone =
      took_lines({{"CONV_2D", 700}}) + repeat(took_lines(block), 4) + took_lines({{"CONV_2D", 9}});
  CHECK(ticks_per_run(ReadLog(backbone)) == 700 + 4 * 215 + 9);
  const Run unfinished = {{"CONV_2D", 90}, {"RELU", 9}, {"PAD", 5}, {"CONV_2D", 40}, {"RELU", 4}};
  CHECK(ticks_per_run(ReadLog(took_lines(unfinished))) == 148);
}

TEST_CASE("a table that holds several runs draws a warning") {
  Run both = first_run;
  both.insert(both.end(), second_run.begin(), second_run.end());
  CHECK(ReadLog(per_event(both)).warns_that("repeats 4 ops 2 times"));
}

TEST_CASE("a loop ends with its condition, though the ops after it would fit in its time") {
  const Run short_loop =
      {{"QUANTIZE", 9}, {"WHILE", 900}, {"LESS", 2}, {"ADD", 3}, {"LESS", 2}, {"SOFTMAX", 7}};
  Run long_loop = short_loop;
  long_loop.insert(long_loop.begin() + 3, {{"ADD", 3}, {"LESS", 2}});
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(repeat(form(long_loop) + form(short_loop), 2));
    CHECK(
        read.outcome() ==
        "4 runs: QUANTIZE:0=36/4 WHILE:1=3600/4 SOFTMAX:2=28/4 [WHILE:1] LESS:0=20/10 ADD:1=18/6");
    CHECK(!read.is_broken());
  }
}

TEST_CASE("a model with two loops has both in each run") {
  const std::string run = took_lines({{"WHILE", 90},
                                      {"LESS", 2},
                                      {"ADD", 3},
                                      {"LESS", 2},
                                      {"WHILE", 99},
                                      {"GREATER", 2},
                                      {"MUL", 3},
                                      {"GREATER", 2}});
  for (const std::size_t count : {1U, 2U, 3U}) {
    CHECK(ticks_per_run(ReadLog(repeat(run, count))) == 189);
  }
}

TEST_CASE("a program's event around a run is not added to the ops in it") {
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(repeat(form({{"Invoke", 1000}, {"CONV_2D", 900}, {"SOFTMAX", 90}}), 2));
    CHECK(read.outcome() == "2 runs: Invoke:0=2000/2 [Invoke:0] CONV_2D:0=1800/2 SOFTMAX:1=180/2");
    CHECK(ReadLog(form({{"net", 1000}, {"CONV_2D", 900}, {"SOFTMAX", 90}}))
              .warns_that("if it is around them"));
  }
}

TEST_CASE("set-up is initialization, whether its name or its place shows that") {
  const std::string runs = took_lines(first_run) + "\r\n" + took_lines(second_run);
  const std::string marked = "Run(1) took 1324 ticks (1 ms)\r\n" + took_lines(first_run) +
                             "Other(1) took 3546 ticks (3 ms)\r\n" + took_lines(second_run) +
                             "Run(10) took 13240 ticks (13 ms)\r\n";
  for (const std::string& log :
       {took_lines({{"Boot", 77}}) + marked, took_lines({{"Boot", 77}}) + "\r\n" + runs}) {
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(set_up_of(ReadLog(log)) == "Boot=77 ");
  }
  for (const auto form : {per_event, took_lines, per_tag}) {
    const ReadLog read(form({{"tflite::GetModel", 4}, {"AllocateTensors", 70}}) + "\r\n" + runs);
    CHECK(read.outcome() == two_runs);
    CHECK(set_up_of(read) == "tflite::GetModel=4 AllocateTensors=70 ");
    CHECK(read.remarks() == "");
    CHECK(ReadLog(form({{"tflite::GetModel", 4}})).fails_with("set-up events but no run"));
  }
  const Run with_own_step = {{"init_state", 5}, {"ADD", 2}};
  CHECK(ReadLog(repeat(per_event(with_own_step), 2)).outcome() ==
        "2 runs: init_state:0=10/2 ADD:1=4/2");
}

TEST_CASE("--dump counts a table of set-up, and says what it is") {
  const std::string log = per_tag({{"tflite::GetModel", 4}}) + first_by_tag;
  CHECK(ReadLog(log, {{}, 1}).fails_with("is no run"));
  CHECK(ReadLog(log, {{}, 2}).outcome() == "1 runs: CONV_2D=1300/1 ADD=20/1 SOFTMAX=4/1");
}

TEST_CASE("decompression is inside the ops, in a table of its own or among them") {
  const Run inner = {{"DecompressToBufferWidth4_16", 30}};
  const std::string breakdown = " [the ops that decompress] DecompressToBufferWidth4_16=30/1";
  Run mixed = first_run;
  mixed.insert(mixed.begin() + 1, inner.front());
  for (const auto form : {per_event, took_lines}) {
    CHECK(ReadLog(form(first_run) + "\r\n" + form(inner)).outcome() == one_run + breakdown);
    CHECK(ticks_per_run(ReadLog(form(first_run) + "\r\n" + form({{"DecompressLut", 30}}))) == 1324);
    CHECK(ReadLog(form(mixed)).outcome() == one_run + breakdown);
    CHECK(ReadLog(repeat(form(first_run) + "\r\n" + form(inner) + "\r\n", 2), {{}, 1}).outcome() ==
          one_run + breakdown);
  }
}

TEST_CASE("a benchmark's own totals show a lost line") {
  const std::string short_run = with_line(took_lines(first_run), 1, "");
  CHECK(ReadLog("Run(1) took 1324 ticks (1 ms)\r\n" + short_run).warns_that("and not to the 1324"));
  CHECK(ReadLog("Run(1) took 1324 ticks (1 ms)\r\n" + short_run).is_broken());
  CHECK(ReadLog(short_run + first_by_tag).is_broken());
  CHECK(!ReadLog(took_lines(first_run) + first_by_tag).is_broken());
}

TEST_CASE("no lost line of a log of several runs changes the figure unseen") {
  const Run run = {{"QUANTIZE", 10},
                   {"CONV_2D", 1000},
                   {"ADD", 200},
                   {"CONV_2D", 3000},
                   {"SOFTMAX", 40}};
  for (const std::string& log : {repeat(per_event(run), 5),
                                 repeat(took_lines(run), 5),
                                 repeat(took_lines(run) + "\r\n", 5),
                                 repeat(took_lines(run) + other_output, 5)}) {
    for (std::size_t line = 0; line != lines_with_ends(log).size(); ++line) {
      const ReadLog read(with_line(log, line, ""));
      INFO(with_line(log, line, ""), read.remarks());
      REQUIRE(read.log.ok());
      CHECK(ticks_per_run(read) == 4250);
      CHECK(
          (read.log.facts.run_count == 5 || read.is_broken() || read.warns_that("ClearEvents()")));
    }
  }
}

TEST_CASE("the times show a lost line where there are too few runs or tags to go by") {
  const Run dense = {{"FC", 53}, {"FC", 95}, {"FC", 28}};
  // Its first and last op are over a tenth apart. Closer ones could pass for each other where two
  // runs meet, and move the figure by their difference.
  const Run autoencoder =
      {{"FC", 8200}, {"FC", 1650}, {"FC", 1650}, {"FC", 110}, {"FC", 1650}, {"FC", 9600}};
  const Run speech = {{"RESHAPE", 5}, {"DEPTHWISE_CONV_2D", 9000}, {"FC", 1200}, {"SOFTMAX", 60}};
  const struct {
    Run run;
    std::size_t count;
    double ticks;
  } cases[] = {{dense, 4, 176}, {dense, 10, 176}, {autoencoder, 3, 22860}, {speech, 4, 10265}};
  for (const auto& each : cases) {
    const std::string log = repeat(took_lines(each.run), each.count);
    for (std::size_t line = 0; line != lines_with_ends(log).size(); ++line) {
      const ReadLog read(with_line(log, line, ""));
      INFO(with_line(log, line, ""), read.remarks());
      REQUIRE(read.log.ok());
      CHECK(ticks_per_run(read) == each.ticks);
      CHECK(read.log.facts.run_count == each.count - 1);
      CHECK(read.is_broken());
    }
  }
}

TEST_CASE("a lost line shows in a model of two ops, beside an interrupt, and at a log's middle") {
  const std::string two_ops = repeat(took_lines({{"CONV_2D", 9000}, {"FC", 400}}), 10);
  CHECK(ticks_per_run(ReadLog(with_line(two_ops, 7, ""))) == 9400);
  CHECK(ReadLog(with_line(two_ops, 7, "")).is_broken());

  const std::string interrupted = repeat(took_lines({{"FC", 53}, {"FC", 95}, {"FC", 28}}), 10) +
                                  took_lines({{"FC", 53}, {"FC", 395}, {"FC", 28}});
  CHECK(ticks_per_run(ReadLog(with_line(interrupted, 4, ""))) == 176 + 300.0 / 10);

  const std::string ten_runs = repeat(took_lines(first_run), 10);
  for (const std::size_t line : {19U, 20U}) {
    CHECK(ticks_per_run(ReadLog(with_line(ten_runs, line, ""))) == 1324);
  }
}

TEST_CASE("two layers that are alike, or nearly so, are one run") {
  const std::string layer = took_lines({{"FC", 500}, {"FC", 2000}, {"FC", 900}});
  CHECK(ticks_per_run(ReadLog(layer + layer)) == 6800);
  CHECK(ticks_per_run(ReadLog(layer + layer + took_lines({{"FC", 510}}))) == 7310);
  const std::string block =
      took_lines({{"FC", 900}, {"MUL", 50}, {"RESHAPE", 5}, {"TANH", 30}, {"ADD", 9}, {"PAD", 6}});
  const ReadLog read(block + with_line(block, 2, ""));
  CHECK(ticks_per_run(read) == 1995);
  CHECK(!read.is_broken());
}

TEST_CASE("an op before or after equal layers is not taken for a line that the others lost") {
  const std::string own = took_lines({{"CONV_2D", 700}});
  const std::string layer = took_lines({{"FC", 90}, {"MUL", 50}, {"TANH", 30}, {"ADD", 5}});
  for (const std::size_t count : {2U, 3U, 4U, 6U}) {
    const std::string layers = repeat(layer, count);
    for (const std::string& log : {own + layers, layers + own}) {
      INFO(log);
      CHECK(ticks_per_run(ReadLog(log)) == 700 + 175 * static_cast<double>(count));
      CHECK(!ReadLog(log).is_broken());
    }
  }
}

TEST_CASE("no cut of a log changes the figure unseen, once it has a whole run") {
  for (const auto form : {per_event, took_lines, per_tag}) {
    const std::string run = form({{"CONV_2D", 1000}, {"ADD", 200}, {"SOFTMAX", 3000}});
    const std::string log = repeat(run, 3);
    for (std::size_t size = run.size(); size != log.size(); ++size) {
      const ReadLog read(log.substr(0, size));
      INFO(log.substr(0, size), read.remarks());
      // One op of a second run may also be the last of the first, which is a guess.
      CHECK((read.is_broken() || ticks_per_run(read) == 4200 ||
             (ticks_per_run(read) == 5200 && read.warns_that("read as 1 run"))));
    }
  }
}

TEST_CASE("a step of each run is no set-up, whatever its name or place") {
  const std::string step = took_lines({{"init_frame", 900}}) + other_output;
  CHECK(ticks_per_run(ReadLog(repeat(step + took_lines(first_run) + other_output, 3))) ==
        900 + 1324);
  CHECK(ticks_per_run(ReadLog(took_lines({{"my-npu-op", 900}}) + other_output +
                              took_lines({{"ADD", 3}, {"ADD", 4}}))) == 907);
  const std::string boot =
      took_lines({{"setup", 900}}) + repeat(other_output + took_lines(first_run), 3) + other_output;
  CHECK(ticks_per_run(ReadLog(boot + boot)) == 1324);
}

TEST_CASE("an event is around others only if its name and its time both say so") {
  CHECK(ticks_per_run(ReadLog(
            per_event({{"pre_inference", 900}, {"CONV_2D", 790}, {"SOFTMAX", 100}}))) == 1790);
  CHECK(ticks_per_run(
            ReadLog(per_event({{"ADD", 5}, {"TOTAL_VARIATION", 1000}, {"SOFTMAX", 400}}))) == 1405);
  CHECK(ReadLog(per_event({{"RUN_MODEL", 1000}, {"CONV_2D", 600}, {"CONV_2D", 390}})).outcome() ==
        "1 runs: RUN_MODEL:0=1000/1 [RUN_MODEL:0] CONV_2D:0=600/1 CONV_2D:1=390/1");
  CHECK(ticks_per_run(ReadLog(per_event({{"WHILE", 5000},
                                         {"LESS", 2},
                                         {"ADD", 3},
                                         {"LESS", 2},
                                         {"FULLY_CONNECTED", 600},
                                         {"GREATER", 10}}))) == 5610);
}

TEST_CASE("a program's total after the ops is left out") {
  for (const auto form : {per_event, took_lines, per_tag}) {
    for (const auto& total : Run{{"Inference", 1030}, {"TOTAL", 1000}, {"everything", 1000}}) {
      const ReadLog read(repeat(form({{"CONV_2D", 900}, {"SOFTMAX", 100}, total}), 3));
      CHECK(ticks_per_run(read) == 1000);
      CHECK(read.warns_that("is read as their total"));
    }
  }
  CHECK(ticks_per_run(ReadLog(per_event({{"MFCC", 900}, {"inference", 1000}}))) == 1900);
}

TEST_CASE("tables of tags that go on adding up are counted run by run") {
  const auto after = [](long long runs) {
    return per_tag({{"CONV_2D", 900 * runs}, {"ADD", 100 * runs}});
  };
  CHECK(ReadLog(after(1) + after(2) + after(3)).outcome() == "3 runs: CONV_2D=2700/3 ADD=300/3");
  CHECK(ReadLog(after(1) + after(2)).warns_that("ClearEvents()"));
}

TEST_CASE("runs of two models, or with impossible times, stop a gate") {
  for (const auto form : {per_event, per_tag}) {
    const std::string model = form({{"CONV_2D", 900}, {"SOFTMAX", 100}});
    CHECK(ReadLog(form({{"SignalWindow", 30}, {"SignalRfft", 80}}) + model)
              .warns_that("of two models"));
    for (const long long ticks : {0LL, 4294960000LL}) {
      const ReadLog read(model + form({{"CONV_2D", ticks}, {"SOFTMAX", 0}}));
      CHECK(read.is_broken());
      CHECK(ticks_per_run(read) == 1000);
    }
  }
  CHECK(ReadLog(per_event(first_run) + repeat(per_event({{"CONV_2D", 1000}, {"ADD", 20}}), 2))
            .is_broken());
  const std::string two = per_event({{"CONV_2D", 500}, {"RELU", 5}, {"SOFTMAX", 10}}) +
                          per_event({{"CONV_2D", 100}, {"SOFTMAX", 5}});
  CHECK(ticks_per_run(ReadLog(two + two)) == 310);
  const std::string marked = "Run(1) took 1324 ticks (1 ms)\r\n";
  CHECK(ReadLog(marked + took_lines(first_run) + marked + "Run(10) took 9 ticks (0 ms)\r\n")
            .is_broken());
}

TEST_CASE("a program's own line before the ops does not take their place, or add to them") {
  for (const char* name : {"Setup", "INIT", "LoadModel", "CreateRunner"}) {
    INFO(std::string(name));
    const std::string line = took_lines({{name, 30000}}) + "\r\n";
    for (const std::string& run : {took_lines(first_run),
                                   per_event(first_run),
                                   first_by_tag,
                                   "Run(1) took 1324 ticks (1 ms)\r\n" + took_lines(first_run)}) {
      CHECK(ticks_per_run(ReadLog(line + run)) == 1324);
      CHECK(!ReadLog(line + run).is_broken());
    }
  }
}

}  // namespace
}  // namespace profwire::test
