// Tests reading what benchmark_model prints, also after pasting, cutting and damage.
// ../../report/printed_profiles_test.cpp compares the tables with the messages of the same runs.
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "tool/read/benchmark/printed.hpp"

namespace profwire::test {
namespace {

using doctest::Approx;

// From the line with `first` in the regular runs, up to the line with `end`.
std::string excerpt(const std::string& console, const char* first, const char* end) {
  return before(from(from(console, "Regular"), first), end);
}

std::string table_of(const std::string& rows) {
  return "[node type] [first] [avg ms] [%] [cdf%] [mem KB] [times called] [Name]\n" + rows;
}

TEST_CASE("a table reads alike behind any prefix, and with spaces for its tabs") {
  for (const char* name : {"delegate_profiled.table.txt",
                           "delegate_profiled.csv_console.txt",
                           "while.csv.csv",
                           "while.table.txt"}) {
    const std::string console = replaced(printed(name), "\n", "\r\n");
    const ReadLog clean(console);
    std::vector<std::string> captures = captures_of(console);
    for (const char* spaces : {" ", "    "}) captures.push_back(replaced(console, "\t", spaces));
    for (const std::string& capture : captures) {
      INFO(capture.substr(0, 200));
      const ReadLog read(capture);
      CHECK(read.outcome() == clean.outcome());
      CHECK(read.remarks() == "");
    }
  }
}

TEST_CASE("a CSV that a spreadsheet has saved again keeps its figures") {
  const std::string csv = printed("micro_speech.csv.csv");
  const std::string in_german =
      replaced(replaced(excerpt(csv, "node type", "Top by"), ", ", ";"), ".", ",");
  CHECK(total_of(ReadLog(in_german)) == Approx(3455.35));
  CHECK(total_of(ReadLog(replaced(replaced(csv, "\n", ",,,\n"), "====", "#NAME?"))) ==
        Approx(3455.35));
}

TEST_CASE("a CSV's columns are taken by name, in any order and case") {
  for (const char* csv :
       {"NODE TYPE,AVG_MS,TIMES CALLED,NAME,Remarks\nConv (NHWC, F32),0.25,2,[a]:0,checked\n",
        "node type,avg_ms,times called,name,Remarks\nConv (NHWC, F32),0.25,2,[a]:0,\n",
        "name,times called,avg_ms,node type\n[a]:0,2,0.25,\"Conv (NHWC, F32)\"\n"}) {
    const ReadLog read(csv);
    CHECK(total_of(read) == 500);
    CHECK(read.profile().run().rows[0].type == "Conv (NHWC, F32)");
    CHECK(read.profile().run().rows[0].name == "[a]:0");
  }
}

// Reading the number again for each of the cells would take many minutes.
TEST_CASE("a long number in front of many cells is not read once for each") {
  const std::string row = "0." + std::string(500'000, '1') + std::string(500'000, ',') + "x";
  CHECK(!ReadLog("avg_ms,node type,times called,name\n" + row + "\n").ok());
}

TEST_CASE("other programs' lines in logcat do no harm") {
  for (const char* name : {"while.table.txt", "while.proto_console.txt"}) {
    std::string logcat;
    for (const std::string& line : lines_with_ends(printed(name))) {
      logcat += "05-01 12:03:44.120  77  77 I tflite  : " + line +
                "05-01 12:03:44.121  900  912 W wifi    : count: 3\n";
    }
    CHECK(ReadLog(logcat).ok());
    CHECK(ReadLog(logcat).remarks() == "");
  }
}

TEST_CASE("a part of a report gives what it can, and says what it lacks") {
  const std::string console = printed("delegate_profiled.table.txt");
  const ReadLog alone(excerpt(console, "Run Order", "Top by"));
  CHECK(alone.profile().runs == 0);
  CHECK(std::fabs(total_of(alone) - 369.85) < 31 * 0.5);
  CHECK(alone.notes_that("no Timings line"));
  CHECK(!alone.is_broken());

  const ReadLog by_type(excerpt(console, "Summary by", "Memory (bytes)"));
  CHECK(total_of(by_type) == Approx(369.85));
  CHECK(by_type.profile().run().rows[0].name == "Convolution (NHWC, QC8) IGEMM");
  CHECK(by_type.remarks() == "");

  CHECK(ReadLog(excerpt(console, "Top by", "Summary by")).fails_with("gives no total"));
  const ReadLog top_three(pasted("top-table-alone.txt"));
  CHECK(total_of(top_three) == Approx(20000));
  CHECK(top_three.profile().run().rows.back().name == "(not listed)");
  CHECK(top_three.is_broken());

  const std::string initialization = before(from(console, "Profiling Info"), "Operator-wise");
  for (const std::string& log : {initialization, from(initialization, "=====")}) {
    CHECK(ReadLog(log).fails_with("has no ops of the regular runs"));
  }
}

TEST_CASE("an op that runs in some runs only, or more often in some, costs what its share says") {
  // Of 10 runs, 3 call the first op, which takes 1 ms; the second, of 0.2 ms, is called 15 times.
  const ReadLog read(
      table_of("A 1.000 1.000 30.000% 30.000% 0.000 0 [a]:0\n"
               "B 0.200 0.200 30.000% 60.000% 0.000 1 [b]:1\n"
               "C 0.400 0.400 40.000% 100.000% 0.000 1 [c]:2\n") +
      "Timings (microseconds): count=10 first=1600 curr=600 min=600 max=1800 avg=1000 std=9\n");
  CHECK(read.outcome() == "10 runs: [a]:0=3000/3 [b]:1=3000/15 [c]:2=4000/10");
  CHECK(read.remarks() == "");
}

TEST_CASE("a rare op whose mean was rounded up does not contradict its share") {
  // Two calls in ten runs took 3 µs together.
  const ReadLog read(
      table_of("A 0.1 0.100 99.701% 99.701% 0 1 [a]:0\n"
               "B 0.1 0.002 0.299% 100.000% 0 0 [b]:1\n") +
      "Timings (microseconds): count=10 first=99 curr=99 min=99 max=104 avg=100.3 std=1\n");
  CHECK(read.outcome() == "10 runs: [a]:0=1000/10 [b]:1=3/2");
}

TEST_CASE("a short op in a long run costs its mean, which has more digits than its share") {
  const ReadLog read(table_of("A 0.014 0.014 0.000% 0.000% 0.000 1 [a]:0\n"
                              "B 4999.986 4999.986 100.000% 100.000% 0.000 1 [b]:1\n") +
                     "Timings (microseconds): count=1 curr=5000000\n");
  CHECK(read.outcome() == "1 runs: [a]:0=14/1 [b]:1=4999986/1");
}

TEST_CASE("a table that contradicts its total or its shares is refused") {
  const std::string rows =
      "A 0.6 0.600 60.000% 60.000% 0 1 [a]:0\nB 0.4 0.400 40.000% 100.000% 0 1 [b]:1\n";
  const auto with_mean = [](const std::string& table, const char* mean) {
    return ReadLog(table_of(table) +
                   "Timings (microseconds): count=500 first=900 curr=900 min=9 max=900000 avg=" +
                   mean + " std=9\n2 nodes observed\n");
  };
  CHECK(total_of(with_mean(rows, "1000")) == 1000);
  CHECK(with_mean(rows, "900").fails_with("do not agree"));
  CHECK(with_mean(rows, "1500").fails_with("do not agree"));
  CHECK(with_mean(rows, "50000").fails_with("of an unknown form"));
  CHECK(with_mean(replaced(rows, "40.000%", "30.000%"), "1000").fails_with("do not agree"));
  CHECK(with_mean(rows + rows, "1000").fails_with("do not agree"));
  // A delegate may report each of its ops several times in a run.
  CHECK(total_of(with_mean(replaced(rows, " 1 [", " 2 ["), "2000")) == 2000);
}

TEST_CASE("a shortened table does not override a whole one below it") {
  const ReadLog read(pasted("run-order-shortened.txt"));
  CHECK(read.outcome() ==
        "50 runs: DEPTHWISE_CONV_2D=360000/250 CONV_2D=335000/250 ADD=305000/250");
  CHECK(read.warns_that("only its summary by type"));
  CHECK(!read.is_broken());
}

TEST_CASE("the table of 2018 has its mean only on its Timings line") {
  for (const char* name : {"table-2018.txt", "summary-2018.txt"}) {
    const ReadLog read(pasted(name));
    CHECK(total_of(read) == Approx(25000));
    CHECK(read.is_broken());
    CHECK(ReadLog(before(pasted(name), "Timings")).fails_with("gives no total"));
  }
}

TEST_CASE("of several reports the last is read, and --dump picks another") {
  for (const std::string form : {".table.txt", ".csv_console.txt", ".proto_console.txt"}) {
    const std::string log = printed("while_dropped" + form) + printed("fast" + form);
    CHECK(ReadLog(log).notes_that("holds 2 dumps"));
    CHECK(!ReadLog(log).is_broken());
    CHECK(ReadLog(log, with_dump(1)).warns_that("dropped events"));
    CHECK(ReadLog(log, with_dump(3)).fails_with("the log holds 2 reports"));
    CHECK(ReadLog(printed("fast" + form) + "INFO: STARTING!\nSegmentation fault\n").is_broken());
  }
  CHECK(total_of(ReadLog(printed("while.csv.csv") + printed("fast.csv.csv"))) == Approx(2.6));
}

TEST_CASE("no cut, lost line or changed digit of a table changes the total unseen") {
  for (const char* name : {"micro_speech.table_file.txt", "micro_speech.csv.csv"}) {
    const std::string report = printed(name);
    std::size_t refused = 0;
    const auto check = [&](const std::string& damaged) {
      const ReadLog read(damaged);
      INFO(damaged, read.remarks());
      refused += read.is_broken() ? 1U : 0U;
      // The last digit of a mean, or a Timings line that is gone, moves it by less than this.
      CHECK((read.is_broken() || std::fabs(total_of(read) - 3455.35) < 2));
    };
    for (std::size_t at = report.find("Regular"); at != report.size(); ++at) {
      check(report.substr(0, at));
      if (report[at] < '0' || report[at] > '9') continue;
      check(std::string(report).erase(at, 1));
      check(std::string(report).replace(at, 1, report[at] == '7' ? "2" : "7"));
    }
    for (std::size_t line = 0; line != lines_with_ends(report).size(); ++line) {
      check(with_line(report, line, ""));
    }
    CHECK(refused > report.size() / 3);
  }
}

TEST_CASE("a lost row is named, and its time stays in the total") {
  const std::string report = printed("micro_speech.table_file.txt");
  const std::size_t at = report.find("DEPTHWISE_CONV_2D");
  const ReadLog read(std::string(report).replace(report.find('.', at), 1, "?"));
  CHECK(read.warns_that("is damaged, so the table"));
  CHECK(read.is_broken());
  CHECK(total_of(read) == Approx(3455.35));
}

TEST_CASE("the count of nodes shows a lost row that the shares are too coarse for") {
  CHECK(ReadLog("node type, avg_ms, %, name\nA, 5, 50%, a\nB, 4.9, 49%, b\n3 nodes observed\n")
            .fails_with("gives no total"));
}

TEST_CASE("a damaged line of the logged message is named") {
  const std::string console = printed("fast.proto_console.txt");
  CHECK(ReadLog(replaced(console, "sum: 207", "su?: 207")).warns_that("is damaged"));
  CHECK(ReadLog(console.substr(0, console.find("runtime_profile"))).warns_that("cut off"));
}

TEST_CASE("no lost line of the logged message changes the total unseen") {
  const std::string console = printed("fast.proto_console.txt");
  for (std::size_t line = 0; line != lines_with_ends(console).size(); ++line) {
    INFO("line ", line + 1);
    const ReadLog read(with_line(console, line, ""));
    CHECK((read.is_broken() || total_of(read) == Approx(2.6)));
  }
}

TEST_CASE("--dump all takes any number of logged messages") {
  std::string log;
  for (int i = 0; i != 1001; ++i) {
    log += "INFO: runtime_profile { subgraph_profiles { per_op_profiles { name: \"a\" } } }\n";
  }
  CHECK(ReadLog(log, with_dump(tool::every_dump)).input.logged.size() == 1001);
}

TEST_CASE("no lost start or title makes a subgraph or a delegate the model unseen") {
  for (const std::string name :
       {"while.table.txt", "while.csv.csv", "delegate_internal.table.txt"}) {
    const std::string report = printed(name);
    const double total = total_of(ReadLog(report));
    std::string tail = report;
    const auto lines = lines_with_ends(report);
    for (std::size_t line = 0; line != lines.size(); ++line) {
      INFO(name, ", line ", line + 1);
      const ReadLog without_line(with_line(report, line, ""));
      CHECK((without_line.is_broken() || total_of(without_line) == Approx(total).epsilon(0.02)));
      const ReadLog without_start(tail.erase(0, lines[line].size()));
      CHECK((without_start.is_broken() || total_of(without_start) == Approx(total).epsilon(0.02)));
    }
  }
  const std::string body = from(from(printed("while.table.txt"), "Regular"), "while_body");
  CHECK(ReadLog(before(from(body, "Run Order"), "Top by")).warns_that("of a called subgraph"));
  CHECK(ReadLog(printed("fast.table.txt") + "ERROR: Benchmarking failed.\n").is_broken());
}

}  // namespace
}  // namespace profwire::test
