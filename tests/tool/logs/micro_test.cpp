// The forms are those of tensorflow/lite/micro/micro_profiler.cc.
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "tool/logs/read_log.hpp"

namespace profwire::test {
namespace {

using Run = std::vector<std::pair<std::string, long long>>;

const Run first_run = {{"CONV_2D", 1000}, {"ADD", 20}, {"CONV_2D", 300}, {"SOFTMAX", 4}};
const Run second_run = {{"CONV_2D", 3000}, {"ADD", 40}, {"CONV_2D", 500}, {"SOFTMAX", 6}};
const std::string one_run = "1 runs: CONV_2D:0=1000/1 ADD:1=20/1 CONV_2D:2=300/1 SOFTMAX:3=4/1";
const std::string two_runs = "2 runs: CONV_2D:0=4000/2 ADD:1=60/2 CONV_2D:2=800/2 SOFTMAX:3=10/2";
const std::string other_output = "score: 0.93\r\n";

std::string sentences(const Run& run) {
  std::string text;
  for (const auto& [tag, ticks] : run) {
    text += tag + " took " + std::to_string(ticks) + " ticks (0 ms).\r\n";
  }
  return text;
}

std::string per_event(const Run& run) {
  std::string text = "\"Event\",\"Tag\",\"Ticks\"\r\n";
  int index = 0;
  for (const auto& [tag, ticks] : run) {
    text += std::to_string(index++) + "," + tag + "," + std::to_string(ticks) + "\r\n";
  }
  return text;
}

std::string per_tag(const Run& totals) {
  std::string text = "\"Unique Tag\",\"Total ticks across all events with that tag.\"\r\n";
  long long total = 0;
  for (const auto& [tag, ticks] : totals) {
    text += tag + ", " + std::to_string(ticks) + "\r\n";
    total += ticks;
  }
  return text + "\"total number of ticks\", " + std::to_string(total) + "\r\n";
}

const std::string first_by_tag = per_tag({{"CONV_2D", 1300}, {"ADD", 20}, {"SOFTMAX", 4}});
const std::string second_by_tag = per_tag({{"ADD", 40}, {"CONV_2D", 3500}, {"SOFTMAX", 6}});

// The text with `line` in place of its line `index`, counted from 0.
std::string with_line(const std::string& text, std::size_t index, const std::string& line) {
  std::string changed;
  std::size_t at = 0;
  for (const std::string& old : lines_with_ends(text)) changed += at++ == index ? line : old;
  return changed;
}

TEST_CASE("repeated tables are repeated runs, in each form and however they were captured") {
  const std::pair<std::string, std::string> logs[] = {
      {per_event(first_run) + per_event(second_run), two_runs},
      {sentences(first_run) + other_output + sentences(second_run), two_runs},
      {first_by_tag + second_by_tag, "2 runs: CONV_2D=4800/2 ADD=60/2 SOFTMAX=10/2"},
  };
  for (const auto& [log, expected] : logs) {
    for (const std::string& capture : captures_of(log)) {
      INFO(capture);
      CHECK(tool::looks_like_device_log(capture));
      const ReadLog read(capture);
      CHECK(read.outcome() == expected);
      CHECK(read.log.tick_hz == 0);
      CHECK(read.remarks() == "");
    }
  }
}

TEST_CASE("--tick-hz turns a table's ticks into microseconds, and --dump picks one table") {
  const std::string log = per_event(first_run) + per_event(second_run);
  const ReadLog read(log, {2000000, {}});
  CHECK(read.outcome() == "2 runs: CONV_2D:0=2000/2 ADD:1=30/2 CONV_2D:2=400/2 SOFTMAX:3=5/2");
  const auto& stat = *first_op_of(read.log.profile).inference_microseconds;
  CHECK(*stat.first == 500);
  CHECK(*stat.max == 1500);
  CHECK(*stat.avg == 1000);
  CHECK(*stat.stddev == 500.0F);
  CHECK(*stat.variance == 250000.0F);
  CHECK(ReadLog(log, {{}, 1}).outcome() == one_run);
  CHECK(ReadLog(log, {{}, 3}).outcome() == "there is no dump 3: the log holds 2 tables");
}

TEST_CASE("a run that is printed in several forms is counted once") {
  const std::string logs[] = {
      per_event(first_run) + first_by_tag + per_event(second_run) + second_by_tag,
      first_by_tag + sentences(first_run) + second_by_tag + sentences(second_run),
      sentences(first_run) + per_event(first_run) + sentences(second_run) + per_event(second_run),
  };
  for (const std::string& log : logs) {
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(ReadLog(log).remarks() == "");
  }
  CHECK(ReadLog(per_event(first_run) + first_by_tag + second_by_tag).notes() ==
        "reading the 1 table of LogCsv(), and not the 2 of LogTicksPerTagCsv()");
}

TEST_CASE("the runs of Log() are found by their tags where other output does not part them") {
  const std::string both = sentences(first_run) + sentences(second_run);
  const std::string interrupted = with_line(both, 1, lines_with_ends(both)[1] + other_output);
  const std::string tail = sentences({{"CONV_2D", 9}, {"SOFTMAX", 9}});
  const std::string head = sentences({{"CONV_2D", 9}, {"ADD", 9}});
  const std::string parted = sentences(first_run) + other_output + sentences(second_run);
  const std::string logs[] = {both, interrupted, both + head, tail + other_output + parted};
  for (const std::string& log : logs) {
    INFO(log);
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(ReadLog(log).notes_that("Log() does not mark where a run starts"));
  }
  const std::string first = sentences(first_run);
  CHECK(ReadLog(with_line(first, 1, lines_with_ends(first)[1] + other_output)).outcome() ==
        one_run);
  CHECK(ReadLog(tail + other_output + first).outcome() == one_run);
  CHECK(ReadLog(first + other_output + head).outcome() == one_run);
}

TEST_CASE("a model that repeats its own ops is not taken for several runs") {
  const std::string dense = sentences({{"FC", 1}, {"FC", 2}, {"FC", 3}});
  CHECK(ReadLog(dense).outcome() == "1 runs: FC:0=1/1 FC:1=2/1 FC:2=3/1");
  CHECK(ReadLog(dense + "\r\n" + dense).outcome() == "2 runs: FC:0=2/2 FC:1=4/2 FC:2=6/2");
  CHECK(ReadLog(dense + dense).notes_that("is read as one run"));
  const Run pairs = {{"A", 1}, {"B", 2}, {"A", 3}, {"B", 4}};
  CHECK(ReadLog(per_event(pairs)).log.runs == 1);
  CHECK(ReadLog(sentences(pairs) + other_output + sentences(pairs)).log.runs == 2);
}

TEST_CASE("runs may differ in their ops") {
  const Run a = {{"CONV", 1}, {"ADD", 2}, {"OUT", 3}};
  const Run b = {{"CONV", 1}, {"MUL", 5}, {"OUT", 3}};
  for (const auto form : {per_event, sentences}) {
    const ReadLog read(form(a) + other_output + form(b));
    CHECK(read.outcome() == "2 runs: CONV:0=2/2 ADD:1=2/1 MUL:1=5/1 OUT:2=6/2");
    CHECK(read.notes_that("the runs differ"));
  }
}

TEST_CASE("events that are printed again for want of ClearEvents() are counted once") {
  Run both = first_run;
  both.insert(both.end(), second_run.begin(), second_run.end());
  for (const auto form : {per_event, sentences}) {
    const ReadLog read(form(first_run) + other_output + form(both));
    CHECK(read.outcome() == two_runs);
    CHECK(read.notes_that("ClearEvents()"));
  }
}

TEST_CASE("negative ticks are above 2^31, and an event that never ended is left out") {
  for (const auto form : {per_event, sentences}) {
    const ReadLog read(form({{"A", -2147483648LL}, {"B", 4294967295}, {"C", -1}, {"D", 5}}));
    CHECK(read.outcome() == "1 runs: A:0=2147483648/1 D:3=5/1");
    CHECK(read.log.dropped_events == 2);
    CHECK(read.warns_that("2 events that never ended"));
  }
  CHECK(ReadLog(per_tag({{"A", -2}, {"B", 5}})).outcome() == "1 runs: A=4294967294/1 B=5/1");
}

TEST_CASE("the ops inside a WHILE are not added to the total") {
  const ReadLog read(per_event({{"WHILE", 100}, {"ADD", 45}, {"ADD", 45}, {"SOFTMAX", 30}}));
  CHECK(read.outcome() == "1 runs: WHILE:0=100/1 SOFTMAX:1=30/1 [WHILE:0] ADD:0=90/2");
  CHECK(read.notes_that("does not say which ops a WHILE"));
  CHECK(ReadLog(per_tag({{"WHILE", 100}, {"ADD", 90}})).warns_that("the total is too high"));
}

TEST_CASE("tags keep their spaces and punctuation, and a benchmark's totals are no events") {
  const Run run = {{"feature extraction", 1}, {"ethos-u", 2}, {"ns::Op", 3}};
  const std::string expected = "1 runs: feature extraction:0=1/1 ethos-u:1=2/1 ns::Op:2=3/1";
  CHECK(ReadLog(sentences(run) + "RunOnce(1) took 6 ticks (0 ms)\r\n").outcome() == expected);
  CHECK(ReadLog(per_event(run)).outcome() == expected);
  CHECK(ReadLog(per_event({{"conv 3,3", 1}})).outcome() == "1 runs: conv 3,3:0=1/1");
  CHECK(ReadLog("Event;Tag;Ticks\n0;\"ADD\";7").outcome() == "1 runs: ADD:0=7/1");
}

TEST_CASE("a table with a lost or damaged line is left out, and the line is named") {
  const std::string second = per_event(second_run);
  const std::pair<std::string, std::string> damaged[] = {
      {with_line(second, 2, ""), "event 1 is lost or damaged before log line 8"},
      {with_line(second, 2, "1,ADD,4?\r\n"), "log line 8 is damaged"},
      {with_line(second, 4, "3,SOFTMAX,\r\n"), "log line 10 is damaged"},
      {with_line(with_line(second, 1, ""), 0, ""), "event 0 is lost or damaged before log line 6"},
      {with_line(second, 4, ""), "the log ends in the middle of it"},
  };
  for (const auto& [table, fault] : damaged) {
    const ReadLog read(per_event(first_run) + table);
    INFO(read.warnings());
    CHECK(read.outcome() == one_run);
    CHECK(read.warns_that(fault));
  }
  CHECK(ReadLog(per_event(first_run) + with_line(second, 0, "")).outcome() == two_runs);
  CHECK(ReadLog(with_line(first_by_tag, 2, "")).fails_with("do not add up to its total"));
  CHECK(ReadLog(with_line(first_by_tag, 4, "")).fails_with("cut off before its total"));
  CHECK(ReadLog(with_line(sentences(first_run), 1, "ADD took 2? ticks (0 ms).\r\n"))
            .warns_that("log line 2 is damaged"));
}

TEST_CASE("a first table whose header is lost is read or reported, but other rows are not") {
  const std::string headless = with_line(per_event(first_run), 0, "");
  const std::string second = per_event(second_run);
  CHECK(ReadLog(headless + second).outcome() == two_runs);
  CHECK(ReadLog(with_line(headless, 0, "") + second).warns_that("event 0 is lost"));
  CHECK(ReadLog("0,temperature,21\r\n" + per_event(first_run)).outcome() == one_run);
  CHECK(ReadLog(with_line(first_by_tag, 0, "") + second_by_tag).warns_that("its header is lost"));
}

TEST_CASE("no-break spaces and empty columns are passed over") {
  CHECK(ReadLog("ADD\u00A0took\u00A07 ticks (0 ms).").outcome() == "1 runs: ADD:0=7/1");
  CHECK(ReadLog("Event,Tag,Ticks,\n0,ADD,7,\n").outcome() == "1 runs: ADD:0=7/1");
}

TEST_CASE("the likely cause is named when there are no events or all ticks are zero") {
  CHECK(ReadLog(per_event({})).fails_with("pass the profiler to the interpreter"));
  CHECK(ReadLog(per_tag({})).fails_with("it has no events"));
  for (const auto form : {per_event, sentences, per_tag}) {
    CHECK(ReadLog(form({{"CONV_2D", 0}, {"ADD", 0}})).fails_with("has no timer"));
  }
}

}  // namespace
}  // namespace profwire::test
