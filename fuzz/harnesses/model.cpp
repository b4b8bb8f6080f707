// Fuzzes the reader of .tflite models, and what holds a profile against one.
#include "tool/read/model/model.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/files.hpp"
#include "support/harness.hpp"
#include "tool/read/load.hpp"

namespace profwire::fuzz {
namespace {

// Returns the bytes that the subgraph takes. Its names are copied, so that ASan checks them.
std::size_t check_subgraph(const tool::Model::Subgraph& subgraph, std::size_t subgraph_count,
                           std::size_t file_size) {
  std::size_t bytes = sizeof subgraph + std::string(subgraph.name).size();
  for (const tool::Model::Tensor& tensor : subgraph.tensors) {
    FUZZ_ASSERT(tensor.constant_bytes <= file_size);
    bytes += sizeof tensor + std::string(tensor.name).size() + 4 * tensor.shape.size();
  }
  for (const tool::Model::Op& op : subgraph.ops) {
    for (const tool::Shapes* const shapes : {&op.layer.inputs, &op.layer.outputs}) {
      for (const tool::Shape* const shape : *shapes) {
        bytes += sizeof(void*) + (shape != nullptr ? tool::Shape(*shape).size() : 0);
      }
    }
    FUZZ_ASSERT(tool::is_usable(op.layer.macs.value_or(0)));
    bytes += std::string(op.layer.name).size();
    for (const std::size_t callee : op.callees) FUZZ_ASSERT(callee < subgraph_count);
    FUZZ_ASSERT(op.callees.size() <= tool::max_callees(op.type));
    bytes += sizeof op + std::string(op.type).size();
  }
  return bytes;
}

// A real log fits the model, or is refused.
void check_against_a_log(tool::Model model, unsigned knobs) {
  static const std::string logs[] = {
      test::read_bytes(test::data_path("models/loop.Log.log")),
      test::read_bytes(test::data_path("models/branch.LogCsv.log")),
      test::read_bytes(test::data_path("models/loop.recorder.log")),
      test::read_bytes(test::data_path("benchmark_model/signature_sub.csv.csv")),
  };
  const tool::InputOptions options;
  tool::Input input;
  input.models->push_back(std::move(model));
  tool::LoadContext context{options, input, logs[knobs % std::size(logs)], {}};
  const tool::LoadResult result = tool::load_log(context);
  FUZZ_ASSERT(result.recognised && result.ok() == (input.logged.size() == 1));
}

void check_model(const Case& input) {
  const std::vector<std::uint8_t> file(input.payload.begin(), input.payload.end());
  tool::Model model;
  if (!tool::read_model(file, model).empty()) return;
  FUZZ_ASSERT(!model.subgraphs.empty());
  std::size_t bytes = 0;
  for (const tool::Model::Subgraph& subgraph : model.subgraphs) {
    bytes += check_subgraph(subgraph, model.subgraphs.size(), file.size());
  }
  for (const tool::Model::Signature& signature : model.signatures) {
    FUZZ_ASSERT(signature.subgraph < model.subgraphs.size());
    bytes += std::string(signature.key).size();
  }
  FUZZ_ASSERT(bytes <= 32 * file.size());
  check_against_a_log(std::move(model), input.knobs);
}

std::vector<std::string> model_seeds() {
  std::vector<std::string> inputs;
  for (const auto& row : test::read_table(test::data_path("models/MANIFEST.tsv"))) {
    add_seed(inputs, 0, test::read_bytes(test::data_path("models/" + row[0] + ".tflite")));
  }
  return inputs;
}

}  // namespace

const Harness model_harness = {"model", check_model, model_seeds, not_a_message};

}  // namespace profwire::fuzz
