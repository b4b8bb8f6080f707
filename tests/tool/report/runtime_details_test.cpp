// The reports on a ModelRuntimeDetails. benchmark_model writes it with no times, so these tests put
// those of the same run's profile on its nodes, or make some up.
#include <string>

#include <doctest/doctest.h>
#include <profwire/profwire.hpp>
#include <profwire/schemas/model_runtime_info.hpp>

#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

Source graph_with_its_times(const std::string& stem) {
  Document<tflite_profiling::ModelRuntimeDetails> graph;
  Document<tflite_profiling::BenchmarkProfilingData> profile;
  REQUIRE(graph.load(data_path(stem + ".runtime_info.pb")).ok());
  REQUIRE(profile.load(data_path(stem + ".proto.pb")).ok());
  for (const auto& subgraph : profile->runtime_profile->subgraph_profiles) {
    auto& nodes = graph->subgraphs[static_cast<std::size_t>(*subgraph.subgraph_index)].nodes;
    for (const auto& op : subgraph.per_op_profiles) {
      const std::string name(*op.name);
      if (!contains(name, ":")) continue;  // AllocateTensors, in a called subgraph
      auto& node = nodes[std::stoul(name.substr(name.rfind(':') + 1))];
      REQUIRE(clone(op, node.op_profile_data.ensure(graph.arena()), graph.arena()).ok());
    }
  }
  Source source;
  REQUIRE(encode_to(*graph, source.bytes).ok());
  return source;
}

// Returns a node that ran once in each of ten runs. If `time_us` is 0, the node has no times.
std::string graph_node(int id, int time_us, const std::string& more = "") {
  const std::string times =
      " op_profile_data { times_called: 1 inference_microseconds { count: 10 sum: " +
      std::to_string(10 * time_us) + " } }";
  return "nodes { id: " + std::to_string(id) + " name: 'ADD' type: '0' " + more +
         (time_us != 0 ? times : "") + " }";
}

Source graph_text(const std::string& text) { return text_source("ModelRuntimeDetails", text); }

// Node 3 is a delegate's, and replaces nodes 1 and 2. The schema has two ways to say so: node 1
// points to the delegate, and the delegate lists node 2.
std::string delegated_subgraph(int delegate_us, int replaced_us) {
  return "subgraphs { execution_plan: [0, 3] " + graph_node(0, 5) +
         graph_node(1, replaced_us, "delegated_to_node_id: 3") + graph_node(2, replaced_us) +
         graph_node(3,
                    delegate_us,
                    "delegate_node_details { delegate_name: 'Gpu' tflite_node_ids_replaced: 2 }") +
         "}";
}

TEST_CASE("a graph with no times is refused, with the way to get them") {
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    const Source graph = sample("benchmark_model/" + row[0] + ".runtime_info.pb");
    for (const CommandResult& printed : {report({"top"}, {graph}),
                                         report({"diff"}, {graph, graph}),
                                         report({"export", "--to", "svg"}, {graph})}) {
      CHECK(printed.status == ExitStatus::failed);
      CHECK(printed.out.empty());
      CHECK(contains(printed.err, "--enable_op_profiling=true"));
    }
  }
}

TEST_CASE("a graph with a real profile's times on its nodes has that profile's total") {
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    if (row[0] == "delegate_profiled") continue;  // its rows are no nodes
    INFO(row[0]);
    const Source graph = graph_with_its_times("benchmark_model/" + row[0]);
    const auto top = top_json(graph);
    CHECK(*top->type == "tflite.profiling.ModelRuntimeDetails");
    CHECK(*top->runs == std::stod(row[1]));
    CHECK(*top->total_us == doctest::Approx(std::stod(row[2])));
    CHECK(*top->row_count == std::stod(row[3]));
    const Source profile = sample("benchmark_model/" + row[0] + ".proto.pb");
    CHECK(report({"diff", "--fail-above", "0"}, {profile, graph}).status == ExitStatus::done);
  }
}

TEST_CASE("the nodes that a delegate replaced are a breakdown of its time") {
  const auto top = top_json(graph_text(delegated_subgraph(100, 40)));
  CHECK(*top->total_us == 105);
  REQUIRE(top->breakdowns.size() == 1);
  CHECK(*top->breakdowns[0].kind == "delegate");
  CHECK(*top->breakdowns[0].name == "Gpu");
  CHECK(*top->breakdowns[0].total_us == 80);
}

TEST_CASE("the nodes that a delegate replaced count where it has no time of its own") {
  const Source graph = graph_text(delegated_subgraph(0, 40));
  CHECK(*top_json(graph)->total_us == 85);
  CHECK(report({"top"}, {graph}).err.empty());
}

TEST_CASE("a delegate's subgraph is never the run, nor added to it") {
  const auto top = top_json(graph_text("subgraphs { subgraph_type: DELEGATE_SUBGRAPH " +
                                       graph_node(0, 70) + "}" + delegated_subgraph(100, 0)));
  CHECK(*top->total_us == 105);
  REQUIRE(top->breakdowns.size() == 1);
  CHECK(*top->breakdowns[0].total_us == 70);
}

TEST_CASE("an op of the execution plan with no time draws a warning, and stops a gate") {
  const Source whole = graph_text(delegated_subgraph(100, 0));
  const Source part = graph_text(delegated_subgraph(0, 0));
  CHECK(contains(report({"top"}, {part}).err, "plan disagree on 2 ops"));
  CHECK(report({"diff", "--fail-above", "5"}, {whole, part}).status == ExitStatus::failed);
}

TEST_CASE("times that are only partly there, or beside the plan, stop a gate") {
  const auto doubt_about = [](const std::string& text) {
    const Source graph = graph_text(text);
    CHECK(report({"diff", "--fail-above", "5"}, {graph, graph}).status == ExitStatus::failed);
    return report({"top"}, {graph}).err;
  };
  const std::string of_delegate = "delegated_to_node_id: 2";
  CHECK(contains(doubt_about("subgraphs { execution_plan: 2 " + graph_node(0, 9, of_delegate) +
                             graph_node(1, 0, of_delegate) + graph_node(2, 0) + "}"),
                 "plan disagree on 1 op,"));
  CHECK(contains(doubt_about(
                     "subgraphs { execution_plan: 0 nodes { id: 0 name: 'WHILE' type: '119' } }"
                     "subgraphs { subgraph_id: 1 execution_plan: 0 " +
                     graph_node(0, 9) + "}"),
                 "plan disagree on 1 op,"));
  CHECK(contains(doubt_about("subgraphs { execution_plan: 0 " + graph_node(0, 9) +
                             graph_node(1, 9) + "}"),
                 "plan disagree on 1 op,"));
}

TEST_CASE("times with no name take the node's name and id") {
  const Source graph = graph_text("subgraphs {" + graph_node(7, 2) + "}");
  CHECK(output_of({"export", "--to", "folded"}, graph) == "ADD;ADD:7 2000\n");
}

}  // namespace
}  // namespace profwire::test
