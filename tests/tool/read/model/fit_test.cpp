// Which profiles fit which models, and which subgraphs are signatures, with a model and without.
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/model/write_model.hpp"

namespace profwire::test {
namespace {

using Strings = std::vector<std::string>;
using tool::contains;

Outcome top_with(const std::string& profile, const Strings& models, const std::string& flags = "") {
  MemoryHost host;
  host.files["in"] = profile;
  std::string line = "top in " + flags;
  for (const std::string& model : models) {
    const std::string name = "m" + std::to_string(host.files.size());
    host.files[name] = model;
    line += " --model " + name;
  }
  return run_on(host, line);
}

// "fits", or what the tool said.
std::string verdict(const std::string& profile, const Strings& models) {
  const Outcome outcome = top_with(profile, models);
  return outcome.status == 0 && !contains(outcome.err, "warning") ? "fits" : outcome.err;
}

bool is_misfit(const std::string& profile, const Strings& models, const std::string& part = "") {
  const Outcome outcome = top_with(profile, models);
  return outcome.status == 1 && contains(outcome.err, " fit") && contains(outcome.err, part);
}

// A row of TFLite's message, in ten runs.
std::string row(const std::string& type, const std::string& name, int time = 10, int calls = 10) {
  return "per_op_profiles { node_type: '" + type + "' name: '" + name +
         "' times_called: 1 inference_microseconds { count: " + std::to_string(calls) +
         " sum: " + std::to_string(10 * time) + " } }";
}

// Each element holds the rows of the subgraph with that index.
std::string message_of(const Strings& subgraphs) {
  std::string text = "runtime_profile {";
  for (std::size_t i = 0; i != subgraphs.size(); ++i) {
    text += "subgraph_profiles { subgraph_index: " + std::to_string(i) + " " + subgraphs[i] + "}";
  }
  return text + "}";
}

// For each subgraph but the run, "+" if it is in the total and "-" if not; or what the tool said.
std::string roles_in(const Strings& subgraphs, const Strings& models = {}) {
  const Outcome outcome = top_with(message_of(subgraphs), models, "--format json");
  std::string roles;
  for (std::string_view rest = outcome.out; tool::take_through(rest, "\"in_total\": ");) {
    roles += rest.front() == 't' ? '+' : '-';
  }
  return outcome.status == 0 ? roles : outcome.err;
}

// Each element is the tags of a run. "(" after a tag opens it, and ")" closes it.
template <std::size_t Capacity = 32>
std::string dump_of(const std::vector<std::vector<const char*>>& runs) {
  ScriptedRecorder<Capacity> recorder;
  for (const std::vector<const char*>& tags : runs) {
    recorder.begin_run();
    std::vector<std::uint32_t> open;
    for (std::size_t i = 0; i != tags.size(); ++i) {
      if (*tags[i] == ')') {
        recorder.end(open.back());
        open.pop_back();
      } else if (i + 1 != tags.size() && *tags[i + 1] == '(') {
        open.push_back(recorder.begin(tags[i++]));
      } else {
        recorder.op(tags[i], 10);
      }
    }
  }
  return recorder.frames();
}

Strings stems_in(const std::string& folder) {
  Strings stems;
  for (const auto& entry : read_table(folder + "MANIFEST.tsv")) stems.push_back(folder + entry[0]);
  return stems;
}

void check_each_dump_with_each_model(const Strings& stems) {
  for (const std::string& of_log : stems) {
    const std::string log = read_bytes(of_log + ".recorder.log");
    for (const std::string& profile : {log, output_of("convert --to binary in", log)}) {
      for (const std::string& of_model : stems) {
        INFO(of_log, " with ", of_model);
        const Strings model{read_bytes(of_model + ".tflite")};
        CHECK((of_log == of_model ? verdict(profile, model) == "fits" : is_misfit(profile, model)));
      }
    }
  }
}

TEST_CASE("a recorder's dump fits its own model and no other, also once it is converted") {
  check_each_dump_with_each_model(stems_in(data_path("models/")));
}

TEST_CASE("real profiles fit the public models that they are of" * NEEDS_SHARED_DIR) {
  const std::string folder = shared_path("models/public/");
  check_each_dump_with_each_model(stems_in(folder));
  const auto model = [&](const char* name) { return read_bytes(folder + name + ".tflite"); };
  const std::string speech = model("micro_speech_quantized");
  const std::string features = model("audio_preprocessor_int8");
  const std::string pipeline = read_bytes(folder + "pipeline.wrapped.log");
  for (const Strings& models : {Strings{features, speech}, {speech}, {features}}) {
    CHECK(verdict(pipeline, models) == "fits");
  }
  CHECK(is_misfit(pipeline, {features, model("kws_ref_model")}));
  CHECK(verdict(read_bytes(folder + "kws.mfcc_before.log"), {model("kws_ref_model")}) == "fits");

  for (const auto& [name, its_model] : {std::pair("micro_speech", speech),
                                        {"delegate_internal", speech},
                                        {"delegate_profiled", model("person_detect")},
                                        {"while", model("multi_subgraphs_while")}}) {
    for (const char* form : {".proto.pb", ".table.txt", ".csv.csv"}) {
      const std::string path = data_path(std::string("benchmark_model/") + name + form);
      INFO(path);
      CHECK(verdict(read_bytes(path), {features, its_model}) == "fits");
      CHECK(is_misfit(read_bytes(path), {model("kws_ref_model")}));
    }
  }
}

TEST_CASE("the error names the nearest model and the first op that differs") {
  const std::string profile = message_of({row("ADD", "[a]:0") + row("MUL", "[b]:1")});
  const std::string near = model_file({{{"ADD"}, {"SOFTMAX"}}});
  const std::string differs = R"(node 1 of subgraph 0 is "SOFTMAX" in the model, and "MUL" in the)";
  CHECK(is_misfit(profile, {near}, "m1: " + differs));
  CHECK(is_misfit(profile, {model_file({{{"LESS"}}}), near}, "m2: " + differs));
  CHECK(is_misfit(message_of({"", row("ADD", "[a]:0")}), {near}, "has a subgraph 1"));
  CHECK(is_misfit(dump_of({{"ADD", "MUL"}}),
                  {near},
                  R"("SOFTMAX" in the model, and the profile has "MUL:1")"));
}

TEST_CASE("the profile of a shorter or a longer model does not fit") {
  const Strings model{model_file({{{"ADD"}, {"MUL"}}})};
  const std::string both = row("ADD", "[a]:0") + row("MUL", "[b]:1");
  CHECK(verdict(message_of({both}), model) == "fits");
  CHECK(is_misfit(message_of({row("ADD", "[a]:0")}), model, "\"MUL\""));
  CHECK(is_misfit(message_of({both + row("ADD", "[c]:2")}), model, "[c]:2"));
  CHECK(is_misfit(message_of({both + row("Custom", "[c]:2")}), model, "[c]:2"));
  CHECK(is_misfit(dump_of({{"ADD"}}), model, "ends before it"));
  CHECK(is_misfit(dump_of({{"ADD", "MUL", "ADD"}}), model, "ends before it"));
  CHECK(is_misfit(dump_of({{"ADD", "MUL", "SOFTMAX"}}), model, "SOFTMAX:2"));
  CHECK(is_misfit(dump_of({{"mine"}}), model, "no event"));
}

TEST_CASE("rows may be a delegate's, have no number, or have a suffix") {
  const Strings model{model_file({{{"ADD"}, {"FlexErf"}, {"my/op"}}})};
  const std::string first = row("ADD", "[a]:0");
  for (const std::string& rows :
       {first + row("TfLiteFlexDelegate/Erf", "[b]:3") + row("my/op", "[c]:2"),
        first + row("Unary (NC)", "Delegate/Unary (NC):0"),
        first + row("MUL", "Delegate/MUL:0"),
        row("ADD/fused", "[a]:0") + row("DELEGATE", "[c]:3"),
        row("ADD", "[a]") + row("FlexErf", "[b]") + row("my/op", "[c]"),
        row("ADD", "ADD") + row("TfLiteGpuDelegateV2", "TfLiteGpuDelegateV2")}) {
    CHECK(verdict(message_of({rows}), model) == "fits");
  }
  CHECK(is_misfit(message_of({row("MUL", "[a]:0") + row("DELEGATE", "[c]:3")}), model));
  CHECK(is_misfit(message_of({row("ADD", "[a]") + row("MUL", "[b]")}), model));
  CHECK(is_misfit(message_of({row("ADD", "ADD")}), model));
}

TEST_CASE("rows that may have been lost give a warning, and no gate passes") {
  const Strings model{model_file({{{"WHILE", {1, 2}}, {"ADD"}, {"MUL"}}, {{"LESS"}}, {{"ADD"}}})};
  const std::string loop = row("WHILE", "[a]:0", 100);
  for (const std::string& rows : {loop, loop + row("MUL", "[c]:2")}) {
    const std::string profile = message_of({rows, row("LESS", "[b]:0")});
    CHECK(top_with(profile, model).status == 0);
    CHECK(contains(verdict(profile, model), "\"ADD\" in the model, and the profile lacks it"));
    CHECK(top_with(profile, model, "--budget 1s").status == 1);
  }
}

TEST_CASE("an op that is newer than the tool matches any type that the tool does not know") {
  const Strings model{model_file({{{"ADD"}, {"OF_THE_FUTURE"}, {"MUL"}}})};
  const auto with = [](const char* type) {
    return message_of({row("ADD", "[a]:0") + row(type, "[b]:1") + row("MUL", "[c]:2")});
  };
  CHECK(verdict(with("NEW"), model) == "fits");
  CHECK(verdict(dump_of({{"mine", "ADD", "NEW", "MUL"}}), model) == "fits");
  CHECK(is_misfit(with("SOFTMAX"), model));
  CHECK(is_misfit(dump_of({{"ADD", "MUL"}}), model));
}

TEST_CASE("a dump may hold the program's events, several models, and runs that differ") {
  const std::string one = model_file({{{"ADD"}, {"ADD"}, {"MUL"}}});
  const std::string two = model_file({{{"ADD"}, {"SOFTMAX"}}});
  CHECK(verdict(dump_of({{"in", "ADD", "x", "ADD", "MUL", "out"}}), {one}) == "fits");
  CHECK(contains(verdict(dump_of({{"in", "ADD", "ADD", "MUL"}, {"ADD", "ADD", "MUL"}}), {one}),
                 "warning: in: \"ADD:1\" may be an op of several"));
  CHECK(contains(verdict(dump_of({{"ADD", "ADD", "MUL"}, {"ADD", "SOFTMAX"}}), {one, two}),
                 "warning: in: \"ADD:0\" may be an op of several models"));
  const std::string both = dump_of({{"ADD", "SOFTMAX", "ADD", "ADD", "MUL", "ADD", "SOFTMAX"}});
  CHECK(verdict(both, {one, two}) == "fits");
  CHECK(is_misfit(both, {two}, "give each with --model"));

  CHECK(verdict(dump_of({{"all", "(", "ADD", "ADD", "MUL", ")"}}), {one}) == "fits");
  CHECK(verdict(dump_of({{"all", "(", "ADD", "ADD", "MUL", "ADD", "SOFTMAX", ")"}}), {one, two}) ==
        "fits");
  CHECK(is_misfit(dump_of({{"all", "(", "ADD", "ADD", ")"}}), {one}));
  CHECK(is_misfit(dump_of({{"all", "(", "ADD", "ADD", "MUL", "LESS", ")"}}), {one}));
}

TEST_CASE("a run may end early where the model streams, or where the recorder is full") {
  const Strings model{model_file({{{"ADD"}, {"CIRCULAR_BUFFER"}, {"MUL"}, {"SOFTMAX"}}})};
  CHECK(verdict(dump_of({{"ADD", "CIRCULAR_BUFFER"}}), model) == "fits");
  CHECK(verdict(dump_of({{"ADD", "CIRCULAR_BUFFER", "out"},
                         {"ADD", "CIRCULAR_BUFFER", "MUL", "SOFTMAX", "out"}}),
                model) == "fits");
  CHECK(is_misfit(dump_of({{"ADD", "CIRCULAR_BUFFER", "MUL"}}), model));
  CHECK(top_with(dump_of<3>({{"ADD", "CIRCULAR_BUFFER", "MUL", "SOFTMAX"}}), model).status == 0);
}

TEST_CASE("the ops inside a WHILE are those of a called subgraph") {
  const Strings model{model_file({{{"WHILE", {1, 2}}, {"MUL"}}, {{"LESS"}}, {{"ADD"}}})};
  CHECK(verdict(dump_of({{"WHILE", "(", "LESS", "mine", ")", "MUL"}}), model) == "fits");
  CHECK(is_misfit(dump_of({{"WHILE", "(", "LESS", "MUL", ")", "MUL"}}), model, "\"MUL\" inside"));
}

TEST_CASE("a signature that would fit in a loop's time needs the model") {
  Strings subgraphs{row("WHILE", "[a]:0", 1000), row("LESS", "[b]:0"), row("ADD", "[c]:0")};
  CHECK(roles_in(subgraphs) == "++");
  subgraphs.push_back(row("MUL", "[d]:0", 50));
  CHECK(contains(roles_in(subgraphs), "--model"));
  for (const auto& signatures : {std::vector<std::uint32_t>{0, 3}, {}}) {
    const std::string model =
        model_file({{{"WHILE", {1, 2}}}, {{"LESS"}}, {{"ADD"}}, {{"MUL"}}}, signatures);
    CHECK(roles_in(subgraphs, {model}) == "++-");
  }
  subgraphs.back() = row("MUL", "[d]:0", 1100);
  CHECK(roles_in(subgraphs) == "++-");
}

TEST_CASE("an IF accounts for one branch in each call, and for no more than its time") {
  const std::string branch = row("IF", "[a]:0", 100);
  CHECK(roles_in({branch, row("ADD", "[b]:0", 10, 4), row("MUL", "[c]:0", 10, 6)}) == "++");
  const std::string twice_in_a_run =
      replaced(row("ADD", "[b]:0", 10, 20), "called: 1", "called: 2");
  CHECK(roles_in({branch, twice_in_a_run}) == "+");
  CHECK(contains(roles_in({branch, row("ADD", "[b]:0"), row("MUL", "[c]:0")}), "--model"));
  CHECK(contains(roles_in({branch, row("ADD", "[b]:0", 60, 4), row("MUL", "[c]:0", 60, 6)}),
                 "--model"));
}

TEST_CASE("only the model says which of two signatures called a subgraph") {
  const Strings subgraphs{row("IF", "[a]:0", 100),
                          row("IF", "[b]:0", 900),
                          row("ADD", "[c]:0", 50),
                          row("MUL", "[d]:0", 60)};
  CHECK(contains(roles_in(subgraphs), "--model"));
  const std::string model =
      model_file({{{"IF", {3, 3}}}, {{"IF", {2, 2}}}, {{"ADD"}}, {{"MUL"}}}, {0, 1});
  CHECK(roles_in(subgraphs, {model}) == "--+");
}

TEST_CASE("only the model says whether a Flex op called a subgraph") {
  const Strings subgraphs{row("TfLiteFlexDelegate", "[a]:1", 100), row("ADD", "[b]:0")};
  CHECK(contains(roles_in(subgraphs), "--model"));
  CHECK(roles_in(subgraphs, {model_file({{{"FlexReduceDataset"}}, {{"ADD"}}}, {0})}) == "+");
  CHECK(roles_in(subgraphs, {model_file({{{"FlexErf"}}, {{"ADD"}}}, {0, 1})}) == "-");
}

}  // namespace
}  // namespace profwire::test
