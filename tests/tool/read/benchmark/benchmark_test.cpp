// Tests reading what benchmark_model prints, also after pasting, cutting and damage.
// ../report/printed_profiles_test.cpp compares the tables with the messages of the same runs.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/read/read_log.hpp"

namespace profwire::test {
namespace {

using doctest::Approx;

std::string printed(const std::string& name) {
  return read_bytes(data_path("benchmark_model/" + name));
}

double microseconds_of(const ReadLog& read, std::size_t op) {
  const auto& ops = read.log.profile.runtime_profile->subgraph_profiles[0].per_op_profiles;
  const double runs = static_cast<double>(std::max<std::uint64_t>(read.log.facts.run_count, 1));
  return static_cast<double>(*ops[op].inference_microseconds->sum) * 1e6 /
         static_cast<double>(read.log.facts.units_per_second) / runs;
}

double total_of(const ReadLog& read) {
  INFO(read.log.error);
  REQUIRE(read.log.ok());
  double total = 0;
  for (std::size_t i = 0;
       i != read.log.profile.runtime_profile->subgraph_profiles[0].per_op_profiles.size();
       ++i) {
    total += microseconds_of(read, i);
  }
  return total;
}

// From the line with `first` in the regular runs, up to the line with `end`.
std::string excerpt(const std::string& console, const char* first, const char* end) {
  const std::size_t start = console.rfind('\n', console.find(first, console.find("Regular"))) + 1;
  return console.substr(start, console.rfind('\n', console.find(end, start)) + 1 - start);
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
      CHECK((read.log.profile == clean.log.profile));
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
    CHECK(*first_op_of(read.log.profile).node_type == "Conv (NHWC, F32)");
    CHECK(*first_op_of(read.log.profile).name == "[a]:0");
  }
}

TEST_CASE("other programs' lines in logcat do no harm") {
  for (const char* name : {"while.table.txt", "while.proto_console.txt"}) {
    std::string logcat;
    for (const std::string& line : lines_with_ends(printed(name))) {
      logcat += "05-01 12:03:44.120  77  77 I tflite  : " + line +
                "05-01 12:03:44.121  900  912 W wifi    : count: 3\n";
    }
    CHECK(ReadLog(logcat).log.ok());
    CHECK(ReadLog(logcat).remarks() == "");
  }
}

TEST_CASE("a part of a report gives what it can, and says what it lacks") {
  const std::string console = printed("delegate_profiled.table.txt");
  const ReadLog alone(excerpt(console, "Run Order", "Top by"));
  CHECK(alone.log.facts.run_count == 0);
  CHECK(std::fabs(total_of(alone) - 369.85) < 31 * 0.5);
  CHECK(alone.notes_that("no Timings line"));
  CHECK(!alone.is_broken());

  const ReadLog by_type(excerpt(console, "Summary by", "Memory (bytes)"));
  CHECK(total_of(by_type) == Approx(369.85));
  CHECK(*first_op_of(by_type.log.profile).name == "Convolution (NHWC, QC8) IGEMM");
  CHECK(by_type.remarks() == "");

  const ReadLog top_ten(excerpt(console, "Top by", "Summary by"));
  CHECK(top_ten.warns_that("it lists 10 of 31 ops"));
  CHECK(top_ten.is_broken());

  const std::string initialization = console.substr(0, console.find("Operator-wise"));
  for (const std::string& log :
       {initialization, initialization.substr(initialization.find("====="))}) {
    CHECK(ReadLog(log).fails_with("has no ops of the regular runs"));
  }
}

TEST_CASE("an op that runs in some runs only, or more often in some, costs what its share says") {
  // Of 10 runs, 3 call the first op, which takes 1 ms; the second, of 0.2 ms, is called 15 times.
  const ReadLog read(
      table_of("A 1.000 1.000 50.000% 50.000% 0.000 0 [a]:0\nB 0.200 0.200 50.000% 100.000% 0.000 "
               "1 [b]:1\n") +
      "Timings (microseconds): count=10 first=1200 curr=200 min=200 max=1400 avg=600 std=9\n");
  CHECK(read.outcome() == "10 runs: [] [a]:0=3000000000/3 [b]:1=3000000000/15");
  CHECK(read.remarks() == "");
}

TEST_CASE("older tables are read: a start column, no names, and the single run of 2018") {
  const ReadLog old(
      "Subgraph (index: 2) profile:\n\t[node type]\t[start]\t[first]\t[avg ms]\t[%]\t[cdf%]\t[mem "
      "KB]\t[times called]\t[Name]\n"
      "\tconv "
      "4\t-0.001\t0.700\t0.600\t1.500%\t1.500%\t0.000\t0\t[x]\n\tADD\t0.700\t0.200\t0.200\t0.500%"
      "\t2.000%\t0.000\t0\t[y]\n"
      "Timings (microseconds): count=50 first=800 curr=810 min=790 max=830 avg=805 std=9\n");
  CHECK(total_of(old) == 800);
  CHECK(*first_op_of(old.log.profile).node_type == "conv 4");
  CHECK(*old.log.profile.runtime_profile->subgraph_profiles[0].subgraph_index == 2);
  CHECK(old.warns_that("each op is counted once"));
}

TEST_CASE("of several reports the last is read, and --dump picks another") {
  for (const std::string form : {".table.txt", ".csv_console.txt", ".proto_console.txt"}) {
    const std::string log = printed("while_dropped" + form) + printed("fast" + form);
    CHECK(ReadLog(log).warns_that("holds 2 reports"));
    CHECK(!ReadLog(log).is_broken());
    CHECK(ReadLog(log, {{}, 1}).warns_that("dropped events"));
    CHECK(ReadLog(log, {{}, 3}).fails_with("the log holds 2 reports"));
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
  CHECK(read.warns_that("is damaged, and it lists 3 of 4 ops"));
  CHECK(total_of(read) == Approx(3455.35));
}

TEST_CASE("the count of nodes shows a lost row that the shares are too coarse for") {
  CHECK(ReadLog("node type, avg_ms, %, name\nA, 5, 50%, a\nB, 4.9, 49%, b\n3 nodes observed\n")
            .warns_that("it lists 2 of 3 ops"));
}

TEST_CASE("a damaged line of the logged message is named") {
  const std::string console = printed("fast.proto_console.txt");
  CHECK(ReadLog(replaced(console, "sum: 207", "su?: 207")).warns_that("is damaged"));
  CHECK(ReadLog(console.substr(0, console.find("runtime_profile"))).warns_that("cut off"));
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
  CHECK(ReadLog(printed("fast.table.txt") + "ERROR: Benchmarking failed.\n").is_broken());
}

}  // namespace
}  // namespace profwire::test
