// Stages, in named cases and against a model of the rules in docs/firmware.md.
#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/recorder.h>

#include "firmware/scripted_recorder.hpp"
#include "support/bytes.hpp"

namespace profwire::test {
namespace {

static_assert(!std::is_constructible_v<ScopedStage, Recorder&, char (&)[8]>);

using Lines = std::multiset<std::string>;

// What a dump says of its runs: a line for each op, such as "outer:0/ADD:1=<sum>/<count>", and one
// for each fact that tells of stages or lost events.
Lines lines_of(const std::string& bytes) {
  const auto dump = decoded<detail::dump::Payload>(bytes);
  const auto& graphs = dump->runtime_profile->subgraph_profiles;
  Lines lines;
  for (const auto& graph : graphs) {
    const std::string path = graph.subgraph_name ? std::string(*graph.subgraph_name) + "/" : "";
    for (const auto& op : graph.per_op_profiles) {
      REQUIRE(std::string(*op.name) ==
              std::string(*op.node_type) + ":" + std::to_string(*op.run_order));
      lines.insert(path + std::string(*op.name) + "=" +
                   std::to_string(*op.inference_microseconds->sum) + "/" +
                   std::to_string(*op.inference_microseconds->count));
    }
  }
  for (const std::uint32_t index : dump->facts->stages) {
    REQUIRE(index < graphs.size());
    REQUIRE(*graphs[index].subgraph_index == static_cast<std::int32_t>(index));
    lines.insert("stage " + std::string(*graphs[index].subgraph_name));
  }
  if (*dump->facts->has_uneven_stages) lines.insert("uneven");
  if (const auto count = *dump->facts->dropped_events) {
    lines.insert("dropped " + std::to_string(count));
  }
  return lines;
}

// Calls a stage `calls` times. Each of its ops takes one tick.
template <class Scripted>
void call_stage(Scripted& recorder, const char* name, const std::vector<const char*>& tags,
                int calls = 1) {
  for (int call = 0; call < calls; ++call) {
    const ScopedStage stage(recorder, name);
    for (const char* tag : tags) recorder.op(tag, 1);
  }
}

TEST_CASE("a stage keeps its layers apart, and its position however often it is called") {
  ScriptedRecorder<6> recorder;
  for (const int calls : {49, 3, 0}) {
    recorder.begin_run();
    call_stage(recorder, "front end", {"MUL", "MUL"}, calls);
    call_stage(recorder, "classifier", {"MUL"});
    recorder.op("post", 5);
  }
  CHECK(lines_of(recorder.streamed()) == Lines{"front end:0=104/52",
                                               "classifier:1=3/3",
                                               "post:2=15/3",
                                               "front end:0/MUL:0=52/52",
                                               "front end:0/MUL:1=52/52",
                                               "classifier:1/MUL:0=3/3",
                                               "stage front end:0",
                                               "stage classifier:1",
                                               "uneven"});
}

TEST_CASE("events between the calls of a stage do not merge") {
  ScriptedRecorder recorder;
  recorder.begin_run();
  for (const std::uint32_t ticks : {10U, 20U, 30U}) {
    call_stage(recorder, "model", {});
    recorder.op("copy", ticks);
  }
  CHECK(lines_of(recorder.streamed()) ==
        Lines{"model:0=0/3", "copy:1=10/1", "copy:2=20/1", "copy:3=30/1"});
}

TEST_CASE("a loop in a stage merges by tag, and a stage in a loop does not") {
  ScriptedRecorder recorder;
  recorder.begin_run();
  {
    const ScopedStage stage(recorder, "outer");
    {
      const ScopedEvent loop(recorder, "WHILE");
      recorder.op("ADD", 10);
      call_stage(recorder, "inner", {"ADD", "ADD"}, 3);
      recorder.op("ADD", 10);
    }
    recorder.op("ADD", 100);
  }
  CHECK(lines_of(recorder.streamed()) == Lines{"outer:0=126/1",
                                               "outer:0/WHILE:0=26/1",
                                               "outer:0/ADD:1=100/1",
                                               "outer:0/WHILE:0/ADD:0=20/2",
                                               "outer:0/WHILE:0/inner:1=6/3",
                                               "outer:0/WHILE:0/inner:1/ADD:0=3/3",
                                               "outer:0/WHILE:0/inner:1/ADD:1=3/3",
                                               "stage outer:0",
                                               "stage outer:0/WHILE:0/inner:1"});
}

TEST_CASE("stages are uneven if any run differs, the last too, but not for their order") {
  const auto is_uneven = [](const std::vector<std::string>& runs) {
    ScriptedRecorder recorder;
    call_stage(recorder, "a", {}, 7);  // the initialization is no run
    for (const std::string& run : runs) {
      recorder.begin_run();
      for (const char name : run) call_stage(recorder, name == 'a' ? "a" : "b", {});
    }
    const bool result = lines_of(recorder.streamed()).count("uneven") != 0;
    recorder.reset();
    CHECK(lines_of(recorder.streamed()).empty());
    return result;
  };
  CHECK(!is_uneven({"aab"}));
  CHECK(!is_uneven({"aab", "aba", "baa"}));
  CHECK(is_uneven({"aab", "aab", "ab"}));
  CHECK(is_uneven({"aab", "abb", "aab", "aab"}));
  CHECK(is_uneven({"", "a", "a"}));
}

TEST_CASE("a stage of the initialization has positions, and is not among the runs' stages") {
  ScriptedRecorder recorder;
  call_stage(recorder, "load", {"COPY", "COPY"});
  recorder.run_of("CONV", 9);
  CHECK(lines_of(recorder.streamed()) == Lines{"CONV:0=9/1"});
  const auto dump = decoded<detail::dump::Payload>(recorder.streamed());
  CHECK(*dump->init_profile->subgraph_profiles[1].per_op_profiles[1].name == "COPY:1");
}

TEST_CASE("a handle from before a reset does not end an op of the other kind") {
  ScriptedRecorder recorder;
  const std::uint32_t old_event = recorder.begin("ADD");
  recorder.end(old_event);
  recorder.reset();
  const std::uint32_t stage = recorder.begin_stage(nullptr);
  recorder.end(old_event);
  recorder.op("MUL", 3);
  recorder.end(stage);
  CHECK(lines_of(recorder.streamed()) == Lines{":0=3/1", ":0/MUL:0=3/1", "stage :0"});
  recorder.reset();
  const std::uint32_t event = recorder.begin("ADD");
  recorder.end(stage);
  scripted_ticks += 4;
  recorder.end(event);
  CHECK(lines_of(recorder.streamed()) == Lines{"ADD:0=4/1"});
}

TEST_CASE("a position past 2^16 does not wrap across a stage") {
  ScriptedRecorder<2> recorder;
  recorder.begin_run();
  call_stage(recorder, "model", {});
  for (int event = 0; event < 0x10000; ++event) recorder.op("ADD", 1);
  call_stage(recorder, "model", {});
  recorder.op("ADD", 1);
  CHECK(lines_of(recorder.streamed()) == Lines{"model:0=0/2", "ADD:1=1/1", "dropped 65536"});
}

// The manual's rules, with a stack of open events and exact counts.
class RecorderModel {
 public:
  explicit RecorderModel(std::size_t capacity) : capacity_(capacity) {}

