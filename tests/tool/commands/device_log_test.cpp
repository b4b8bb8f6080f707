// Device logs as the commands take them. How they are read is tested in ../logs.
#include <string>

#include "firmware/scripted_recorder.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

TEST_CASE("--dump picks among a log's tables") {
  const std::string header = "\"Event\",\"Tag\",\"Ticks\"\n";
  const std::string log = header + "0,ADD,100\n" + header + "0,ADD,300\n";
  const std::string top = "top in --format json --tick-hz 1MHz";
  CHECK(searchable(output_of(top + " --dump 1", log)) == Contains("\"total_us\": 100"));
  CHECK(searchable(output_of(top + " --dump 2", log)) == Contains("\"total_us\": 300"));
  CHECK(error_of(top + " --dump 3", log) == Contains("error: in: "));
}

TEST_CASE("diff compares two dumps of one log") {
  const std::string header = "\"Event\",\"Tag\",\"Ticks\"\n";
  const std::string log = header + "0,ADD,100\n" + header + "0,ADD,300\n" + header + "0,ADD,900\n";
  const auto first_line = [&](const std::string& flags) {
    const std::string table = output_of("diff in in --tick-hz 1MHz " + flags, log);
    return searchable(table.substr(0, table.find(" per run")));
  };
  for (const char* flags :
       {"--old-dump 1 --new-dump 2", "--old-dump 1 --dump 2", "--new-dump 2 --dump 1"}) {
    CHECK(first_line(flags) == "100 µs → 300 µs");
  }
  CHECK(error_of("diff in in --new-dump 4", log) == Contains("there is no dump 4"));
  CHECK(error_of("top in --old-dump 1", log, 2) == Contains("top has no option"));
}

template <std::size_t Capacity>
std::string frames_of_two_ops() {
  ScriptedRecorder<Capacity> recorder;
  recorder.op("ADD", 10);
  recorder.op("CONV", 900);
  return recorder.frames();
}

TEST_CASE("dropped events draw a warning") {
  CHECK(searchable(run_tool("top in", frames_of_two_ops<1>()).err) ==
        Contains("warning: in: the device dropped"));
}

TEST_CASE("--fail-above does not pass a log that lost events, or its newest dump") {
  const std::string gate = "diff in in --fail-above 5";
  const std::string whole = frames_of_two_ops<2>();
  const std::string stale = whole + whole.substr(0, whole.find('\n') + 1);
  CHECK(!output_of(gate, whole).empty());
  CHECK(error_of(gate, frames_of_two_ops<1>()) == Contains("cannot judge it: the device dropped"));
  CHECK(error_of(gate, stale) == Contains("cannot judge it: dump 2"));
  CHECK(!output_of(gate + " --dump 1", stale).empty());
}

TEST_CASE("a device log is found by its content, and needs a rate to be converted") {
  const std::string log =
      "INFO: boot\r\n\x1b[0mCONV_2D took 4800 ticks (0 ms).\r\nSOFTMAX took 96 ticks (0 ms).\r\n";
  for (const std::string& saved : {log, "\xFF\xFE" + as_utf16(log), log.substr(16)}) {
    CHECK(searchable(output_of("check in", saved)) ==
          Contains("BenchmarkProfilingData, device log, "));
    CHECK(searchable(output_of("top in --format json", saved)) ==
          Contains("\"total_ticks\": 4896"));
  }
  CHECK(error_of("convert in --to binary", log) == Contains("give the rate with --tick-hz"));
  CHECK(error_of("export in --to pprof", log) == Contains("--tick-hz"));
  CHECK(error_of("top in --type GraphNodeProto", log) == Contains("leave out --type"));

  const Outcome converted = run_tool("convert in --from log --to text --tick-hz 48MHz", log);
  CHECK(searchable(converted.out) == Contains("sum: 100\n"));
  CHECK(searchable(converted.err) == Contains("not the count of runs or any tick rate"));
  CHECK(searchable(run_tool("check in --tick-hz 5", "net_name: 'n'").err) ==
        Contains("--tick-hz has no effect"));
}

}  // namespace
}  // namespace profwire::test
