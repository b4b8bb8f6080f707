// Tests how the lines of each form are read, as people capture, save and damage them.
#include <string>
#include <utility>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/read/micro/printed.hpp"
#include "tool/read/read_log.hpp"

namespace profwire::test {
namespace {

TEST_CASE("repeated tables are repeated runs, in each form and however they were captured") {
  const std::pair<std::string, std::string> logs[] = {
      {per_event(first_run) + per_event(second_run), two_runs},
      {took_lines(first_run) + other_output + took_lines(second_run), two_runs},
      {first_by_tag + second_by_tag, "2 runs: CONV_2D=4800/0 ADD=60/0 SOFTMAX=10/0"},
  };
  for (const auto& [log, expected] : logs) {
    for (const std::string& capture : captures_of(log)) {
      INFO(capture);
      const ReadLog read(capture);
      CHECK(read.outcome() == expected);
      CHECK(read.profile().lacks_tick_rate());
      CHECK(read.remarks() == "");
    }
  }
}

TEST_CASE("a row has the statistics of its calls, and --dump picks one table or run") {
  const std::string log = per_event(first_run) + per_event(second_run);
  const ReadLog read(log);
  const tool::Row& row = read.profile().run().rows.at(0);
  CHECK(row.stem == "CONV_2D");
  CHECK(row.call_times.first == 1000);
  CHECK(row.call_times.max == 3000);
  CHECK(row.stddev == 1000);
  CHECK(read.profile().run().slowest_run->time == 3546);
  CHECK(ReadLog(log, with_dump(1)).outcome() == one_run);
  CHECK(ReadLog(log, with_dump(3)).outcome() == "there is no dump 3: the log holds 2 tables");
  const std::string lines = took_lines(second_run) + other_output + took_lines(first_run);
  CHECK(ReadLog(lines, with_dump(2)).outcome() == one_run);
  const std::string with_set_up = per_tag({{"tflite::GetModel", 4}}) + first_by_tag;
  CHECK(ReadLog(with_set_up, with_dump(1)).fails_with("but no run"));
}

TEST_CASE("lines that give cycles are read, and held against Arm's total") {
  CHECK(ReadLog("CONV_2D took 52 cycles\n\nADD took 6 cycles\n\nclass 2\n").outcome() ==
        "1 runs: CONV_2D:0=52/1 ADD:1=6/1");
  const std::string report =
      "Profiler report, CPU cycles per operator:\nethos-u : cycle_cnt : 5000000000 cycles\n"
      "SOFTMAX : cycle_cnt : 9 cycles\nOperator(s) total: 5000000009 CPU cycles\n";
  CHECK(ReadLog(report + report).outcome() == "2 runs: ethos-u:0=10000000000/2 SOFTMAX:1=18/2");
  CHECK(ReadLog(report + report).remarks() == "");
  CHECK(ReadLog(with_line(report, 2, "")).warns_that("not to the"));
  CHECK(ReadLog("boot took 12 cycles\n").fails_with("holds no profile"));
}

TEST_CASE("a tag that has lost its start is not read") {
  for (const auto form : {per_event, took_lines, per_tag}) {
    for (const char* tag : {"r\xE9seau", "\xE9tape", "caf\xE9 noir"}) {
      CHECK(ReadLog(form({{tag, 5}, {"ADD", 700}})).is_broken());
    }
  }
  for (const auto form : {per_event, per_tag}) {
    CHECK(!ReadLog(form({{"ADD", 700}, {"\"my\nstep\"", 5}})).ok());
  }
}

TEST_CASE("a run that is printed in several forms is counted once") {
  const std::string logs[] = {
      per_event(first_run) + first_by_tag + per_event(second_run) + second_by_tag,
      first_by_tag + took_lines(first_run) + second_by_tag + took_lines(second_run),
      took_lines(first_run) + per_event(first_run) + took_lines(second_run) + per_event(second_run),
  };
  for (const std::string& log : logs) {
    CHECK(ReadLog(log).outcome() == two_runs);
    CHECK(ReadLog(log).remarks() == "");
  }
  CHECK(ReadLog(per_event(first_run) + first_by_tag + second_by_tag).warnings() ==
        "reading 1 run of LogCsv(), and not the 2 tables of LogTicksPerTagCsv()");
}

TEST_CASE("negative ticks are above 2^31, and an event that never ended is left out") {
  for (const auto form : {per_event, took_lines}) {
    const ReadLog read(form({{"A", -2147483648LL}, {"B", 4294967295}, {"C", -1}, {"D", 5}}));
    CHECK(read.outcome() == "1 runs: A:0=2147483648/1 D:3=5/1");
    CHECK(read.profile().dropped_events == 2);
    CHECK(read.warns_that("2 events that never ended"));
  }
  CHECK(ReadLog(per_tag({{"A", -2}, {"B", 5}})).outcome() == "1 runs: A=4294967294/0 B=5/0");
}

TEST_CASE("tags keep their spaces and punctuation, and a benchmark's totals are no events") {
  const Run run = {{"feature extraction", 1}, {"ethos-u", 2}, {"ns::Op", 9}};
  const std::string expected = "1 runs: feature extraction:0=1/1 ethos-u:1=2/1 ns::Op:2=9/1";
  CHECK(ReadLog(took_lines(run) + "RunOnce(1) took 6 ticks (0 ms)\r\n").outcome() == expected);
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
      {with_line(second, 4, ""), "is cut short"},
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
  CHECK(ReadLog(with_line(took_lines(first_run), 1, "ADD took 2? ticks (0 ms).\r\n"))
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
  for (const auto form : {per_event, took_lines, per_tag}) {
    CHECK(ReadLog(form({{"CONV_2D", 0}, {"ADD", 0}})).fails_with("has no timer"));
  }
}

TEST_CASE("tags may have spaces, digits and any script, behind any prefix") {
  const Run run = {{"conv 3x3 stride 2", 1}, {"卷积 层", 2}, {"étape 1 fft", 3}, {"ns::Op run", 4}};
  for (const auto form : {per_event, took_lines}) {
    for (const std::string& capture : captures_of(form(run))) {
      INFO(capture);
      CHECK(ReadLog(capture).outcome() ==
            "1 runs: conv 3x3 stride 2:0=1/1 卷积 层:1=2/1 étape 1 fft:2=3/1 ns::Op run:3=4/1");
    }
  }
  for (const std::string& capture : captures_of(per_tag(run))) {
    INFO(capture);
    CHECK(ReadLog(capture).outcome() ==
          "1 runs: conv 3x3 stride 2=1/0 卷积 层=2/0 étape 1 fft=3/0 ns::Op run=4/0");
  }
  CHECK(ReadLog("core0 ADD took 1 ticks (0 ms).\ncore1 PAD took 2 ticks (0 ms).\n").outcome() ==
        "1 runs: ADD:0=1/1 PAD:1=2/1");
}

TEST_CASE("columns are taken by their names") {
  for (const char* table : {"Event,Tag,Ms,Ticks\n0,ADD,1,1200\n",
                            "Event,Tag,MACs,Ticks %,Ticks,Shape\n0,ADD,5000,12.5%,1200,1,2,3\n",
                            "Tag,Event,Cycles\nADD,0,1200\n",
                            "Ticks,Tag,Event\n1200,ADD,0\n",
                            "Event,Name,Ticks\n0,ADD,1200\n",
                            "Index,Tag,Ticks\n0,ADD,1200\n",
                            ",event,tag,ticks\n7,0,ADD,1200.0\n",
                            "Event,Tag,Ticks,Percentage\n0,ADD,1200\n",
                            "Event;Tag;Ticks\n0;ADD;1.200\n",
                            "Event\tTag\tTicks\n0\tADD\t1 200\n",
                            "| Event | Tag | Ticks |\n|---|---|---|\n| 0 | ADD | 1200 |\n",
                            "\"\"\"Event\"\",\"\"Tag\"\",\"\"Ticks\"\"\"\n\"0,ADD,1200\"\n"}) {
    INFO(std::string(table));
    const ReadLog read(table);
    CHECK(read.outcome() == "1 runs: ADD:0=1200/1");
    CHECK(read.profile().lacks_tick_rate());
    CHECK(read.remarks() == "");
  }
  for (const char* table :
       {"Event,Tag,cycles,Time (us)\n0,ADD,77,1200.5\n", "Event;Tag;ms\n0;ADD;1,2005\n"}) {
    const ReadLog read(table, with_tick_hz(1000));
    CHECK(read.profile().run().total(tool::Metric::time) == 1200.5);
    CHECK(!read.profile().in_ticks);
    CHECK(read.warns_that("--tick-hz does not apply"));
  }
  CHECK(
      ReadLog("Unique Tag,Total ticks,Calls\nADD, 70, 2\ntotal number of ticks, 70\n").outcome() ==
      "1 runs: ADD=70/0");
}

TEST_CASE("an index that a spreadsheet gave a point or an exponent is still that index") {
  CHECK(ReadLog("Event,Tag,Ticks\n0.0,ADD,7\n1.0,MUL,8\n2E+00,PAD,9\n").outcome() ==
        "1 runs: ADD:0=7/1 MUL:1=8/1 PAD:2=9/1");
}

TEST_CASE("a row with the highest 64-bit index, right under a header, is damage") {
  const std::string table = per_event(first_run);
  const std::string header = lines_with_ends(table)[0];
  CHECK(ReadLog(with_line(table, 0, header + "18446744073709551615,ADD,1\r\n")).is_broken());
}

TEST_CASE("a cell that may be read in two ways is refused") {
  CHECK(ReadLog("Event,Tag,Ticks\n0,ADD,12,340\n").fails_with("log line 2 is damaged"));
  CHECK(ReadLog("Event,Tag,Ticks\n0,conv1,900,5000000\n").fails_with("log line 2 is damaged"));
  for (const char* ticks : {"12.000", "1.2E+08", "12.5", "4294967296"}) {
    CHECK(ReadLog(std::string("Event,Tag,Ticks\n0,ADD,") + ticks + "\n")
              .fails_with("log line 2 is damaged"));
  }
  CHECK(ReadLog("Event,Tag,MACs\n0,ADD,12\n").fails_with("names no column of ticks"));
  CHECK(ReadLog("Event,Tag,Ticks\n0,ADD,12\nEvent,Tag,us\n0,ADD,3\n").is_broken());
}

TEST_CASE("a program's own rows are no part of a table, wherever they stand") {
  const std::string table = per_event(first_run);
  for (const std::string rows : {"0,silence,3\r\n1,yes,240\r\n2,no,12\r\n3,up,1\r\n4,down,9\r\n",
                                 "0,SILENCE,3\r\n1,YES,240\r\n2,NO,12\r\n3,UP,1\r\n4,DOWN,9\r\n",
                                 "17,accel_x,512\r\n",
                                 "4\r\n",
                                 "Predicted class: 4\r\n",
                                 "I (55) app: label: 4, score: 0.9\r\n",
                                 "sample 4,accel_x,512\r\n",
                                 "sample 4,ADC,512\r\n",
                                 "done\r\n17,ACCEL_X,512\r\n",
                                 "1700000000,TEMP,21\r\n",
                                 "Layer,Op,MACs\r\n0,CONV_2D,27648\r\n1,ADD,64\r\n"}) {
    INFO(rows);
    for (const std::string& log : {table + rows, rows + table}) {
      CHECK(ReadLog(log).outcome() == one_run);
      CHECK(ReadLog(log).remarks() == "");
    }
    CHECK(ReadLog((table + rows).append(per_event(second_run)).append(rows)).outcome() == two_runs);
  }
  const auto lines = lines_with_ends(table);
  CHECK(ReadLog(with_line(table, 2, lines[2] + "0,silence,3\r\n")).outcome() == one_run);
  CHECK(ReadLog(with_line(table, 0, lines[0] + "0,silence,3\r\n")).outcome() == one_run);
  CHECK(ReadLog(with_line(table, 2, lines[2] + lines[2])).outcome() == one_run);
  CHECK(ReadLog(with_line(first_by_tag, 1, "CONV_2D, 1300\r\ntemperature, 21\r\n")).outcome() ==
        "1 runs: CONV_2D=1300/0 ADD=20/0 SOFTMAX=4/0");
}

TEST_CASE("a program's own sentences are no ops, and no damage") {
  for (const std::string line : {"Invoke took 1400 ticks (1 ms)\r\n",
                                 "Inference took 1400 ticks\r\n",
                                 "WIFI took 3 s\r\n",
                                 "Capture took 1000 ticks (1.2 ms)\r\n"}) {
    const std::string log =
        took_lines(first_run).append(line).append(took_lines(second_run)).append(line);
    for (const std::string& version : {log, replaced(log, "ms).", "ms)")}) {
      INFO(version);
      CHECK(ReadLog(version).outcome() == two_runs);
      CHECK(ReadLog(version).remarks() == "");
    }
  }
  CHECK(ReadLog("Inference took 9 ticks (2ms)\n").fails_with("holds no profile"));
  CHECK(ReadLog("Run(1) took 9 ticks (0 ms)\n").fails_with("passed to the interpreter"));
}

TEST_CASE("a printf that lacks the format is named, in each form") {
  for (const char* log : {"Event,Tag,Ticks\n0,ADD,lu\n",
                          "ADD took lu ticks (lu ms).\n",
                          "Unique Tag,Total ticks\nADD, ld\ntotal number of ticks, ld\n"}) {
    CHECK(ReadLog(log).fails_with("printf lacks that format"));
  }
}

TEST_CASE("the arena's size is read in each of its forms, unless it may be cut") {
  const auto size_in = [](const char* lines) {
    return ReadLog(per_event(first_run) + lines).profile().arena_bytes;
  };
  CHECK(size_in("[RecordingMicroAllocator] Arena allocation total 13300 bytes\n") == 13300);
  CHECK(size_in("[[ Table ]]: Arena\n  Arena Bytes\n  Total | 89248 | 100.00\n") == 89248);
  CHECK(size_in("[[ CSV ]]: Arena\n\"Total\",89248,100.00\n") == 89248);
  CHECK(size_in("arena_used_bytes 768\n") == 768);
  CHECK(!size_in("arena_used_bytes 76"));
  CHECK(ReadLog(per_event(first_run) + "arena_used_bytes 76").warns_that("may be cut off"));
  CHECK(!size_in("Configured arena size = 3000000\nTotal 5\n"));
}

TEST_CASE("other output in a table costs no row, and hides no lost one") {
  const Run runs[] = {{{"CONV_2D", 500}, {"MY_OP", 40}, {"OTHER_OP", 5000}},
                      {{"conv", 500}, {"dense", 40}, {"softmax", 5000}},
                      {{"QUANTIZE", 500}, {"ethos-u", 40}, {"DEQUANTIZE", 5000}},
                      {{"QUANTIZE", 500}, {"my step", 40}, {"DEQUANTIZE", 5000}}};
  for (const Run& run : runs) {
    for (const std::string other :
         {"wifi: connected\r\n", "wifi: up, ssid home, channel six\r\n"}) {
      const std::string table = per_event(run) + "done\r\n";
      INFO(table, other);
      const ReadLog interrupted(with_line(table, 2, other + lines_with_ends(table)[2]));
      CHECK(interrupted.outcome() == ReadLog(table).outcome());
      CHECK(interrupted.remarks() == "");
      CHECK(ReadLog(with_line(table, 2, other)).fails_with("event 1 is lost"));
    }
  }
  CHECK(ReadLog(with_line(per_event(first_run), 2, "1,2,3\r\n1,ADD,20\r\n")).outcome() == one_run);
  for (const std::string& table : {per_event(runs[0]), per_event(runs[1])}) {
    const std::string with_score =
        with_line(table, 2, "0,silence,3\r\n" + lines_with_ends(table)[2]);
    const ReadLog read(with_score);
    CHECK((read.is_broken() || read.outcome() == ReadLog(table).outcome()));
  }
  CHECK(ReadLog(per_event({{"ethos-u", 7}}) + "0,silence,3\r\n1,yes,240\r\n").remarks() == "");
  CHECK(ReadLog(with_line(per_event(first_run), 2, "1,ADD,2\r\n0\r\n")).is_broken());
  CHECK(ReadLog(per_event(first_run) + other_output + "4,my step,9\r\n").is_broken());
}

TEST_CASE("a damaged line of Log() is seen whatever its tag") {
  for (const char* tag : {"FULLY_CONNECTED", "dense"}) {
    for (const char* rest : {" took 400 ticks (1 m",
                             " took 400 ti",
                             " took 4?0 ticks (0 ms).",
                             " to?k 400 ticks (0 ms)."}) {
      INFO(std::string(tag), std::string(rest));
      CHECK(ReadLog(took_lines({{"conv", 5}}) + tag + rest + "\r\n" + took_lines({{"ADD", 5}}))
                .is_broken());
    }
  }
  CHECK(ReadLog(took_lines(first_run) + "MUL took 400 tiwifi up\r\ncks (0 ms).\r\n").is_broken());
  CHECK(ReadLog(took_lines(first_run) + "Node MUL (number 4) failed to invoke with status 1\r\n")
            .is_broken());
  CHECK(ReadLog(with_line(took_lines(first_run), 1, "ADD to\r\n")).is_broken());
  CHECK(ReadLog("CONV_2D took 5000 us\n").fails_with("not as the profiler prints it"));
}

TEST_CASE("of several columns of ticks a running total is not read, and a tie is refused") {
  CHECK(ReadLog("Event,Tag,Total Ticks,Op Ticks\n0,ADD,5,5\n1,MUL,11,6\n").outcome() ==
        "1 runs: ADD:0=5/1 MUL:1=6/1");
  CHECK(ReadLog("Event,Tag,CPU ticks,NPU ticks\n0,ADD,5,7\n").fails_with("or several"));
}

TEST_CASE("lines that come twice do not count twice, and a header shows what is no prefix") {
  std::string twice;
  for (const std::string& line : lines_with_ends(took_lines(first_run))) {
    twice.append(line).append("[uart] ").append(line);
  }
  CHECK(ReadLog(twice + other_output + twice).outcome() ==
        "2 runs: CONV_2D:0=2000/2 ADD:1=40/2 CONV_2D:2=600/2 SOFTMAX:3=8/2");
  CHECK(ReadLog(per_tag({{"enc:conv", 100}, {"dec:conv", 100}})).outcome() ==
        "1 runs: enc:conv=100/0 dec:conv=100/0");
  CHECK(ReadLog("1700000001.123,ADD took 7 ticks (0 ms).\n").outcome() == "1 runs: ADD:0=7/1");
}

}  // namespace
}  // namespace profwire::test
