// Each producer's counting rules. Expected figures are the manifest's, or read with protoc
// --decode.
#include <cmath>
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/programs.hpp"
#include "support/wire_bytes.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

using doctest::Approx;

double sum_of_times(const TopJson& section) {
  double sum = 0;
  for (const TopRow& row : section.rows) sum += *row.time_us;
  return sum;
}

void check_manifest_totals(const std::vector<CorpusFile>& files) {
  std::size_t checked = 0;
  for (const CorpusFile& file : files) {
    if (file.total_us.empty()) continue;
    INFO(file.name);
    const std::size_t point = file.total_us.find('.');
    const auto decimals = point == std::string::npos ? 0 : file.total_us.size() - point - 1;
    const auto top = top_json(corpus_source(file));
    CHECK(*top->type == file.type);
    REQUIRE(top->total_us.has_value());
    CHECK(std::fabs(*top->total_us - std::stod(file.total_us)) <=
          0.5 / std::pow(10, static_cast<double>(decimals)));
    CHECK(sum_of_times(*top) == Approx(*top->total_us).epsilon(1e-12));
    ++checked;
  }
  CHECK(checked > 10);
}

Source caffe2_by_protoc(const std::string& text) {
  return {protoc_encode("caffe2.ProfDAGProtos", text), {"--type", "ProfDAGProtos"}};
}

TEST_CASE("each sample's total is the manifest's, and its rows add up to it") {
  check_manifest_totals(sample_files());
}

TEST_CASE("each corpus file's total is the manifest's, and its rows add up to it" *
          NEEDS_SHARED_DIR) {
  check_manifest_totals(shared_files());
}

TEST_CASE("a delegate's ops and the initialization stand apart from the run") {
  const auto top = top_json(sample("tflite/mlp_toy_delegate.pb"));
  CHECK(*top->runs == 20);
  CHECK(top->rows.size() == 8);
  REQUIRE(top->breakdowns.size() == 2);
  CHECK(*top->breakdowns[0].kind == "delegate");
  CHECK(*top->breakdowns[0].total_us == Approx((1715 + 1736 + 1728 + 1658) / 20.0));
  CHECK(*top->breakdowns[0].rows[0].type == "TANH");
  CHECK(*top->breakdowns[1].kind == "initialization");
  CHECK(*top->breakdowns[1].total_us == 99 + 34);
  CHECK(*top->breakdowns[1].total_bytes == (256 + 128) * 1024);
}

TEST_CASE("a called subgraph is a breakdown, counted per run of the model") {
  const auto top = top_json(sample("tflite/while_rnn_builtin.pb"));
  const TopJson& condition = top->breakdowns[0];
  CHECK(*condition.name == "while_cond");
  CHECK(*condition.rows[0].type == "LESS");
  CHECK(*condition.rows[0].time_us == 3);
  CHECK(*condition.rows[0].calls == 21);
  CHECK(*top->breakdowns[2].kind == "initialization");
  CHECK(*top->breakdowns[2].total_us == 60);
}

