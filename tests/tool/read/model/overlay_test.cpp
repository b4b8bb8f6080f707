// Which nodes Model Explorer's overlay colours, with a model and without.
#include <string>

#include <doctest/doctest.h>

#include "tool/read/model/layer_samples.hpp"

namespace profwire::test::layers {
namespace {

using tool::contains;

// Such as "0=0.1 1=0.2 ", in the order of the nodes.
std::string overlay_of(const std::string& json, const std::string& subgraph) {
  std::string_view rest = json;
  if (!tool::take_through(rest, "\n  \"" + subgraph + "\": {")) return "(absent)";
  std::string values;
  for (const std::string& line : lines_of(std::string(rest.substr(0, rest.find("gradient"))))) {
    if (!contains(line, "value")) continue;
    const std::size_t quote = line.find('"') + 1;
    values.append(line, quote, line.find('"', quote) - quote).append("=");
    values.append(value_of(line, "value")).append(" ");
  }
  return values;
}

TEST_CASE("the overlay has the model's nodes, whatever events come before them") {
  const Files files = {{"log", log_of({{"mfcc", 900}, {fc, 100}, {"SOFTMAX", 200}})},
                       {"m", model_file({{dense("a", 1, 1), {"SOFTMAX"}}}, {0})}};
  const std::string json = out_with("export log --model m --to model-explorer", files);
  CHECK(overlay_of(json, "key0") == "0=0.1 1=0.2 ");
}

TEST_CASE("without the model, positions pass for nodes only if nothing speaks against it") {
  const auto overlay = [](const std::string& log) {
    const Outcome outcome = run_with("export log --to model-explorer", {{"log", log}});
    if (outcome.status == 0) return overlay_of(outcome.out, "main");
    return std::string(contains(outcome.err, "--model") && outcome.out.empty() ? "refused" : "?");
  };
  const std::string plain = log_of({{fc, 100}, {"SignalRfft", 200}});
  const std::string shifted = log_of({{"mfcc", 900}, {fc, 100}});
  CHECK(overlay(plain) == "0=0.1 1=0.2 ");
  CHECK(overlay(output_of("convert in --to text", plain)) == "0=0.1 1=0.2 ");
  CHECK(contains(run_with("export log --to model-explorer", {{"log", plain}}).err, "--model"));
  CHECK(overlay(shifted) == "refused");
  CHECK(overlay(output_of("convert in --to text", shifted)) == "refused");
  CHECK(overlay(log_of({{fc, 100}, {"ADD", 20}, {fc, 101}, {"ADD", 20}, {"MUL", 5}})) == "refused");
  ScriptedRecorder<> differing;
  differing.run_of("ADD", 5);
  differing.run_of("MUL", 5);
  CHECK(overlay(differing.frames()) == "refused");
}

TEST_CASE("a real model's own blocks do not pass for several calls of it" * NEEDS_SHARED_DIR) {
  for (const auto& entry : read_table(shared_path("models/public/MANIFEST.tsv"))) {
    const Files files = files_of(shared_path("models/public/" + entry[0]), "recorder");
    const std::string with_model = out_with("export log --model m --to model-explorer", files);
    CHECK(overlay_of(out_with("export log --to model-explorer", files), "main") ==
          overlay_of(with_model, "main"));
  }
}

TEST_CASE("the overlay names subgraphs as Model Explorer does") {
  const std::string same =
      out_with("export log --to model-explorer",
               {{"log", read_bytes(data_path("inputs/same-subgraph-names.txt"))}});
  CHECK(overlay_of(same, "body") == "0=1 ");
  CHECK(overlay_of(same, "body (2)") == "0=2 ");

  ScriptedRecorder<> recorder;
  {
    const ScopedEvent branch(recorder, "IF");
    recorder.op("MUL", 4000);
  }
  const Files files = {{"log", recorder.frames()},
                       {"m", model_file({{{"IF", {1, 2}}}, {{"ADD"}}, {{"MUL"}}})}};
  const std::string json = out_with("export log --model m --to model-explorer", files);
  CHECK(overlay_of(json, "main") == "0=4 ");
  CHECK(overlay_of(json, "subgraph_2") == "0=4 ");
}

}  // namespace
}  // namespace profwire::test::layers
