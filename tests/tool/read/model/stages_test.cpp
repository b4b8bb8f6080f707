// What reports, gates and exports make of a recorder's stages.
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/read/model/with_models.hpp"
#include "tool/read/model/write_model.hpp"

namespace profwire::test {
namespace stages {
namespace {

using tool::contains;

struct Pipeline {
  std::vector<int> windows = {4, 4};  // for each run, how often it calls the front end
  std::uint32_t second_add = 20;
  bool ends_runs = true;
};

// A window takes 1 + 10 + 20 µs, and the classifier 300 + 5.
std::string log_of(const Pipeline& pipeline) {
  ScriptedRecorder<6> recorder;
  for (const int windows : pipeline.windows) {
    recorder.begin_run();
    for (int i = 0; i != windows; ++i) {
      const ScopedStage stage(recorder, "front end");
      scripted_ticks += 1;
      recorder.op("ADD", 10);
      recorder.op("ADD", pipeline.second_add);
    }
    {
      const ScopedStage stage(recorder, "classifier");
      recorder.op("FULLY_CONNECTED", 300);
      recorder.op("SOFTMAX", 5);
    }
    if (pipeline.ends_runs) recorder.end_run();
  }
  return recorder.frames();
}

Files files_of(const Pipeline& pipeline = {}) {
  return {{"log", log_of(pipeline)},
          {"front", model_file({{{"ADD", {}, "one", {{8}}}, {"ADD", {}, "two", {{8}}}}})},
          {"net",
           model_file(
               {{{"FULLY_CONNECTED", {}, "dense", {{1, 10}, {3, 10}, {1, 3}}}, {"SOFTMAX"}}})},
          {"other", model_file({{{"MUL"}}})}};
}

int status_of(const std::string& line, const Files& files) { return run_with(line, files).status; }

TEST_CASE("a stage is a row of the run and a breakdown, in frames and in binary") {
  Files files = files_of();
  files["binary"] = out_with("convert log --to binary", files);
  const std::string json = out_with("top log --format json", files);
  CHECK(json == out_with("top binary --format json", files));
  CHECK(value_of(json, "total_us") == "429");
  CHECK(value_of(row_named(json, "front end:0"), "calls") == "4");
  CHECK(occurrences(json, "\"kind\": \"stage\"") == 2);
  CHECK(contains(json, "\"name\": \"front end:0\",\n      \"in_total\": true"));
  CHECK(value_of(row_named(json, "ADD:1"), "time_us") == "80");
}

TEST_CASE("each model finds the stage that it fits") {
  Files files = files_of();
  files["text"] = out_with("convert log --to text", files);
  for (const char* line :
       {"top log --model net --model front", "top text --model front --model net"}) {
    const std::string json = out_with(std::string(line) + " --format json", files);
    CHECK(value_of(row_named(json, "ADD:1"), "layer") == "\"two\"");
    CHECK(value_of(row_named(json, "FULLY_CONNECTED:0"), "us_per_mac") == "10");
    CHECK(value_of(json, "total_macs") == "30");
  }
  const std::string partly = out_with("top log --model front --format json", files);
  CHECK(value_of(row_named(partly, "FULLY_CONNECTED:0"), "layer") == "null");
  CHECK(value_of(partly, "total_macs") == "null");
  const Outcome wrong = run_with("top log --model other --model front", files);
  CHECK(wrong.status == 1);
  CHECK(contains(wrong.err, "does not fit the model other"));
  CHECK(contains(wrong.err, "\"classifier:1\" has \"FULLY_CONNECTED:0\""));
}

TEST_CASE("diff and its gates look inside stages, also beside a baseline in text") {
  Files files = files_of();
  files["slower"] = log_of({{4, 4}, 26});
  files["text"] = out_with("convert log --to text", files);
  for (const std::string baseline : {"log", "text"}) {
    CHECK(status_of("diff " + baseline + " log --fail-op-above 25", files) == 0);
    const Outcome outcome = run_with("diff " + baseline + " slower --fail-op-above 25", files);
    CHECK(outcome.status == 3);
    CHECK(contains(outcome.err, "ADD:1 (Stage front end:0) grew by 30%"));
  }
}

TEST_CASE("a budget and a deadline count each op of a stage once") {
  const Files files = files_of();
  const std::pair<const char*, int> totals[] = {{"ADD", 120},
                                                {"two", 80},
                                                {"front*", 124},
                                                {"*:0", 424}};
  for (const auto& [filter, total] : totals) {
    for (const char* gate : {" --budget ", " --deadline "}) {
      const std::string line =
          std::string("top log --model front --filter ").append(filter).append(gate);
      INFO(line);
      CHECK(status_of(line + std::to_string(total) + "us", files) == 0);
      CHECK(status_of(line + std::to_string(total - 1) + "us", files) == 3);
    }
  }
}

TEST_CASE("the mean calls of a stage do not pass for those of the slowest run") {
  Files uneven = files_of({{7, 1}, 20, false});
  uneven["binary"] = out_with("convert log --to binary", uneven);
  CHECK(status_of("top log --deadline 429us", files_of({{4, 4}, 20, false})) == 0);
  CHECK(status_of("top log --deadline 429us", uneven) == 1);
  CHECK(status_of("top binary --deadline 429us", uneven) == 1);
  CHECK(status_of("convert log --to text", uneven) == 1);
  CHECK(value_of(row_named(out_with("top log --format json", uneven), "front end:0"),
                 "stddev_us") == "null");
  CHECK(value_of(row_named(out_with("top log binary --format json", uneven), "front end:0"),
                 "stddev_us") == "null");
  CHECK(status_of("top log --budget 429us", uneven) == 0);
  CHECK(status_of("top log --deadline 521us", files_of({{7, 1}})) == 3);
  CHECK(status_of("top log --deadline 522us", files_of({{7, 1}})) == 0);
}

TEST_CASE("the stacks have a stage's ops below it, and add up to the total") {
  const Outcome outcome = run_with("export log --model front --to folded", files_of());
  CHECK(outcome.out ==
        "front end:0 4000\nfront end:0;one;ADD:0 40000\nfront end:0;two;ADD:1 80000\n"
        "classifier:1;FULLY_CONNECTED;FULLY_CONNECTED:0 300000\n"
        "classifier:1;SOFTMAX;SOFTMAX:1 5000\n");
  CHECK(outcome.err.empty());
}

TEST_CASE("CSV has a stage's ops in its place, and adds up to the total") {
  Files files = files_of();
  const std::string csv = out_with("top log --model front --model net --format csv", files);
  CHECK(lines_of(csv).size() == 1 + 6);
  for (const char* part : {"\nFULLY_CONNECTED:0,FULLY_CONNECTED,300,",
                           "\nADD:1,ADD,80,",
                           "\nADD:0,ADD,40,",
                           "\nSOFTMAX:1,SOFTMAX,5,",
                           "\n(rest),,4,",
                           ",classifier:1,dense,"}) {
    CHECK(contains(csv, part));
  }
  const std::string kept = out_with("top log --filter front?end --format csv", files);
  CHECK(lines_of(kept).size() == 1 + 1);
  CHECK(contains(kept, "\nfront end:0,front end,124,"));
  files["slower"] = log_of({{4, 4}, 26});
  CHECK(contains(out_with("diff log slower --filter ADD:1 --format csv", files),
                 "\nADD:1,ADD,slower,false,80,104,"));
}

TEST_CASE("diff says where an op only has more calls") {
  const Outcome outcome =
      run_with("diff a b --fail-op-above 10", {{"a", log_of({{4, 4}})}, {"b", log_of({{6, 7}})}});
  CHECK(outcome.status == 3);
  CHECK(contains(outcome.out, "4 → 6.5"));
  CHECK(contains(outcome.err, "its calls in a run went 4 → 6.5"));
  Files files = files_of();
  files["more"] = log_of({{6, 7}});
  CHECK(value_of(row_named(out_with("diff log more --model front --format json", files), "ADD:1"),
                 "cause") == "\"calls\"");
}

TEST_CASE("a gate refuses a dump that has lost a stage, or its ops") {
  const auto log_with = [](bool has_ops, bool has_classifier) {
    ScriptedRecorder<> recorder;
    for (const char* name : {"front end", "classifier"}) {
      if (*name == 'c' && !has_classifier) break;
      const ScopedStage stage(recorder, name);
      scripted_ticks += has_ops ? 0 : 10;
      if (has_ops) recorder.op("ADD", 10);
    }
    return recorder.frames();
  };
  const Files files = {{"old", log_with(true, true)},
                       {"stripped", log_with(false, true)},
                       {"short", log_with(true, false)}};
  CHECK(status_of("diff old stripped --fail-above 5", files) == 0);
  CHECK(status_of("diff old stripped --fail-op-above 5", files) == 1);
  CHECK(status_of("diff old short --fail-above 5", files) == 1);
}

TEST_CASE("a stage is no op whatever its name, and is looked into wherever it is") {
  ScriptedRecorder<> recorder;
  for (int run = 0; run != 2; ++run) {
    recorder.begin_run();
    const ScopedEvent around(recorder, "infer");
    for (int step = 0; step != 2; ++step) {
      const ScopedStage stage(recorder, "LSTM");
      recorder.op("FULLY_CONNECTED", 30);
      recorder.op("SOFTMAX", 5);
    }
  }
  Files files = files_of();
  files["log"] = recorder.frames();
  CHECK(value_of(out_with("top log --model net --format json", files), "total_macs") == "60");
  CHECK(contains(out_with("export log --model net --to folded", files),
                 "infer:0;LSTM:0;dense;FULLY_CONNECTED:0 60000\n"));
  CHECK(status_of("top log --filter SOFTMAX --deadline 10us", files) == 0);
  CHECK(status_of("top log --filter LSTM --deadline 69us", files) == 3);
}

TEST_CASE("a stage and an event whose rows would have one name are refused") {
  ScriptedRecorder<> recorder;
  recorder.run_of("step", 5);
  recorder.begin_run();
  {
    const ScopedStage stage(recorder, "step");
    recorder.op("ADD", 5);
  }
  CHECK(error_of("top in", recorder.frames()) == doctest::Contains("both a stage and an event"));
}

TEST_CASE("an overlay is for the first model") {
  const Outcome outcome =
      run_with("export log --model net --model front --to model-explorer", files_of());
  CHECK(contains(outcome.out, "\"0\": {\"value\": 0.3}"));
  CHECK(contains(outcome.out, "\"1\": {\"value\": 0.005}"));
  CHECK(contains(outcome.err, "the first --model"));
  CHECK(status_of("export log --to model-explorer", files_of()) == 1);
}

}  // namespace
}  // namespace stages
}  // namespace profwire::test
