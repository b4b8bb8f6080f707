// Device logs as the commands take them. How they are read is tested in ../logs.
#include <string>

#include "firmware/scripted_recorder.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"
#include "tool/cli/run_tool.hpp"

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

template <std::size_t Capacity>
std::string frames_of_two_ops() {
  ScriptedRecorder<Capacity> recorder;
  recorder.op("ADD", 10);
  recorder.op("CONV", 900);
  return recorder.frames();
}

TEST_CASE("--fail-above does not pass a log that lost events, or its newest dump") {
  const std::string gate = "diff in in --fail-above 5";
  const std::string whole = frames_of_two_ops<2>();
  const std::string stale = whole + whole.substr(0, whole.find('\n') + 1);
  CHECK(!output_of(gate, whole).empty());
  CHECK(error_of(gate, frames_of_two_ops<1>()) == Contains("cannot judge it: the device dropped"));
  CHECK(error_of(gate, stale) == Contains("cannot judge it: the newest dump"));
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
  CHECK(searchable(converted.err) ==
        Contains("no field for the log's run count (1) or its tick rate (48000000 Hz)"));
  CHECK(searchable(run_tool("check in --tick-hz 5", "net_name: 'n'").err) ==
        Contains("--tick-hz has no effect"));
}

}  // namespace
}  // namespace profwire::test
