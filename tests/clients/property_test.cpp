// A property test with fix-ups for submessages, and shrinking. It checks only what docs/fuzzing.md
// promises, and never which random message a seed gives.
// Never edit this file: later releases must pass it as it is.
#include <cstdint>
#include <cstdio>
#include <sstream>

#include <profwire/document.hpp>
#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace {

namespace fuzzing = profwire::fuzzing;
using Graph = profwire::tflite_profiling::SubGraphProfilingData;
using Op = profwire::tflite_profiling::OpProfileData;

int failures = 0;

void check(bool holds, const char* promise) {
  if (!holds && ++failures <= 20) std::printf("FAILED: %s\n", promise);
}

fuzzing::Options<Graph> options() {
  fuzzing::Options<Graph> chosen;
  chosen.add_fix_up<Op>([](Op& op, profwire::GrowingArena&, fuzzing::Random& random) {
    op.node_type = random.keep_or_pick(*op.node_type, {"ADD", "WHILE"});
    op.run_order = random.keep_or_pick(*op.run_order, {0, 1});
    if (op.times_called < 1 || op.times_called > 9) op.times_called = random.between(1, 9);
  });
  return chosen;
}

bool is_fixed_up(const Graph& graph) {
  for (const Op& op : graph.per_op_profiles) {
    const bool is_known = op.node_type == "ADD" || op.node_type == "WHILE";
    if (!is_known || op.times_called < 1 || op.times_called > 9) return false;
  }
  return true;
}

bool has_a_loop(const Graph& graph) {
  check(is_fixed_up(graph), "the predicate sees only messages that were fixed up");
  for (const Op& op : graph.per_op_profiles) {
    if (op.node_type == "WHILE") return true;
  }
  return false;
}

void shrink_random_messages() {
  int counterexamples = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    profwire::Document<Graph> graph;
    check(fuzzing::random_message(graph, 512, seed, options()).ok(), "a message is made");
    if (!has_a_loop(*graph)) continue;
    ++counterexamples;
    check(fuzzing::shrink(graph, has_a_loop, options()).ok(), "shrink takes a document");
    check(has_a_loop(*graph) && graph->per_op_profiles.size() == 1 && !graph->subgraph_name,
          "what does not matter is removed");
  }
  check(counterexamples != 0, "some random message has a loop");
}

void shrink_a_given_message() {
  profwire::GrowingArena arena;
  Graph graph;
  graph.per_op_profiles.resize(arena, 5);
  Op& op = graph.per_op_profiles.insert(arena, graph.per_op_profiles.begin() + 2, Op{});
  op.name = "needle";
  op.times_called = 1000;
  const auto has_many_calls = [](const Graph& candidate) {
    for (const Op& each : candidate.per_op_profiles) {
      if (each.times_called >= 10) return true;
    }
    return false;
  };
  check(fuzzing::shrink(graph, arena, has_many_calls).ok(), "shrink takes a message and an arena");
  check(has_many_calls(graph) && graph.per_op_profiles.size() == 1 &&
            graph.per_op_profiles[0].times_called < 1000 && !graph.per_op_profiles[0].name,
        "numbers move towards 0");
  std::ostringstream printed;
  printed << graph;
  check(printed.str().find("times_called") != std::string::npos, "a message prints");
}

void draw_numbers() {
  fuzzing::Random one(7);
  fuzzing::Random other(7);
  check(one.bits() == other.bits(), "the same seed gives the same numbers");
  check(one.between(-3, -3) == -3, "between includes both ends");
}

}  // namespace

int main() {
  shrink_random_messages();
  shrink_a_given_message();
  draw_numbers();
  return failures == 0 ? 0 : 1;
}