  void begin_run() {
    while (open_.size() > 1) drop_innermost();
    open_[0].next_position = 0;
    stage_calls_.emplace_back();
  }

  void begin(const std::string& tag, bool is_stage) {
    const int op = open_.back().op == dropped ? dropped : op_for(tag, is_stage);
    if (op == dropped) ++dropped_;
    if (op != dropped && is_stage) ++stage_calls_.back()[op];
    open_.push_back({op, scripted_ticks, 0});
  }

  // Ends the open event at this depth, from 1.
  void end(std::size_t depth) {
    while (open_.size() > depth + 1) drop_innermost();
    if (open_.back().op != dropped) {
      ops_.at(open_.back().op).sum += scripted_ticks - open_.back().started;
      ++ops_.at(open_.back().op).count;
    }
    open_.pop_back();
  }

  bool is_dropped(std::size_t depth) const { return open_[depth].op == dropped; }

  Lines lines() {
    while (open_.size() > 1) drop_innermost();
    Lines lines;
    std::set<int> stages;
    for (const auto& [id, op] : ops_) {
      if (op.count != 0) {
        lines.insert(op.path + "=" + std::to_string(op.sum) + "/" + std::to_string(op.count));
      }
      if (op.parent != run && ops_.at(op.parent).is_stage) stages.insert(op.parent);
    }
    for (const int stage : stages) lines.insert("stage " + ops_.at(stage).path);
    if (std::set(stage_calls_.begin(), stage_calls_.end()).size() > 1) lines.insert("uneven");
    if (dropped_ != 0) lines.insert("dropped " + std::to_string(dropped_));
    return lines;
  }

 private:
  static constexpr int run = -1;
  static constexpr int dropped = -2;

  struct Op {
    int parent;
    std::string tag;
    bool is_stage;
    int position;
    std::string path;
    std::uint64_t sum;
    int count;
  };
  struct Open {
    int op;
    std::uint32_t started;
    int next_position;
  };

