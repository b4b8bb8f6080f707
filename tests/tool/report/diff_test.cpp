#include <algorithm>
#include <string>

#include <doctest/doctest.h>
#include <profwire/schemas/tflite_profiling.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

std::size_t count_with_status(const DiffJson& diff, std::string_view status) {
  return static_cast<std::size_t>(
      std::count_if(diff.rows.begin(), diff.rows.end(), [&](const DiffRow& row) {
        return *row.status == status;
      }));
}

// The XNNPACK sample with a twin of one op after it, and every later index one higher.
Source with_twin_of(std::int64_t run_order) {
  Document<tflite_profiling::BenchmarkProfilingData> profile;
  REQUIRE(profile.load(data_path("tflite/mobilenet_v2_xnnpack.pb")).ok());
  auto& arena = profile.arena();
  auto& ops = profile->runtime_profile.get()->subgraph_profiles[0].per_op_profiles;
  tflite_profiling::OpProfileData twin;
  for (auto& op : ops) {
    if (*op.run_order == run_order) REQUIRE(clone(op, twin, arena).ok());
    if (*op.run_order > run_order) op.run_order = *op.run_order + 1;
  }
  twin.run_order = run_order + 1;
  twin.inference_microseconds.get()->sum = std::int64_t{20} * 777;
  ops.add(arena, std::move(twin));
  for (auto& op : ops) {
    op.name = arena.copy("Delegate/" + std::string(op.node_type->view()) + ":" +
                         std::to_string(*op.run_order));
  }
  return {encoded(*profile), {}};
}

TEST_CASE("one op inserted among ops of the same name is exactly one added row") {
  const Source original = sample("tflite/mobilenet_v2_xnnpack.pb");
  for (const std::int64_t position : {0, 2, 3, 30, 64}) {
    INFO(position);
    const Source longer = with_twin_of(position);
    const auto diff = diff_json(original, longer);
    CHECK(count_with_status(*diff, "unchanged") == 65);
    REQUIRE(diff->rows.size() == 66);
    CHECK(*diff->rows[0].status == "added");
    CHECK(*diff->rows[0].change_us == 777);
    CHECK(!diff->rows[0].old_time_us.has_value());

    const auto undone = diff_json(longer, original);
    CHECK(count_with_status(*undone, "unchanged") == 65);
    CHECK(*undone->rows[0].status == "removed");
  }
}

TEST_CASE("Caffe2's ops are matched whatever their net and index") {
  const auto diff =
      diff_json(text_source("ProfDAGProtos", "stats { name: 'a___0___FC' mean: 1 stddev: 0 }"),
                text_source("ProfDAGProtos",
                            "stats { name: 'b___0___Relu' mean: 0.5 stddev: 0 }"
                            "stats { name: 'b___1___FC' mean: 2 stddev: 0 }"));
  REQUIRE(diff->rows.size() == 2);
  CHECK(*diff->rows[0].status == "slower");
  CHECK(*diff->rows[0].old_name == "a___0___FC");
  CHECK(*diff->rows[1].status == "added");
}

TEST_CASE("two forms of one tfprof profile do not differ, in any order") {
  const Source dump = sample("tensorflow/tiny.profile.pb");
  const Source view = sample("tensorflow/tiny.op.pb");
  for (const char* by : {"op", "type"}) {
    const auto diff = diff_json(dump, view, {"--by", by});
    CHECK(*diff->status == "unchanged");
    CHECK(count_with_status(*diff, "unchanged") > 10);
    for (const DiffRow& row : diff->rows) CHECK(row.change_us == 0);
  }
}

