// Reading .tflite files. Each M.ops.tsv was made from M.tflite with TFLite's own schema.
#include "tool/read/model/model.hpp"

#include <regex>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/model/write_model.hpp"

namespace profwire::test {
namespace {

using tool::Model;
using Fields = std::vector<FlatWriter::Field>;

std::string error_in(const std::string& file) {
  Model model;
  return tool::read_model(file, model);
}

// "1x8;scalar;-", with "-" for a tensor that is left out.
std::string shapes_of(const tool::Shapes& shapes) {
  std::string text;
  for (const tool::Shape* const sizes : shapes) {
    if (sizes == nullptr) {
      text += text.empty() ? "-" : ";-";
      continue;
    }
    std::string shape;
    for (const std::int32_t size : *sizes) {
      shape += (shape.empty() ? "" : "x") + std::to_string(size);
    }
    text += (text.empty() ? "" : ";") + (shape.empty() ? "scalar" : shape);
  }
  return text;
}

void check_against_its_ops(const std::string& stem) {
  const std::string file = read_bytes(stem + ".tflite");
  Model model;
  REQUIRE(tool::read_model(file, model) == "");
  const auto rows = read_table(stem + ".ops.tsv");
  std::size_t op_count = 0;
  for (const Model::Subgraph& subgraph : model.subgraphs) op_count += subgraph.ops.size();
  CHECK(op_count == rows.size());
  for (std::vector<std::string> row : rows) {
    row.resize(10);
    INFO(stem, ", subgraph ", row[0], ", op ", row[1]);
    const Model::Subgraph& subgraph = model.subgraphs.at(std::stoul(row[0]));
    const Model::Op& op = subgraph.ops.at(std::stoul(row[1]));
    CHECK(op.type == row[2]);
    CHECK(op.layer.name == row[3]);
    CHECK(shapes_of(op.layer.inputs) == row[4]);
    CHECK(shapes_of(op.layer.outputs) == row[5]);
    CHECK(op.layer.constant_bytes == std::stod(row[7]));
    CHECK(op.layer.macs == (row[8] == "0" ? std::nullopt : std::optional(std::stod(row[8]))));
    std::string callees;
    for (const std::size_t callee : op.callees) {
      callees += (callees.empty() ? "" : ",") + std::to_string(callee);
    }
    CHECK(callees == std::regex_replace(row[9], std::regex("[a-z]+="), ""));
  }
}

// A model of one subgraph, whose ops all have the one code.
std::string file_of(FlatWriter& out, FlatWriter::Object code, const Fields& tensors,
                    const Fields& ops, const Fields& buffers = {}) {
  const auto subgraph = out.table({{0, out.list(tensors)}, {3, out.list(ops)}});
  return out.file(
      out.table({{1, out.list({code})}, {2, out.list({subgraph})}, {4, out.list(buffers)}}));
}

TEST_CASE("the sample models have the ops that TFLite's schema reads in them") {
  for (const auto& row : read_table(data_path("models/MANIFEST.tsv"))) {
    check_against_its_ops(data_path("models/" + row[0]));
  }
}

TEST_CASE("so have the public models" * NEEDS_SHARED_DIR) {
  for (const auto& row : read_table(shared_path("models/public/MANIFEST.tsv"))) {
    check_against_its_ops(shared_path("models/public/" + row[0]));
  }
  check_against_its_ops(shared_path("models/public/person_detect_vela"));
}

TEST_CASE("an op's code is in the old byte, in the new int, or in both") {
  const auto type_of = [](std::uint64_t byte, std::uint64_t code) {
    FlatWriter out;
    const std::string file = file_of(out,
                                     out.table({{0, {byte, 1}}, {1, out.text("Mine")}, {3, code}}),
                                     {},
                                     {out.table({})});
    Model model;
    REQUIRE(tool::read_model(file, model) == "");
    return std::string(model.subgraphs[0].ops.at(0).type);
  };
  CHECK(type_of(3, 0) == "CONV_2D");
  CHECK(type_of(0, 3) == "CONV_2D");
  CHECK(type_of(127, 150) == "GELU");
  CHECK(type_of(127, 208) == "STABLEHLO_CBRT");
  CHECK(type_of(32, 0) == "Mine");
  CHECK(type_of(127, 5000) == "");
}

TEST_CASE("each kind of op that calls names its subgraphs in its own way") {
  const auto callees = [](std::uint64_t code,
                          std::size_t options,
                          std::size_t field,
                          bool is_list) {
    FlatWriter out;
    const auto named = is_list ? FlatWriter::Field(out.list({2, 1})) : FlatWriter::Field(2);
    const auto op = out.table({{options, out.table({{field, named}})}});
    const auto graphs = out.list({out.table({{3, out.list({op})}}), out.table({}), out.table({})});
    const std::string file =
        out.file(out.table({{1, out.list({out.table({{3, code}})})}, {2, graphs}}));
    Model model;
    REQUIRE(tool::read_model(file, model) == "");
    return model.subgraphs[0].ops.at(0).callees;
  };
  using Indices = std::vector<std::size_t>;
  CHECK(callees(31, 4, 0, false) == Indices{2});       // CALL
  CHECK(callees(129, 4, 0, false) == Indices{2});      // CALL_ONCE
  CHECK(callees(173, 12, 4, true) == Indices{2, 1});   // STABLEHLO_CUSTOM_CALL
  CHECK(callees(174, 12, 1, false) == Indices{2});     // STABLEHLO_REDUCE
  CHECK(callees(190, 12, 6, false) == Indices{2});     // STABLEHLO_SCATTER
  CHECK(callees(198, 12, 5, false) == Indices{2});     // STABLEHLO_REDUCE_WINDOW
  CHECK(callees(199, 12, 2, false) == Indices{2});     // STABLEHLO_SORT
  CHECK(callees(200, 12, 1, false) == Indices{0, 2});  // STABLEHLO_WHILE
  CHECK(callees(206, 12, 1, false) == Indices{2});     // STABLEHLO_COMPOSITE
  CHECK(callees(209, 12, 0, true) == Indices{2, 1});   // STABLEHLO_CASE
  CHECK(callees(3, 4, 0, false).empty());              // CONV_2D
}

TEST_CASE("a signature has a key and a subgraph") {
  const std::string file = model_file({{{"ADD"}}, {{"MUL"}}}, {1, 0});
  Model model;
  REQUIRE(tool::read_model(file, model) == "");
  REQUIRE(model.signatures.size() == 2);
  CHECK(model.signatures[0].key == "key1");
  CHECK(model.signatures[0].subgraph == 1);
  CHECK(model.signatures[1].subgraph == 0);
}

TEST_CASE("a buffer may lie after the flatbuffer, but not past the file's end") {
  const auto with = [](std::uint64_t offset, std::uint64_t size) {
    FlatWriter out;
    std::string file = file_of(out,
                               out.table({}),
                               {out.table({{2, 1}})},
                               {},
                               {out.table({}), out.table({{1, {offset, 8}}, {2, {size, 8}}})});
    file.resize(1000);
    return file;
  };
  const std::string file = with(400, 600);
  Model model;
  REQUIRE(tool::read_model(file, model) == "");
  CHECK(model.subgraphs[0].tensors.at(0).constant_bytes == 600);
  CHECK(tool::contains(error_in(with(400, 601)), "cut off"));
  CHECK(tool::contains(error_in(with(400, UINT64_MAX)), "cut off"));
}

TEST_CASE("a file that is no model, or is cut off, is refused as such") {
  for (const char* other : {"models/loop.ops.tsv", "tflite/tiny_builtin.pb"}) {
    CHECK(tool::contains(error_in(read_bytes(data_path(other))), "not a .tflite model"));
  }
  CHECK(tool::contains(error_in(""), "not a .tflite model"));
  const std::string file = read_bytes(data_path("models/loop.tflite"));
  // The last bytes are padding.
  for (std::size_t size = 8; size + 4 < file.size(); ++size) {
    INFO(size);
    REQUIRE(tool::contains(error_in(file.substr(0, size)), "cut off"));
  }
}

TEST_CASE("an index that leads nowhere is refused") {
  const auto error_with = [](std::size_t field, std::uint64_t index, std::uint64_t buffer = 0) {
    FlatWriter out;
    const auto value = field == 0 ? FlatWriter::Field(index) : FlatWriter::Field(out.list({index}));
    return error_in(
        file_of(out, out.table({}), {out.table({{2, buffer}})}, {out.table({{field, value}})}));
  };
  CHECK(error_with(1, 0xFFFFFFFF) == "");
  CHECK(tool::contains(error_with(0, 1), "op code 1"));
  CHECK(tool::contains(error_with(1, 1), "tensor 1"));
  CHECK(tool::contains(error_with(2, 0xFFFFFFFE), "tensor -2"));
  CHECK(tool::contains(error_with(0, 0, 1), "buffer 1"));
  CHECK(tool::contains(error_in(model_file({{{"IF", {0, 1}}}})), "subgraph 1"));
  CHECK(tool::contains(error_in(model_file({{{"ADD"}}}, {1})), "subgraph 1"));
  CHECK(tool::contains(error_in(model_file({})), "no subgraphs"));
}

TEST_CASE("objects may be shared, until a small file describes a huge model") {
  const auto error_with = [](std::size_t count, std::size_t name_size, std::size_t rank) {
    FlatWriter out;
    const auto tensor =
        out.table({{0, out.list(Fields(rank, 1))}, {3, out.text(std::string(name_size, 'n'))}});
    return error_in(file_of(out, out.table({}), Fields(count, tensor), {}));
  };
  CHECK(error_with(10, 100, 4) == "");
  CHECK(tool::contains(error_with(100, 10000, 4), "far more than its size"));
  CHECK(tool::contains(error_with(100, 1, 3000), "far more than its size"));

  FlatWriter out;
  const auto subgraph = out.table({{3, out.list(Fields(1000, out.table({})))}});
  const auto root =
      out.table({{1, out.list({out.table({})})}, {2, out.list(Fields(1000, subgraph))}});
  CHECK(tool::contains(error_in(out.file(root)), "far more than its size"));
}

}  // namespace
}  // namespace profwire::test
