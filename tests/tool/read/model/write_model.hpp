// Writes small .tflite files. The codes and the positions of fields are those of TFLite's
// schema.fbs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace profwire::test {

// Builds a flatbuffer from its end, so an object is written before what points to it. Nothing is
// aligned.
class FlatWriter {
 public:
  struct Object {
    std::size_t from_end = 0;
  };

  // A field of a table: a number of `size` bytes, or an offset if `size` is 0.
  struct Field {
    Field(Object object) : value(object.from_end) {}
    Field(std::uint64_t number, std::size_t bytes = 4) : value(number), size(bytes) {}
    std::uint64_t value;
    std::size_t size = 0;
  };

  Object text(const std::string& text) {
    bytes_.insert(0, text + '\0');
    return put(text.size());
  }

  Object list(const std::vector<Field>& elements) {
    for (auto element = elements.rbegin(); element != elements.rend(); ++element) put(*element);
    return put(elements.size());
  }

  Object table(const std::map<std::size_t, Field>& fields) {
    const std::size_t end = bytes_.size();
    std::vector<std::size_t> places(fields.empty() ? 0 : fields.rbegin()->first + 1);
    for (const auto& [position, field] : fields) places[position] = put(field).from_end;
    const std::size_t vtable_size = 4 + 2 * places.size();
    const Object table = put(vtable_size);
    for (auto place = places.rbegin(); place != places.rend(); ++place) {
      put({*place == 0 ? 0 : table.from_end - *place, 2});
    }
    put({table.from_end - end, 2});
    put({vtable_size, 2});
    return table;
  }

  std::string file(Object root) {
    bytes_.insert(0, "TFL3");
    put(root);
    return bytes_;
  }

 private:
  Object put(const Field& field) {
    const std::uint64_t value = field.size == 0 ? bytes_.size() + 4 - field.value : field.value;
    for (std::size_t i = field.size == 0 ? 4 : field.size; i-- != 0;) {
      bytes_.insert(bytes_.begin(), static_cast<char>(value >> (8 * i)));
    }
    return {bytes_.size()};
  }

  std::string bytes_;
};

struct WrittenOp {
  std::string type;  // a name that is not in the list below is a custom op's
  std::vector<std::uint32_t> callees = {};
  std::string layer = {};
  // Those of its inputs, and then that of its output.
  std::vector<std::vector<std::uint32_t>> shapes = {};
};

// A model whose ops share no tensors, and have no constants.
inline std::string model_file(const std::vector<std::vector<WrittenOp>>& subgraphs,
                              const std::vector<std::uint32_t>& signatures = {}) {
  const std::map<std::string, std::uint32_t> builtins = {{"ADD", 0},
                                                         {"CONV_2D", 3},
                                                         {"FULLY_CONNECTED", 9},
                                                         {"MAX_POOL_2D", 17},
                                                         {"MUL", 18},
                                                         {"SOFTMAX", 25},
                                                         {"LESS", 58},
                                                         {"IF", 118},
                                                         {"WHILE", 119},
                                                         {"OF_THE_FUTURE", 5000}};
  constexpr std::uint32_t custom = 32;
  FlatWriter out;
  std::vector<FlatWriter::Field> codes;
  std::vector<FlatWriter::Field> graphs;
  for (const std::vector<WrittenOp>& subgraph : subgraphs) {
    std::vector<FlatWriter::Field> ops;
    std::vector<FlatWriter::Field> tensors;
    for (const WrittenOp& op : subgraph) {
      std::map<std::size_t, FlatWriter::Field> options;
      for (const std::uint32_t callee : op.callees) options.emplace(options.size(), callee);
      std::vector<FlatWriter::Field> inputs;
      std::vector<FlatWriter::Field> outputs;
      for (const auto& shape : op.shapes) {
        (&shape == &op.shapes.back() ? outputs : inputs).emplace_back(tensors.size());
        tensors.emplace_back(
            out.table({{0, out.list({shape.begin(), shape.end()})}, {3, out.text(op.layer)}}));
      }
      ops.emplace_back(out.table({{0, codes.size()},
                                  {1, out.list(inputs)},
                                  {2, out.list(outputs)},
                                  {4, out.table(options)}}));
      const auto builtin = builtins.find(op.type);
      codes.emplace_back(out.table(
          {{1, out.text(op.type)}, {3, builtin == builtins.end() ? custom : builtin->second}}));
    }
    graphs.emplace_back(out.table({{0, out.list(tensors)}, {3, out.list(ops)}}));
  }
  std::vector<FlatWriter::Field> keys;
  keys.reserve(signatures.size());
  for (const std::uint32_t index : signatures) {
    keys.emplace_back(out.table({{2, out.text("key" + std::to_string(index))}, {4, index}}));
  }
  return out.file(out.table({{1, out.list(codes)}, {2, out.list(graphs)}, {7, out.list(keys)}}));
}

}  // namespace profwire::test
