// Property tests on random recordings: every way out of a device gives the figures that the script
// had and the same verdict, and no gate passes what was slowed beyond its limit.
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/fuzzing/detail/random.hpp>

#include "firmware/scripted_recorder.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

using Rng = detail::mutation::Rng;

constexpr std::size_t recorder_room = 160;

struct ScriptedOp {
  const char* tag;
  std::vector<std::uint32_t> ticks;  // for each run; 0 where another op takes its place
  bool has_a_child;
};

struct Script {
  std::string name;
  std::uint32_t tick_hz;
  unsigned counter_bits;
  std::size_t runs;
  std::uint32_t between_ops;
  bool ends_runs;
  bool initializes;
  std::vector<ScriptedOp> ops;

  double ticks_of(const ScriptedOp& op) const {
    return std::accumulate(op.ticks.begin(), op.ticks.end(), 0.0) / static_cast<double>(runs);
  }
  double ticks_of_ops() const {
    double sum = 0;
    for (const ScriptedOp& op : ops) sum += ticks_of(op);
    return sum;
  }
  // What --budget judges.
  double mean_run() const { return ticks_of_ops() + (ends_runs ? between_ops : 0); }
};

// A call takes up to `jitter` times longer than the op's quickest.
Script random_script(Rng& random, std::size_t most_ops, double jitter = 4) {
  const std::uint32_t rates[] = {0, 32768, 1000000, 25000000, 480000000, UINT32_MAX};
  const char* const tags[] = {"CONV_2D", "ADD", "FULLY_CONNECTED", "mfcc"};
  const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(random.below(end)); };
  Script script{"kws",
                rates[below(6)],
                below(2) == 0 ? 24U : 32U,
                1 + std::size_t{below(12)},
                below(5000),
                below(2) == 0,
                below(2) == 0,
                {}};
  script.ops.resize(1 + below(most_ops));
  const std::uint32_t scale = 10U << below(11);
  for (ScriptedOp& op : script.ops) {
    op = {tags[below(4)], {}, below(8) == 0};
    const std::uint32_t least = 1 + below(scale);
    const std::size_t spread = 1 + static_cast<std::size_t>(jitter * least);
    for (std::size_t run = 0; run != script.runs; ++run) op.ticks.push_back(least + below(spread));
  }
  return script;
}

// The frames, and what stream_profile sends.
std::vector<Source> record(const Script& script) {
  ScriptedRecorder<recorder_room> recorder(script.tick_hz, script.counter_bits);
  if (script.initializes) recorder.op("AllocateTensors", 12345);
  for (std::size_t run = 0; run != script.runs; ++run) {
    recorder.begin_run();
    for (const ScriptedOp& op : script.ops) {
      const ScopedEvent event(recorder, op.ticks[run] != 0 ? op.tag : "SKIP");
      if (op.has_a_child) recorder.op("MUL", op.ticks[run] / 2);
      scripted_ticks += op.ticks[run] - (op.has_a_child ? op.ticks[run] / 2 : 0);
    }
    scripted_ticks += script.between_ops;
    if (script.ends_runs) recorder.end_run();
  }
  ProfileOptions options;
  options.model_name = borrow(script.name);
  return {{recorder.frames(options), {}}, {recorder.streamed(options), {}}};
}

// Those two, and what convert makes of each.
std::vector<Source> ways_out(const Script& script) {
  std::vector<Source> ways = record(script);
  for (const std::size_t i : {0U, 1U}) {
    ways.push_back({output_of({"convert", "--to", "binary"}, ways[i]), {}});
  }
  return ways;
}

std::string limit_of(double ticks) { return std::to_string(ticks) + "ticks"; }

void check_same_rows(const TopJson& got, const TopJson& wanted) {
  REQUIRE(got.rows.size() == wanted.rows.size());
  CHECK(got.name == wanted.name);
  CHECK(got.kind == wanted.kind);
  for (std::size_t i = 0; i != got.rows.size(); ++i) {
    for (const auto figure : {&TopRow::time_ticks,
                              &TopRow::calls,
                              &TopRow::min_ticks,
                              &TopRow::max_ticks,
                              &TopRow::first_ticks}) {
      CHECK(got.rows[i].*figure == wanted.rows[i].*figure);
    }
    CHECK(got.rows[i].name == wanted.rows[i].name);
    // The message holds a variance as a float.
    CHECK(*got.rows[i].stddev_ticks == doctest::Approx(*wanted.rows[i].stddev_ticks).epsilon(1e-6));
  }
}

