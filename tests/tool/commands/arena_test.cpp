// The gates on a device's tensor arena.
#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/read/model/with_models.hpp"

namespace profwire::test {
namespace arena {
namespace {

using tool::contains;

std::string dump_with(std::size_t arena_bytes, const char* name = "kws") {
  ScriptedRecorder<> recorder(0);
  recorder.set_arena_bytes(arena_bytes);
  recorder.whole_run_of("CONV_2D", 100, 1);
  ProfileOptions options;
  options.model_name = borrow(name);
  return recorder.frames(options);
}

const std::string table = "\"Event\",\"Tag\",\"Ticks\"\n0,CONV_2D,100\n1,ADD,5\n";

TEST_CASE("--arena-budget judges the arena of every dump, however it is given") {
  for (const std::string& log : {dump_with(24577),
                                 dump_with(24577) + dump_with(100),
                                 output_of("convert in --to binary", dump_with(24577)),
                                 dump_with(0) + "arena_used_bytes 24577\n",
                                 table + "arena_used_bytes=24577,arena_size=65536\n",
                                 table + "arena_used_bytes,24577,65536\n",
                                 "arena_used_bytes 24577\narena_used_bytes 100\n" + table}) {
    CHECK(run_tool("top in --arena-budget 24577", log).status == 0);
    const Outcome over = run_tool("top in --arena-budget 24K", log);
    CHECK(over.status == 3);
    CHECK(contains(over.err, "24,577 B, which is 1 B over the --arena-budget of 24,576 B"));
  }
  const std::string live = "arena_used_bytes 900\narena_used_bytes 100\n" + dump_with(0);
  CHECK(run_tool("top in --follow --arena-budget 899", live).status == 3);
  CHECK(run_tool("top in --follow --arena-budget 900", live).status == 0);
  CHECK(run_tool("top in --follow --arena-budget 900", live + "arena_used_bytes 901\n").status ==
        3);
}

TEST_CASE("diff --metric memory compares the arenas of two devices' logs") {
  const Files files = {{"old", dump_with(22772)},
                       {"new", dump_with(54996)},
                       {"table", table + "arena_used_bytes 22772\n"}};
  CHECK(contains(out_with("diff old new --metric memory", files), "22,772 B → 54,996 B"));
  const std::string json = out_with("diff old new --metric memory --format json", files);
  CHECK(value_of(json, "change_bytes") == "32224");
  for (const std::string line : {"diff old new", "diff table new"}) {
    CHECK(run_with(line + " --metric memory --fail-above 142", files).status == 0);
    const Outcome over = run_with(line + " --metric memory --fail-above 141", files);
    CHECK(over.status == 3);
    CHECK(contains(over.err, "the arena grew by 141.507%"));
  }
}

TEST_CASE("each model's arena is compared with its namesake's") {
  const Files files = {{"old", dump_with(100, "a") + dump_with(9000, "b")},
                       {"new", dump_with(200, "a") + dump_with(9000, "b")}};
  CHECK(run_with("diff old new --metric memory --fail-above 50", files).status == 3);
}

TEST_CASE("with no arena that they can trust, both exit with 1") {
  const std::string good = dump_with(5000);
  for (const std::string& log : {dump_with(0),
                                 table,
                                 dump_with(0) + "arena_used_bytes 50",
                                 table + "arena_used_bytes: 54,996\n",
                                 table + "arena_used_bytes 53.7 KB\n",
                                 table + "arena_used_bytes 54KB/64KB\n",
                                 table + "arena_used_bytes 20\narena_used_bytes 54 996\n",
                                 table + "arena_used_bytes 0xd6d4\n",
                                 sample("tflite/mobilenet_v2_builtin.pb")}) {
    CHECK(error_of("top in --arena-budget 1M", log) == doctest::Contains("arena's size"));
    for (const char* line : {"diff in good --metric memory", "diff good in --metric memory"}) {
      CHECK(run_with(line, {{"in", log}, {"good", good}}).status == 1);
    }
  }
  const std::string two = "arena_used_bytes 5000\narena_used_bytes 100\n" + table;
  for (const std::string& log : {two, output_of("convert in --tick-hz 1MHz --to binary", two)}) {
    CHECK(error_of("diff in in --metric memory", log) == doctest::Contains("several sizes"));
  }
  CHECK(run_tool("top in --arena-budget 1M", good + good.substr(0, good.find('\n') + 1)).status ==
        1);
}

}  // namespace
}  // namespace arena
}  // namespace profwire::test