TEST_CASE("without subgraph 0, the run is the subgraph that started first") {
  const auto top = top_json(text_source("ModelProfilingData", R"(
      subgraph_profiles { subgraph_index: 1 per_op_profiles { run_order: 4 times_called: 3
                          inference_microseconds { sum: 60 count: 6 } } }
      subgraph_profiles { subgraph_index: 2 per_op_profiles { run_order: 3 times_called: 1
                          inference_microseconds { sum: 80 count: 2 } } })"));
  CHECK(*top->total_us == 40);
  CHECK(*top->breakdowns[0].name == "subgraph_1");
  CHECK(*top->breakdowns[0].total_us == 30);
}

TEST_CASE("an op that ran in only some runs is spread over all of them") {
  const auto top = top_json(tflite_source(
      tflite_op("a:0", "A", 1) + tflite_op("b:1", "B", 1) +
      "per_op_profiles { times_called: 0 inference_microseconds { avg: 50 sum: 100 count: 2 } }"
      "per_op_profiles { times_called: 1 inference_microseconds { sum: 15 count: 15 } }"));
  CHECK(*top->runs == 10);
  CHECK(*top->rows[0].time_us == 10);
  CHECK(*top->rows[0].calls == 0.2);
  CHECK(*top->total_us == 13.5);
}

TEST_CASE("a spread that benchmark_model cut to zero is not taken for none") {
  // Seven of this op's twenty calls took 1 microsecond, and the others 0.
  const auto top = top_json(sample("tflite/tiny_builtin.pb"));
  CHECK(*top->rows[0].stddev_us == Approx(std::sqrt(7 / 20.0 - 0.35 * 0.35)));
  // This one's calls took from 0 to 3 microseconds, and 1 on average.
  CHECK(*top_json(sample("tflite/while_rnn_builtin.pb"))->rows[1].stddev_us > 0.4);
}

TEST_CASE("a profile with only averages counts each call") {
  const auto top =
      top_json(tflite_source("per_op_profiles { times_called: 3 inference_microseconds { avg: 5 } }"
                             "per_op_profiles { inference_microseconds { avg: 7 } }"));
  CHECK(*top->total_us == 22);
  CHECK(!top->runs.has_value());
  CHECK(!top->rows[0].stddev_us.has_value());
}

TEST_CASE("Caffe2's ops, grouped by type, are what Caffe2 gives for each type") {
  const auto grouped = top_json(sample("caffe2/lenet.per_op.pb"), {"--by", "type"});
  const auto given = top_json(sample("caffe2/lenet.per_type.pb"));
  CHECK(*given->by == "type");
  REQUIRE(grouped->rows.size() == given->rows.size());
  for (std::size_t i = 0; i != given->rows.size(); ++i) {
    CHECK(*grouped->rows[i].name == *given->rows[i].name);
    CHECK(*grouped->rows[i].time_us == Approx(*given->rows[i].time_us));
  }
}

TEST_CASE("a Caffe2 name is split from the right") {
  const auto top = top_json(text_source("ProfDAGProtos", R"pb(
    stats { name: "a___1___b___7___Conv(CUDNN)" mean: 2 stddev: nan }
    stats { name: "n___8____Private" mean: 1 stddev: 0.5 })pb"));
  CHECK(*top->rows[0].type == "Conv(CUDNN)");
  CHECK(!top->rows[0].stddev_us.has_value());
  CHECK(*top->rows[1].type == "_Private");
  CHECK(*top->rows[1].stddev_us == 500);
}

TEST_CASE("Caffe2's ops_stats are seconds, and are never added to stats" * NEEDS_PROTOC) {
  const std::string ops = R"(ops_stats { idx: "0" net_name: "n" type: "FC" exec_time_secs: 0.25 }
                             ops_stats { idx: "1" net_name: "n" type: "FC" exec_time_secs: 0.5 })";
  const auto alone = top_json(caffe2_by_protoc(ops));
  CHECK(*alone->total_us == 750000);
  CHECK(*alone->rows[0].name == "n___1___FC");

  const Source both = caffe2_by_protoc(ops + R"(stats { name: "FC" mean: 700 stddev: 1 })");
  const auto types = top_json(both);
  CHECK(*types->total_us == 700000);
  CHECK(*types->breakdowns[0].kind == "ops_stats");
  CHECK(*types->breakdowns[0].total_us == 750000);
  CHECK(*top_json(both, {"--by", "op"})->total_us == 750000);
}

TEST_CASE("Caffe2's output_profile is an op's memory" * NEEDS_PROTOC) {
  const Source source = caffe2_by_protoc(R"(
      stats { name: "fc1" mean: 2 stddev: 0 execution_time { mean: 2 stddev: 0 count: 5 }
              output_profile { name: "y" bytes_used { mean: 100 } } }
      stats { name: "fc2" mean: 1 stddev: 0 execution_time { mean: 1 stddev: 0 count: 5 }
              output_profile { name: "z" bytes_used { mean: 4096 } }
              output_profile { name: "w" bytes_used { mean: 4 } } })");
  const auto top = top_json(source, {"--metric", "memory"});
  CHECK(*top->by == "op");
  CHECK(*top->total_us == 3000);
  CHECK(*top->total_bytes == 4200);
  CHECK(*top->rows[0].name == "fc2");
}

TEST_CASE("tfprof's raw dump gives the totals of tfprof's own view of it") {
  for (const std::string name : {"tensorflow/tiny.profile.pb", "tensorflow/tiny.op.pb"}) {
    INFO(name);
    const auto top = top_json(sample(name), {"--by", "type"});
    CHECK(*top->total_bytes == 96);
    CHECK(*top->total_params == 30);
    CHECK(*top->total_flops == 35);
    CHECK(*top->rows[2].name == "VariableV2");
    CHECK(*top->rows[2].time_us == 7);
    CHECK(*top->rows[2].ops == 5);
  }
}

TEST_CASE("what a view filtered out is a row of its own") {
  const auto top = top_json(sample("tensorflow/mlp.scope_filtered.pb"));
  std::size_t found = 0;
  for (const TopRow& row : top->rows) {
    CHECK(*row.name != "_TFProfRoot");
    CHECK(*row.name != "gradients");
    if (*row.name != "(filtered out)") continue;
    ++found;
    CHECK(*row.time_us == 64932 - 64607);
    CHECK(*row.params == 411136);
  }
  CHECK(found == 1);
}

TEST_CASE("an op view's graph nodes replace its own figure only as far as they go") {
  const auto top = top_json(text_source("MultiGraphNodeProto", R"(
      name: "_TFProfRoot" total_exec_micros: 17
      children { name: "Conv" exec_micros: 10 graph_nodes { name: "c1" exec_micros: 6 }
        children { name: "Add" exec_micros: 7 graph_nodes { name: "a1" exec_micros: 900 } } })"));
  CHECK(*top->total_us == 17);
  REQUIRE(top->rows.size() == 3);
  CHECK(*top->rows[0].name == "Add");
  CHECK(*top->rows[1].name == "c1");
  CHECK(*top->rows[2].type == "Conv");
  CHECK(*top->rows[2].time_us == 4);
}

TEST_CASE("an op log is ranked by flops, and has no key for time") {
  const auto top = top_json(sample("tensorflow-1.1/cnn_user_types.oplog_v0.pb"));
  CHECK(*top->metric == "flops");
  CHECK(!top->total_us.has_value());
  CHECK(*top->rows[0].name == "conv2d_2/convolution");
  CHECK(*top->rows[0].flops == 7225344);
  CHECK(*top_json(sample("tensorflow/tiny.oplog.pb"))->total_flops == 35);
}

TEST_CASE("delimited messages are averaged, each by its number of runs") {
  Source source{{}, {"--delimited", "--type", "BenchmarkProfilingData"}};
  for (const std::string ops : {
           "per_op_profiles {name:'a' times_called:1 inference_microseconds {sum:30 count:3}}",
           "",
           "per_op_profiles {name:'b' times_called:1 inference_microseconds {sum:8 count:1}}"
           "per_op_profiles {name:'a' times_called:1 inference_microseconds {sum:50 count:1}}",
       }) {
    const Source text =
        text_source("BenchmarkProfilingData",
                    "model_name: 'm' runtime_profile { subgraph_profiles {" + ops + "} }");
    source.bytes += with_length(output_of({"convert", "--to", "binary"}, text));
  }
  const auto top = top_json(source);
  CHECK(*top->runs == 4);
  CHECK(*top->total_us == (30 + 8 + 50) / 4);
  CHECK(*top->rows[0].time_us == 20);
  CHECK(*top->rows[0].stddev_us == Approx(std::sqrt((3 * 10 * 10 + 30 * 30) / 4)));
  CHECK(contains(report({"top"}, {source}).err, "the mean of 2 messages"));
}

TEST_CASE("a log with no tick rate is shown in ticks, and says so in every key") {
  const Source log{"CONV_2D took 3000 ticks (0 ms).\r\nADD took 1000 ticks (0 ms).\r\n", {}};
  const auto top = top_json(log);
  CHECK(*top->total_ticks == 4000);
  CHECK(*top->rows[0].time_ticks == 3000);
  CHECK(!top->total_us.has_value());
  CHECK(contains(output_of({"top"}, log), "4,000 ticks per run"));
  CHECK(contains(report({"diff"}, {log, log}).out, "4,000 ticks → 4,000 ticks"));
  CHECK(contains(output_of({"export", "--to", "svg"}, log), "4,000 ticks"));
  CHECK(*top_json(log, {"--tick-hz", "2000000"})->total_us == 2000);

  for (const CommandResult& refused : {report({"export", "--to", "pprof"}, {log}),
                                       report({"export", "--to", "folded"}, {log}),
                                       report({"export", "--to", "model-explorer"}, {log}),
                                       report({"diff"}, {log, sample("tflite/tiny_builtin.pb")})}) {
    CHECK(refused.status == ExitStatus::failed);
    CHECK(contains(refused.err, "--tick-hz"));
    CHECK(refused.out.empty());
  }
}

}  // namespace
}  // namespace profwire::test