TEST_CASE("changes come largest first, and those within the uncertainty of the means are noise") {
  const Source before = tflite_source(tflite_op("a:0", "A", 100, 3) +
                                      tflite_op("b:1", "B", 100, 3) + tflite_op("c:2", "C", 400) +
                                      tflite_op("d:3", "D", 50) + tflite_op("s:4", "S", 9));
  // Twice the standard error of the difference is 2 · 5 / √10, or 3.16.
  const Source after = tflite_source(tflite_op("a:0", "A", 103, 4) + tflite_op("b:1", "B", 104, 4) +
                                     tflite_op("c:2", "C", 200) + tflite_op("e:3", "E", 20) +
                                     tflite_op("s:4", "S", 9));
  CHECK(report({"diff"}, {before, after}).out ==
        R"(659 µs → 436 µs per run: 223 µs faster (-33.8%)
1 slower · 1 faster · 1 added · 1 removed · 1 unchanged · 1 within the noise

  CHANGE       %                                     OLD      NEW  TYPE  OP
 -200 µs  -50.0%  faster   ████████████████████   400 µs   200 µs  C     c:2
-50.0 µs          removed  █████                 50.0 µs           D     d:3
+20.0 µs          added    ██                             20.0 µs  E     e:3
+4.00 µs   +4.0%  slower   ▍                      100 µs   104 µs  B     b:1
+3.00 µs   +3.0%  noise    ▎                      100 µs   103 µs  A     a:0
)");
  const Words csv = lines_of(report({"diff", "--format", "csv"}, {before, after}).out);
  REQUIRE(csv.size() == 7);
  CHECK(csv[0] ==
        "name,type,status,noise,old_time_us,new_time_us,change_us,change_percent,stddev_us,"
        "old_name");
  CHECK(csv[5] == "a:0,A,slower,true,100,103,3,3,5,a:0");
}

TEST_CASE("noise does not push a real change out of the table") {
  std::string before = tflite_op("steady:0", "S", 10);
  std::string after = tflite_op("steady:0", "S", 11);
  for (int i = 0; i != 30; ++i) {
    before += tflite_op("jittery:1", "J", 1000, 500);
    after += tflite_op("jittery:1", "J", 1100, 500);
  }
  const std::string out = report({"diff"}, {tflite_source(before), tflite_source(after)}).out;
  CHECK(contains(out, "steady:0"));
  CHECK(contains(out, "… 10 more"));
}

TEST_CASE("breakdowns are compared apart from the run") {
  const auto diff =
      diff_json(sample("tflite/mlp_toy_delegate.pb"), sample("tflite/while_rnn_builtin.pb"));
  CHECK(*diff->change_us == doctest::Approx(145.05 - 403.55));
  CHECK(*diff->breakdowns.front().status == "added");
  CHECK(*diff->breakdowns[2].kind == "initialization");
  CHECK(*diff->breakdowns[2].change_us == 60 - 133);
  CHECK(*diff->breakdowns.back().kind == "delegate");
  CHECK(*diff->breakdowns.back().status == "removed");
}

TEST_CASE("nested events stay paired when the op around them gets another index") {
  const auto nested_in = [](const std::string& parent) {
    return text_source("ModelProfilingData",
                       "subgraph_profiles {" + tflite_op(parent, "WHILE", 9) +
                           "} subgraph_profiles { subgraph_index: 1 subgraph_name: '" + parent +
                           "' " + tflite_op("ADD:0", "ADD", 4) + "}");
  };
  const auto diff = diff_json(nested_in("WHILE:3"), nested_in("WHILE:4"));
  REQUIRE(diff->breakdowns.size() == 1);
  CHECK(*diff->breakdowns[0].status == "unchanged");
}

TEST_CASE("diff warns where the producers or the models differ, and only there") {
  const auto warnings = [](const char* before, const char* after) {
    return report({"diff", "--tick-hz", "25MHz"}, {sample(before), sample(after)}).err;
  };
  CHECK(contains(warnings("caffe2/lenet.per_op.pb", "tensorflow/tiny.op.pb"), "Caffe2 and tfprof"));
  CHECK(contains(warnings("device-logs/hello.csv.log", "benchmark_model/fast.table.txt"),
                 "device log and benchmark_model's table"));
  CHECK(contains(warnings("device-logs/hello.pw.log", "device-logs/keyword.pw.log"),
                 R"(names differ: "hello" and "keyword")"));
  CHECK(warnings("device-logs/hello.pwticks.log", "device-logs/hello.csv.log").empty());
  CHECK(report({"diff"},
               {sample("benchmark_model/fast.proto.pb"), sample("benchmark_model/fast.table.txt")})
            .err.empty());
}

TEST_CASE("a table of tags is compared by type with one of ops") {
  const Source ops = sample("device-logs/keyword.csv.log");
  const Source tags = sample("device-logs/keyword.tag.log");
  const auto diff = diff_json(ops, tags, {"--tick-hz", "25MHz"});
  CHECK(*diff->by == "type");
  CHECK(diff->rows.size() == 4);
  CHECK(count_with_status(*diff, "added") == 0);
  CHECK(contains(report({"diff", "--by", "op"}, {ops, tags}).err, "its rows are types"));
}

}  // namespace
}  // namespace profwire::test