  void drop_innermost() {
    if (open_.back().op != dropped) ++dropped_;
    open_.pop_back();
  }

  int op_for(const std::string& tag, bool is_stage) {
    Open& parent = open_.back();
    const bool by_position = parent.op == run || ops_.at(parent.op).is_stage;
    int siblings = 0;
    for (const auto& [id, op] : ops_) {
      if (op.parent != parent.op) continue;
      ++siblings;
      if (op.tag != tag || op.is_stage != is_stage) continue;
      if (by_position && !is_stage && op.position != parent.next_position) continue;
      parent.next_position = std::max(parent.next_position, op.position + 1);
      return id;
    }
    const int position = by_position ? parent.next_position++ : siblings;
    if (ops_.size() == capacity_) return dropped;
    std::string path = parent.op == run ? "" : ops_.at(parent.op).path + "/";
    path += tag + ":" + std::to_string(position);
    const auto id = static_cast<int>(ops_.size());
    ops_[id] = {parent.op, tag, is_stage, position, path, 0, 0};
    return id;
  }

  std::size_t capacity_;
  std::map<int, Op> ops_;
  std::vector<Open> open_ = {{run, 0, 0}};
  std::vector<std::map<int, int>> stage_calls_;  // for each run and stage
  int dropped_ = 0;
};

// The C functions, under the names of the C++ recorder.
template <std::size_t Capacity>
struct RecorderInC {
  RecorderInC() {
    PROFWIRE_RECORDER(room, Capacity);
    self = room;
    REQUIRE(profwire_init(
        self,
        [] { return scripted_ticks; },
        1000000,
        32));
  }
  void begin_run() const { profwire_begin_run(self); }
  std::uint32_t begin(const char* tag) const { return profwire_begin(self, tag); }
  std::uint32_t begin_stage(const char* name) const { return profwire_begin_stage(self, name); }
  void end(std::uint32_t event) const { profwire_end(self, event); }
  std::string streamed() const {
    std::string bytes;
    const auto append = [](void* to, const std::uint8_t* data, std::size_t size) {
      return append_to(*static_cast<std::string*>(to))(Bytes(data, size));
    };
    REQUIRE(profwire_stream_profile(self, nullptr, append, &bytes));
    return bytes;
  }

  profwire_recorder* self = nullptr;
};

// Makes random calls. Some runs repeat the one before, and some events never end.
template <class Subject>
void compare_with_model(std::size_t capacity, unsigned seed) {
  CAPTURE(seed);
  static const char second_a[] = "a";
  const char* const tags[] = {"a", second_a, "b", "c"};
  Subject recorder;
  RecorderModel model(capacity);
  std::mt19937 runs(seed);
  // An initialization, which may fill the recorder and leave stages open, changes nothing.
  for (auto count = runs() % 6; count != 0; --count) static_cast<void>(recorder.begin_stage("a"));
  auto run_seed = runs();
  for (auto count = 1 + runs() % 4; count != 0; --count) {
    if (runs() % 2 == 0) run_seed = runs();
    std::mt19937 random(run_seed);
    recorder.begin_run();
    model.begin_run();
    std::vector<std::uint32_t> handles;
    for (auto steps = random() % 50; steps != 0; --steps) {
      scripted_ticks += static_cast<std::uint32_t>(runs() % 100);
      if (random() % 5 >= handles.size()) {
        const char* const tag = tags[random() % 4];
        const bool is_stage = random() % 3 == 0;
        handles.push_back(is_stage ? recorder.begin_stage(tag) : recorder.begin(tag));
        model.begin(tag, is_stage);
        continue;
      }
      // Dropped events all have one handle, so they can only end innermost first.
      std::size_t depth = random() % 8 == 0 ? 1 + random() % handles.size() : handles.size();
      if (model.is_dropped(depth)) depth = handles.size();
      recorder.end(handles[depth - 1]);
      if (!model.is_dropped(depth) && random() % 4 == 0) recorder.end(handles[depth - 1]);  // stale
      model.end(depth);
      handles.resize(depth - 1);
    }
  }
  REQUIRE(lines_of(recorder.streamed()) == model.lines());
}

TEST_CASE("random events and stages give what the manual's rules do, from C++ and C") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    compare_with_model<ScriptedRecorder<200>>(200, seed);
    compare_with_model<ScriptedRecorder<4>>(4, 1000 + seed);
    compare_with_model<RecorderInC<200>>(200, 2000 + seed);
    compare_with_model<RecorderInC<12>>(12, 3000 + seed);
  }
}

}  // namespace
}  // namespace profwire::test
