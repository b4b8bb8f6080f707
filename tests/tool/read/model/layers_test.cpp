// What reports and exports say of layers. Each M.ops.tsv was made with TFLite's own schema.
#include <algorithm>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "tool/read/model/layer_samples.hpp"
#include "tool/read/model/model.hpp"
#include "tool/write/table.hpp"

namespace profwire::test {
namespace layers {
namespace {

using doctest::Approx;
using tool::contains;

// "1x8;scalar;-" is [[1, 8], [], null].
std::string json_of_shapes(std::string_view shapes) {
  std::string json;
  while (!shapes.empty()) {
    const std::string shape(tool::take_until(shapes, ';'));
    json += json.empty() ? "" : ", ";
    json += shape == "-" ? "null" : replaced(replaced('[' + shape + ']', "scalar", ""), "x", ", ");
  }
  return '[' + json + ']';
}

// Returns the MACs of a run.
double check_rows(const std::string& json, const std::string& stem, bool merges_called_ops) {
  double total = 0;
  for (const auto& op : read_table(stem + ".ops.tsv")) {
    INFO("subgraph ", op[0], ", op ", op[1]);
    const std::size_t breakdowns = json.find("\"breakdowns\"");
    const std::string part = op[0] == "0" ? json.substr(0, breakdowns) : json.substr(breakdowns);
    std::vector<std::string> rows =
        rows_with(part, "layer", op[3].empty() ? "null" : '"' + op[3] + '"');
    const auto is_another = [&](const std::string& row) {
      const bool has_its_node = op[0] == "0" || !merges_called_ops;
      return value_of(row, "type") != '"' + op[2] + '"' ||
             value_of(row, "input_shapes") != json_of_shapes(op[4]) ||
             (has_its_node && value_of(row, "name") != '"' + op[2] + ':' + op[1] + '"');
    };
    rows.erase(std::remove_if(rows.begin(), rows.end(), is_another), rows.end());
    if (rows.empty() && op[0] != "0" && op[8] == "0" && merges_called_ops) continue;
    REQUIRE(!rows.empty());
    const std::string& row = rows.front();
    CHECK(value_of(row, "output_shapes") == json_of_shapes(op[5]));
    CHECK(value_of(row, "constant_bytes") == op[7]);
    CHECK(value_of(row, "macs") == (op[8] == "0" ? "null" : op[8]));
    const double macs = std::stod(op[8]) * number_of(row, "calls");
    total += macs;
    if (macs == 0) continue;
    CHECK(number_of(row, "ticks_per_mac") == Approx(number_of(row, "time_ticks") / macs));
  }
  return total;
}

void check_folder(const std::string& folder) {
  for (const auto& entry : read_table(folder + "MANIFEST.tsv")) {
    const std::string stem = folder + entry[0];
    for (const std::string form : {"recorder", "LogCsv", "Log"}) {
      INFO(stem, ", ", form);
      Files files = files_of(stem, form);
      const std::string top = "top log --model m --ticks --format json";
      const std::string json = out_with(top, files);
      const double total = check_rows(json, stem, form == "recorder");
      CHECK(number_of(json, "total_macs") == Approx(total));
      const std::string by_type = out_with(top + " --by type", files);
      CHECK(number_of(by_type, "total_macs") == Approx(total));
      files["log"] = out_with("convert log --model m --tick-hz 25MHz --to binary", files);
      CHECK(check_rows(out_with(top, files), stem, form == "recorder") == Approx(total));
    }
  }
}

TEST_CASE("every row of the sample models' logs has its layer, also once it is converted") {
  check_folder(data_path("models/"));
}

TEST_CASE("and so has every row of the public models' logs" * NEEDS_SHARED_DIR) {
  check_folder(shared_path("models/public/"));
}

TEST_CASE("a sum by type has the MACs and the rate of its ops, in any form") {
  for (const char* form : {"recorder", "LogCsv", "LogTicksPerTagCsv"}) {
    const std::string json = out_with("top log --model m --by type --ticks --format json",
                                      files_of(data_path("models/equal_layers"), form));
    const std::string row = row_named(json, "FULLY_CONNECTED");
    CHECK(value_of(row, "macs") == "4096");
    CHECK(value_of(row, "constant_bytes") == "4608");
    CHECK(number_of(row, "ticks_per_mac") == Approx(number_of(row, "time_ticks") / 4096));
    CHECK(value_of(row_named(json, "TANH"), "macs") == "null");
  }
}

TEST_CASE("without a model, no output has the keys of layers") {
  const Files files = files_of(data_path("models/mixed"), "recorder");
  for (const char* line :
       {"top log --format json", "top log --format csv", "diff log log --format json"}) {
    CHECK(!contains(out_with(line, files), "mac"));
  }
}

TEST_CASE("the MACs of the types that no sample has follow their kernels' loops") {
  const auto macs = [](const char* type, const std::vector<tool::Shape>& all) {
    tool::Shapes inputs;
    for (const tool::Shape& shape : all) inputs.push_back(&shape);
    const tool::Shapes outputs{inputs.back()};
    inputs.pop_back();
    return tool::count_macs(type, inputs, outputs);
  };
  // In two groups, each output sees half the channels.
  CHECK(macs("CONV_2D", {{1, 5, 5, 8}, {6, 3, 3, 4}, {1, 3, 3, 6}}) == 54 * 3 * 3 * 4);
  CHECK(macs("CONV_3D", {{1, 4, 4, 4, 3}, {2, 2, 2, 3, 5}, {1, 3, 3, 3, 5}}) == 135 * 8 * 3);
  CHECK(macs("CONV_3D_TRANSPOSE", {{5}, {2, 2, 2, 5, 3}, {1, 4, 4, 4, 3}, {1, 5, 5, 5, 5}}) ==
        192 * 8 * 5);
  CHECK(macs("BATCH_MATMUL", {{2, 7, 3}, {7, 5}, {2, 3, 5}}) == 30 * 7);
  CHECK(macs("SVDF", {{2, 96}, {64, 96}, {64, 8}, {64}, {2, 512}, {2, 64}}) ==
        2 * (64 * 96 + 64 * 8));
  CHECK(macs("LSTM", {{2, 3}, {2, 4}, {16, 7}, {16}, {2, 4}, {2, 4}}) == 2 * 16 * 7);
  CHECK(!macs("FULLY_CONNECTED", {{}, {4, 8}, {}}));
  CHECK(!macs("CONV_2D", {{1, 5, 5, 8}, {6, 3, 3, 8}, {-1, -1, 3, 6}}));
  CHECK(!macs("CONV_2D", {{1}}));
}

TEST_CASE("filters, scopes and stacks see the layer's name") {
  const Files files = files_of(data_path("models/mixed"), "recorder");
  const std::string kept = out_with("top log --model m --filter *depthwise* --format json", files);
  CHECK(value_of(kept, "row_count") == "1");
  CHECK(value_of(row_named(kept, "DEPTHWISE_CONV_2D:1"), "macs") == "3888");
  CHECK(value_of(out_with("top log --model m --filter upsample/BiasAdd --format json", files),
                 "row_count") == "1");
  const std::string scopes = out_with("top log --model m --by scope --format json", files);
  CHECK(value_of(row_named(scopes, "upsample"), "macs") == "19440");
  const std::string to = "export log --model m --to ";
  CHECK(contains(out_with(to + "folded", files), "token_dense;MatMul;FULLY_CONNECTED:5 "));
  CHECK(contains(out_with(to + "svg", files), "token_dense/MatMul;token_dense/BiasAdd"));
  CHECK(contains(out_with(to + "pprof", files), "token_dense/MatMul;token_dense/BiasAdd"));
}

TEST_CASE("at 80 columns a long name shows the part that tells its layer") {
  const std::string name = repeat("backbone/", 9) + "block_7/Relu;" + repeat("fused/Conv2D;", 9);
  const Files files = {{"log", log_of({{fc, 30}})}, {"m", model_file({{dense(name, 3, 5)}})}};
  const std::vector<std::string> lines = lines_of(out_with("top log --model m", files, 80));
  for (const std::string& line : lines) CHECK(tool::display_width(line) <= 80);
  for (const char* part : {" 15 ", " 2,000 ", " FULLY_CONNECTED:0 ", "/block_7/Relu"}) {
    CHECK(contains(lines.back(), part));
  }
}

TEST_CASE("a layer's name stays text") {
  const Files files = {{"log", log_of({{fc, 30}})},
                       {"m", model_file({{dense("=<b>\"\x1b[2J\n\xff", 3, 5)}})}};
  for (const char* line : {"top log",
                           "top log --format csv",
                           "top log --format json",
                           "top log --by scope",
                           "diff log log --format csv",
                           "export log --to svg",
                           "export log --to folded"}) {
    const std::string out = out_with(std::string(line) + " --model m", files);
    CHECK(out.find_first_of("\x1b\xff") == std::string::npos);
  }
  CHECK(contains(out_with("top log --model m --format csv", files),
                 R"(,"'=<b>""\x1b[2J\n\xff","[[1, 3], [5, 3]]","[[1, 5]]",15,0,2)"));
  CHECK(!contains(out_with("export log --model m --to svg", files), "<b>"));
}

std::string tflite_row(const std::string& type, const std::string& name) {
  return "per_op_profiles { node_type: '" + type + "' name: '" + name +
         "' times_called: 1 inference_microseconds { count: 2 sum: 60 } }";
}

std::string tflite_text(const std::string& rows) {
  return "runtime_profile { subgraph_profiles { " + rows + " } }";
}

TEST_CASE("benchmark_model's rows have layers, and the total has what a delegate ran") {
  const Files files = {{"log",
                        tflite_text(tflite_row(fc, "[head]:1") +
                                    tflite_row("DelegateOpInvoke", "Delegate/FULLY_CONNECTED:0"))},
                       {"m", model_file({{dense("body", 10, 10), dense("head", 10, 3)}})}};
  const std::string json = out_with("top log --model m --format json", files);
  CHECK(value_of(row_named(json, "[head]:1"), "us_per_mac") == "1");
  CHECK(value_of(row_named(json, "Delegate/FULLY_CONNECTED:0"), "layer") == "null");
  CHECK(value_of(json, "total_macs") == "130");
  const std::string by_type = out_with("top log --model m --by type --format json", files);
  CHECK(value_of(row_named(by_type, fc), "macs") == "null");
  CHECK(run_with("top log --model m --filter body --budget 1s", files).status == 1);
}

TEST_CASE("of two models with the same ops, only a name says which ran") {
  Files files = {{"small.tflite", model_file({{dense("s", 2, 2)}})},
                 {"large.tflite", model_file({{dense("l", 9, 9)}})}};
  const auto top = [&](const std::string& log) {
    files["log"] = log;
    return run_with("top log --model small.tflite --model large.tflite --format json", files);
  };
  CHECK(value_of(top(log_of({{fc, 5}}, "large")).out, "total_macs") == "81");
  CHECK(value_of(top(tflite_text(tflite_row(fc, "[l]:0"))).out, "total_macs") == "81");
  for (const std::string& log : {log_of({{fc, 5}}), tflite_text(tflite_row(fc, "[Builtin]:0"))}) {
    const Outcome outcome = top(log);
    CHECK(value_of(outcome.out, "total_macs") == "null");
    CHECK(value_of(outcome.out, "layer") == "null");
    CHECK(contains(outcome.err, "several models"));
  }
  CHECK(value_of(out_with("top log --model small.tflite --model small.tflite --format json", files),
                 "total_macs") == "4");
  files["log"] = tflite_text(tflite_row(fc, "[l]:0"));
  const Outcome other = run_with("top log --model small.tflite --format json", files);
  CHECK(contains(other.err, "has another name"));
  CHECK(value_of(other.out, "macs") == "null");
}

TEST_CASE("called ops of one type are one row, with their MACs and no layer") {
  const WrittenOp less{"LESS"};
  ScriptedRecorder<> recorder;
  recorder.begin_run();
  {
    const ScopedEvent loop(recorder, "WHILE");
    for (int turn = 0; turn != 3; ++turn) {
      for (const char* tag : {fc, "LESS"}) recorder.op(tag, 7);
      for (const char* tag : {fc, fc}) {
        if (turn != 2) recorder.op(tag, 7);
      }
    }
  }
  const Files files = {{"log", recorder.frames()},
                       {"m",
                        model_file({{{"WHILE", {1, 2}}},
                                    {dense("a", 1, 1), less},
                                    {dense("b", 1, 10), dense("c", 10, 10)}})}};
  const std::string json = out_with("top log --model m --format json", files);
  CHECK(value_of(row_named(json, "FULLY_CONNECTED:0"), "layer") == "null");
  CHECK(number_of(json, "total_macs") == Approx(3 * 1 + 2 * 110));
}

std::string wrapped_log_of(const std::vector<const char*>& tags) {
  ScriptedRecorder<> recorder;
  {
    const ScopedEvent around(recorder, "infer");
    for (const char* tag : tags) recorder.op(tag, 10);
  }
  return recorder.frames();
}

TEST_CASE("ops inside an event have layers only if whole runs of the models give their calls") {
  Files files = {
      {"m", model_file({{dense("a", 2, 2), dense("b", 2, 3), {"SOFTMAX", {}, "out", {{3}}}}})}};
  const auto top = [&](const std::vector<const char*>& tags) {
    files["log"] = wrapped_log_of(tags);
    return out_with("top log --model m --format json", files);
  };
  const std::string twice = top({fc, fc, "SOFTMAX", fc, fc, "SOFTMAX"});
  CHECK(value_of(twice, "total_macs") == "20");
  CHECK(value_of(row_named(twice, "SOFTMAX:1"), "layer") == "\"out\"");
  for (const std::string& json :
       {top({fc, fc, fc, "SOFTMAX"}), top({fc, fc, "SOFTMAX", "SOFTMAX"})}) {
    CHECK(value_of(json, "total_macs") == "null");
    CHECK(value_of(row_named(json, "SOFTMAX:1"), "layer") == "null");
  }
}

TEST_CASE("a recorder that filled up inside a loop or an event gives no total of MACs") {
  const std::string loop =
      model_file({{{"WHILE", {1, 2}}}, {{"LESS", {}, "test", {{1}}}}, {dense("a", 1, 1)}});
  const std::string plain = model_file({{{"LESS"}, dense("a", 1, 1)}});
  for (const auto& [outer, model] : {std::pair("WHILE", loop), {"infer", plain}}) {
    ScriptedRecorder<2> recorder;
    {
      const ScopedEvent around(recorder, outer);
      for (const char* tag : {"LESS", fc}) recorder.op(tag, 5);
    }
    const std::string json =
        out_with("top log --model m --format json", {{"log", recorder.frames()}, {"m", model}});
    CHECK(value_of(json, "dropped_events") == "1");
    CHECK(value_of(json, "total_macs") == "null");
  }
}

TEST_CASE("a filter is refused if it matches a layer that has no row of its own") {
  const Files files = {{"log", wrapped_log_of({fc, fc, "SOFTMAX"})},
                       {"m",
                        model_file({{dense("net/a", 2, 2),
                                     dense("net/b", 2, 3),
                                     {"SOFTMAX", {}, "net/out", {{3}}}}})}};
  for (const char* line : {"top log --budget 15us", "diff log log --fail-above 5"}) {
    const Outcome outcome = run_with(std::string(line) + " --model m --filter net/*", files);
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.err, "a row with no layer"));
    CHECK(run_with(std::string(line) + " --model m --filter net/out", files).status == 0);
  }
}

TEST_CASE("a mean of several files keeps the layers") {
  const std::string json = out_with("top log log --model m --format json",
                                    files_of(data_path("models/mixed"), "recorder"));
  CHECK(value_of(row_named(json, "TRANSPOSE_CONV:2"), "macs") == "19440");
  CHECK(value_of(json, "total_macs") == std::to_string(10368 + 3888 + 19440 + 560 + 1792));
}

}  // namespace
}  // namespace layers
}  // namespace profwire::test