TEST_CASE("every way out gives the script's figures, and the same verdicts") {
  for (std::uint64_t seed = 0; seed != 60; ++seed) {
    INFO("seed ", seed);
    Rng random(seed);
    Script script = random_script(random, seed % 10 == 0 ? 2 * recorder_room : 8);
    if (seed % 3 == 0) script.ops[0].ticks.resize(script.runs / 2 + 1);
    script.ops[0].ticks.resize(script.runs);
    const std::vector<Source> ways = ways_out(script);
    const auto first = top_json(ways[0], {"--ticks"});
    const bool is_whole = script.ops.size() <= recorder_room && !first->dropped_events;
    const Words near_the_slowest{"top", "--deadline", limit_of(1.3 * script.mean_run())};
    for (const Source& way : ways) {
      const auto top = top_json(way, {"--ticks"});
      CHECK(*top->runs == static_cast<double>(script.runs));
      CHECK(top->dropped_events == first->dropped_events);
      CHECK(equal(*top->whole_run, *first->whole_run));
      if (is_whole)
        CHECK(*top->total_ticks == doctest::Approx(script.ticks_of_ops()).epsilon(1e-12));
      check_same_rows(*top, *first);
      REQUIRE(top->breakdowns.size() == first->breakdowns.size());
      for (std::size_t i = 0; i != top->breakdowns.size(); ++i) {
        check_same_rows(top->breakdowns[i], first->breakdowns[i]);
      }
      const auto budget = [&](double ticks) {
        return report({"top", "--budget", limit_of(ticks)}, {way}).status;
      };
      CHECK(budget(script.mean_run() + 0.001) ==
            (is_whole ? ExitStatus::done : ExitStatus::failed));
      CHECK(budget(script.mean_run() - 0.001) ==
            (is_whole ? ExitStatus::over_threshold : ExitStatus::failed));
      CHECK(report(near_the_slowest, {way}).status == report(near_the_slowest, {ways[0]}).status);
      CHECK(report({"diff", "--fail-above", "0", "--fail-op-above", "0"}, {ways[0], way}).status ==
            (is_whole ? ExitStatus::done : ExitStatus::failed));
    }
  }
}

void slow_down(ScriptedOp& op, std::uint32_t factor) {
  for (std::uint32_t& ticks : op.ticks) ticks *= factor;
}

TEST_CASE("ops that are slowed beyond --fail-op-above never pass") {
  for (std::uint64_t seed = 0; seed != 60; ++seed) {
    INFO("seed ", seed);
    Rng random(seed);
    const Script before = random_script(random, seed % 4 == 0 ? 130 : 8, 0.3);
    Script after = before;
    // Ops count once they have added 1% to the total.
    for (ScriptedOp& op : after.ops) {
      if (&op == after.ops.data() || (seed % 2 == 0 && random.below(4) == 0)) slow_down(op, 2);
    }
    if (100 * (after.ticks_of_ops() - before.ticks_of_ops()) < after.ticks_of_ops()) continue;
    const std::vector<Source> old_ways = ways_out(before);
    for (const Source& way : ways_out(after)) {
      CHECK(report({"diff", "--fail-op-above", "50"}, {old_ways[random.below(4)], way}).status ==
            ExitStatus::over_threshold);
    }
  }
}

TEST_CASE("a model that is slowed beyond a gate never passes, wherever it stands among others") {
  for (std::uint64_t seed = 0; seed != 40; ++seed) {
    INFO("seed ", seed);
    Rng random(seed);
    const std::size_t count = 2 + random.below(3);
    const std::size_t slow = random.below(count);
    Source old_log;
    Source new_log;
    std::vector<Source> new_files;
    double budget = 0;
    for (std::size_t i = 0; i != count; ++i) {
      Script script = random_script(random, 8);
      script.name = "model" + std::to_string(i);
      script.tick_hz = 25000000;
      old_log.bytes += record(script)[0].bytes;
      if (i == slow) {
        for (ScriptedOp& op : script.ops) slow_down(op, 2);
        budget = script.mean_run() - 0.001;
      }
      const std::vector<Source> ways = record(script);
      new_log.bytes += ways[0].bytes;
      new_files.push_back(ways[random.below(2)]);
    }
    const auto fails_by_name = [&](const Words& command, const std::vector<Source>& sources) {
      const CommandResult printed = report(command, sources);
      return printed.status == ExitStatus::over_threshold &&
             contains(printed.err, "\"model" + std::to_string(slow) + "\"");
    };
    for (const char* flag : {"--budget", "--deadline"}) {
      CHECK(fails_by_name({"top", flag, limit_of(budget)}, {new_log}));
      CHECK(fails_by_name({"top", flag, limit_of(budget), "--dump", "all"}, {new_log}));
      CHECK(fails_by_name({"top", flag, limit_of(budget)}, new_files));
    }
    CHECK(fails_by_name({"diff", "--fail-above", "99"}, {old_log, new_log}));
    CHECK(report({"diff", "--fail-above", "100"}, {old_log, new_log}).status == ExitStatus::done);
  }
}

}  // namespace
}  // namespace profwire::test
