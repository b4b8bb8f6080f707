// Tests how runs are found without the model, and where the program's own events go.
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/read/micro/printed.hpp"

namespace profwire::test {
namespace {

const Run speech = {{"RESHAPE", 5},
                    {"DEPTHWISE_CONV_2D", 9000},
                    {"FULLY_CONNECTED", 1200},
                    {"SOFTMAX", 60}};
const Run dense = {{"FULLY_CONNECTED", 53}, {"FULLY_CONNECTED", 95}, {"FULLY_CONNECTED", 28}};
const Run layer = {{"FULLY_CONNECTED", 1000}, {"TANH", 200}};

double set_up_time(const ReadLog& read) {
  const tool::Section& last = read.profile().sections.back();
  return last.is_initialization() ? last.total(tool::Metric::time) : 0;
}

TEST_CASE("one run, and equal runs with a line between them, need no flag wherever a line strays") {
  for (const Run& run : {speech, dense}) {
    const double total = total_of(ReadLog(per_event(run)));
    for (const std::size_t count : {1U, 2U, 3U}) {
      const std::string log = repeat(took_lines(run) + "\r\n", count);
      const auto lines = lines_with_ends(log);
      for (std::size_t i = 0; i != lines.size(); ++i) {
        const ReadLog read(with_line(log, i, other_output + lines[i]));
        INFO(with_line(log, i, other_output + lines[i]), read.outcome());
        REQUIRE(!read.is_broken());
        CHECK(total_of(read) == total);
        CHECK(read.profile().runs == count);
      }
    }
  }
  const Run head = {{"CONV_2D", 900}, {"FULLY_CONNECTED", 500}, {"FULLY_CONNECTED", 20}};
  CHECK(total_of(ReadLog(took_lines(head))) == 1420);
}

TEST_CASE("lines that may be several runs are asked about, and --runs settles it") {
  const std::string five = repeat(took_lines(dense), 5);
  const std::string logs[] = {five + five, five + other_output + five};
  for (const std::string& log : logs) {
    CHECK(ReadLog(log).fails_with("--model FILE, or their number, most likely --runs 10"));
    CHECK(total_of(ReadLog(log, with_runs(10))) == 176);
  }
  const std::string layers = repeat(took_lines(layer), 4);
  CHECK(ReadLog(layers).fails_with("may be one run or several"));
  CHECK(total_of(ReadLog(layers, with_runs(1))) == 4800);
  CHECK(ReadLog(repeat(layers + other_output, 3)).fails_with("most likely --runs 3"));
  CHECK(total_of(ReadLog(per_event(layer + layer + layer))) == 3600);
  CHECK(ReadLog(per_event(speech + speech)).fails_with("most likely --runs 2"));
  CHECK(total_of(ReadLog(per_event(speech + speech), with_runs(2))) == 10265);
}

TEST_CASE("a table that was printed after several runs is asked about, even if the first is slow") {
  const Run slow = {{"RESHAPE", 50},
                    {"DEPTHWISE_CONV_2D", 30000},
                    {"FULLY_CONNECTED", 4000},
                    {"SOFTMAX", 200}};
  CHECK(ReadLog(per_event(slow + speech + speech)).fails_with("most likely --runs 3"));
  const Run deep = layer + layer + layer;
  CHECK(ReadLog(per_event(deep + slow + deep + speech)).fails_with("most likely --runs 2"));
  CHECK(ReadLog(per_event(Run(10, {"ethos-u", 5000}))).fails_with("most likely --runs 10"));
}

TEST_CASE("a model whose tags repeat, but not its times, needs no flag") {
  Run coder;
  for (const long long ticks : {820, 165, 165, 11, 14, 165, 165, 830}) {
    coder.emplace_back("FULLY_CONNECTED", ticks);
  }
  CHECK(total_of(ReadLog(repeat(took_lines(coder) + other_output, 3))) == 2335);
  const Run pools = {{"CONV_2D", 900},
                     {"MAX_POOL_2D", 90},
                     {"CONV_2D", 500},
                     {"MAX_POOL_2D", 40},
                     {"CONV_2D", 30}};
  CHECK(total_of(ReadLog(took_lines(pools))) == 1560);
}

TEST_CASE("--runs is held against the lines") {
  const std::string log = repeat(took_lines(speech), 3);
  CHECK(ReadLog(log, with_runs(5)).fails_with("12 ops do not divide"));
  CHECK(ReadLog(log, with_runs(2)).fails_with("where the first run has \"RESHAPE\""));
  CHECK(ReadLog(repeat(per_event(speech), 4), with_runs(2)).fails_with("has 4 whole runs"));
  const std::string after_warm_up = per_event(speech + speech) + repeat(per_event(speech), 2);
  CHECK(ReadLog(after_warm_up, with_runs(3)).fails_with("--runs 3 does not fit"));
  CHECK(total_of(ReadLog(after_warm_up, with_runs(4))) == 10265);
  CHECK(ReadLog(first_by_tag, with_runs(3)).fails_with("has 1 whole run"));
}

TEST_CASE("no lost line or cut changes the figure of several runs unseen") {
  for (const Run& run : {speech, dense}) {
    const double total = total_of(ReadLog(per_event(run)));
    for (const std::string& one : {per_event(run), took_lines(run), took_lines(run) + "\r\n"}) {
      for (const std::string& log : {repeat(one, 2), repeat(one, 5)}) {
        const auto check = [&](const std::string& damaged) {
          const ReadLog read(damaged);
          INFO(damaged);
          CHECK((read.is_broken() || total_of(read) == total));
        };
        for (std::size_t i = 0; i != lines_with_ends(log).size(); ++i) check(with_line(log, i, ""));
        for (std::size_t size = log.find('\n', one.size() + 23); size < log.size(); ++size) {
          check(log.substr(0, size));
        }
      }
    }
  }
  // The time of a SOFTMAX depends on its input.
  CHECK(ReadLog(took_lines(Run{{"SOFTMAX", 20}} + speech + Run(speech.begin(), speech.end() - 1) +
                           Run{{"SOFTMAX", 120}}))
            .is_broken());
  const std::string log = repeat(took_lines(speech) + "\r\n", 4);
  const ReadLog read(with_line(log, 6, ""));
  CHECK(total_of(read) == 10265);
  CHECK(read.profile().runs == 3);
  CHECK(read.is_broken());
}

TEST_CASE("nor does a lost line where each run starts with a step of the program's") {
  const Run run = Run{{"mfcc", 700}} + speech;
  for (const std::string& log : {repeat(per_event(run), 3), repeat(took_lines(run) + "\r\n", 3)}) {
    for (std::size_t i = 0; i != lines_with_ends(log).size(); ++i) {
      const ReadLog read(with_line(log, i, ""));
      INFO(with_line(log, i, ""));
      CHECK((read.is_broken() || (total_of(read) == 10965 && read.profile().runs == 3)));
    }
  }
}

TEST_CASE("control flow is read only with the model") {
  const Run run = {{"IF", 208}, {"MUL", 34}, {"SOFTMAX", 150}};
  CHECK(ReadLog(per_event(run)).fails_with("--model"));
  CHECK(ReadLog(took_lines(run), with_runs(1)).fails_with("--model"));
  CHECK(ReadLog(per_tag(run)).fails_with("print with LogCsv()"));
}

TEST_CASE("a streaming model's short runs are runs") {
  const Run start = {{"QUANTIZE", 10}, {"CIRCULAR_BUFFER", 2}};
  const Run whole = start + Run{{"CONV_2D", 300}};
  for (const auto form : {per_event, took_lines, per_tag}) {
    const ReadLog read(repeat(form(start) + other_output, 2) + form(whole));
    CHECK(total_of(read) == 112);
    CHECK(read.remarks() == "");
  }
  CHECK(ReadLog(took_lines(start + start + whole)).fails_with("--model"));
  // Here the ops alone would also fit a run that starts again at the second QUANTIZE.
  const std::string log = repeat(took_lines(start) + other_output, 2) + took_lines(start + whole);
  CHECK(ReadLog(log).fails_with("--runs N"));
  CHECK(total_of(ReadLog(log, with_runs(3))) == 116);
}

TEST_CASE("events that are printed again for want of ClearEvents() count once") {
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(form(first_run) + other_output + form(first_run + second_run));
    CHECK(read.outcome() == two_runs);
    CHECK(read.notes_that("ClearEvents()"));
  }
  // Upstream's rows then grow 1, 3 and 6 times, and its total 1, 2 and 3 times.
  std::string log;
  for (const long long runs : {1, 2, 3}) {
    const long long rows = runs * (runs + 1) / 2;
    log += with_line(per_tag({{"CONV_2D", 900 * rows}, {"ADD", 100 * rows}}),
                     3,
                     "\"total number of ticks\", " + std::to_string(1000 * runs) + "\r\n");
    CHECK(total_of(ReadLog(log)) == 1000);
    CHECK(ReadLog(log).warns_that("ClearEvents()") == (runs > 1));
  }
}

TEST_CASE("a table of tags that may include the one before does not raise the mean") {
  const auto after = [](long long runs) {
    return per_tag({{"CONV_2D", 900 * runs}, {"ADD", 100 * runs}});
  };
  const ReadLog two(after(1) + after(2));
  CHECK(total_of(two) == 1000);
  CHECK(two.warns_that("twice the time"));
  const ReadLog three(after(1) + after(2) + after(3));
  CHECK(total_of(three) == 1000);
  CHECK(three.notes_that("each counts once"));
  CHECK(total_of(ReadLog(after(2) + after(1))) == 1500);
}

TEST_CASE("tables of two models are refused, and runs with impossible times are left out") {
  for (const auto form : {per_event, per_tag}) {
    CHECK(ReadLog(form(layer) + form(speech)).fails_with("--dump N"));
    CHECK(total_of(ReadLog(form(layer) + form(speech), with_dump(1))) == 1200);
    for (const long long ticks : {0LL, 4294960000LL}) {
      const ReadLog read(form(layer) + form({{"FULLY_CONNECTED", ticks}, {"TANH", 0}}));
      CHECK(read.is_broken());
      CHECK(total_of(read) == 1200);
    }
  }
}

TEST_CASE("a benchmark's totals mark its runs, and show a lost line") {
  const std::string mark = "Run(1) took 2400 ticks (2 ms)\r\n";
  const std::string run = took_lines(layer + layer);
  const std::string by_tag = per_tag({{"FULLY_CONNECTED", 2000}, {"TANH", 400}});
  for (const std::string& log : {mark + run, run + by_tag, by_tag + run}) {
    CHECK(total_of(ReadLog(log)) == 2400);
    CHECK(ReadLog(with_line(log, 2, other_output + lines_with_ends(log)[2])).remarks() == "");
  }
  CHECK(ReadLog(mark + with_line(run, 1, "")).warns_that("and not to the 2400"));
  CHECK(ReadLog(with_line(run, 1, "") + by_tag).warns_that("and not to the 2400"));
  const std::string twice = "Run(1) took 20530 ticks (2 ms)\r\n" + took_lines(speech + speech);
  CHECK(total_of(ReadLog(twice)) == 20530);
  CHECK(ReadLog(twice, with_runs(2)).fails_with("has 1 whole run"));
  CHECK(ReadLog(mark + run + mark).warns_that("are missing"));
  const std::string generic = read_bytes(data_path("device-logs/generic_benchmark.log"));
  CHECK(ReadLog(generic.substr(0, generic.find("DEPTHWISE_CONV_2D took 8365"))).is_broken());
}

TEST_CASE("set-up is initialization where its name or its place shows that") {
  const std::string boot = took_lines({{"Boot", 77}});
  const std::string runs = took_lines(first_run) + "\r\n" + took_lines(second_run);
  const std::string logs[] = {boot + runs,
                              boot + "\r\n" + runs,
                              per_tag({{"tflite::GetModel", 77}}) + runs,
                              per_event({{"Boot", 77}}) + per_event(first_run) +
                                  per_event(second_run)};
  for (const std::string& log : logs) {
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(set_up_time(ReadLog(log)) == 77);
  }
  const std::string one = boot + "\r\n" + took_lines(first_run);
  CHECK(ReadLog(one).fails_with("may be set-up or a part of the run"));
  CHECK(total_of(ReadLog(one, with_runs(1))) == 1401);
  CHECK(ReadLog(per_tag({{"tflite::GetModel", 4}})).fails_with("set-up events but no run"));
  const std::string step = took_lines({{"init_frame", 900}}) + other_output;
  CHECK(total_of(ReadLog(repeat(step + took_lines(first_run) + other_output, 3))) == 2224);
}

TEST_CASE("a step that only some runs have is no set-up") {
  const Run step = Run{{"read_sensor", 400}} + layer;
  const ReadLog tables(repeat(per_event(step) + per_event(layer), 2));
  CHECK(total_of(tables) == 1400);
  CHECK(tables.remarks() == "");
  CHECK(ReadLog(repeat(took_lines(step) + "\r\n" + took_lines(layer) + "\r\n", 2)).is_broken());
  const std::string cycles = "FULLY_CONNECTED took 1000 cycles\nTANH took 200 cycles\n\n";
  const ReadLog stray(cycles + cycles + "flash write took 900000 cycles\n" + cycles);
  CHECK(total_of(stray) == 1200);
  CHECK(stray.warns_that("\"flash write\" is in only 1 of 3 runs, and is left out"));
}

TEST_CASE("decompression is inside the ops, in a table of its own or among them") {
  const Run inner = {{"DecompressToBufferWidth4_16", 30}};
  const std::string expected =
      one_run + " [the ops that decompress] DecompressToBufferWidth4_16=30/1";
  Run mixed = first_run;
  mixed.insert(mixed.begin() + 1, inner.front());
  for (const auto form : {per_event, took_lines}) {
    CHECK(ReadLog(form(mixed)).outcome() == expected);
    CHECK(ReadLog(repeat(form(first_run) + "\r\n" + form(inner) + "\r\n", 2), with_dump(1))
              .outcome() == expected);
  }
}

TEST_CASE("an event around the ops, or their sum after them, is never added to them") {
  for (const auto form : {per_event, took_lines}) {
    CHECK(ReadLog(repeat(form(Run{{"Invoke", 1300}} + layer) + "\r\n", 2)).outcome() ==
          "2 runs: Invoke:0=2600/2 [Invoke:0] FULLY_CONNECTED:0=2000/2 TANH:1=400/2");
  }
  for (const auto form : {per_event, took_lines, per_tag}) {
    CHECK(total_of(ReadLog(form(Run{{"Invoke", 1300}} + layer))) == 1300);
    CHECK(ReadLog(form(Run{{"net", 1300}} + layer)).fails_with("--around TAG"));
    CHECK(ReadLog(form(layer + Run{{"all", 1300}})).fails_with("--around TAG"));
    CHECK(total_of(ReadLog(form(layer + Run{{"all", 1200}}))) == 1200);
    CHECK(ReadLog(form(Run{{"mfcc", 700}} + layer + Run{{"all", 1950}})).fails_with("--around"));
    CHECK(ReadLog(form({{"Invoke", 0}, {"ADD", 0}})).fails_with("all ticks are zero"));
    CHECK(ReadLog(form(Run{{"Invoke", 1190}} + layer)).fails_with("is shorter than they are"));
    CHECK(total_of(ReadLog(form(Run{{"mfcc", 1100}} + layer))) == 2300);
  }
}

TEST_CASE("an event that may be around the ops and much else is asked about") {
  for (const auto form : {per_event, took_lines, per_tag}) {
    const std::string log = form(Run{{"loop", 50000}} + layer);
    CHECK(ReadLog(log).fails_with("--around TAG"));
    tool::InputOptions options;
    options.around = {"loop"};
    CHECK(total_of(ReadLog(log, options)) == 50000);
    options.around = {"none"};
    CHECK(total_of(ReadLog(log, options)) == 51200);
    CHECK(ReadLog(form(Run{{"my-npu", 50000}} + layer)).fails_with("--model FILE"));
    // Here the two readings differ by less than 1%.
    CHECK(total_of(ReadLog(form(Run{{"my-npu", 500000}} + layer))) == 501200);
  }
}

TEST_CASE("--around says which of the program's events include others") {
  const auto read = [](const std::string& log, std::vector<std::string> tags) {
    tool::InputOptions options;
    options.around = std::move(tags);
    return ReadLog(log, options);
  };
  const Run net = {{"net", 1300}};
  for (const std::string& run : {per_event(net + layer),
                                 per_event(net) + per_event(layer),
                                 took_lines(net) + other_output + took_lines(layer) + "\r\n"}) {
    CHECK(ReadLog(run + run).fails_with("\"net\" may include"));
    CHECK(total_of(read(run + run, {"net"})) == 1300);
    CHECK(total_of(read(run + run, {"none"})) == 2500);
    CHECK(read(run + run, {"nett"}).fails_with("\"net\" may include"));
  }
  CHECK(total_of(read(per_event(layer + net), {"net"})) == 1200);
  CHECK(read(per_event(Run{{"net", 1100}} + layer), {"net"}).fails_with("is shorter than"));
  CHECK(total_of(read(per_event(layer), {"net"})) == 1200);
  CHECK(ReadLog(per_event(Run(1000, {"Invoke", 1300}) + layer)).fails_with("nest too deeply"));

  const std::string nested = per_event(Run{{"dsp", 95}, {"fft", 60}, {"mel", 30}} + net + layer);
  CHECK(ReadLog(nested).fails_with("\"dsp\" and \"net\" may include"));
  CHECK(total_of(read(nested, {"dsp", "net"})) == 1395);
  CHECK(total_of(ReadLog(per_event(Run{{"Invoke", 1300}} + layer + Run{{"vote", 90}}))) == 1300);
}

}  // namespace
}  // namespace profwire::test
