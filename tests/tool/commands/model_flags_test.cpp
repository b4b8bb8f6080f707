// How --model and --runs reach each command. What a model settles is tested in ../read.
#include <string>

#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

Outcome run_with_models(const std::string& line) {
  MemoryHost host;
  for (const std::string& word : words_of(line)) {
    if (word.find('/') != std::string::npos) host.files[word] = sample(word.c_str());
  }
  return run_on(host, line);
}

TEST_CASE("every command holds its input against the model") {
  for (const std::string command : {"top",
                                    "top --follow",
                                    "export --to folded",
                                    "convert --to text",
                                    "check",
                                    "diff models/loop.recorder.log"}) {
    const std::string line = command + " models/loop.recorder.log --model ";
    INFO(line);
    CHECK(run_with_models(line + "models/loop.tflite").status == 0);
    CHECK(run_with_models(line + "models/lstm.tflite").status == 1);
    CHECK(run_with_models(line + "models/lstm.tflite --model models/loop.tflite").status == 0);
    const Outcome no_model = run_with_models(line + "models/loop.ops.tsv");
    CHECK(no_model.status == 1);
    CHECK(searchable(no_model.err + no_model.out) == Contains("its model models/loop.ops.tsv: "));
  }
  for (const std::string command : {"top", "check", "convert --to text"}) {
    for (const char* file : {" tflite/tiny_builtin.pb", " caffe2/lenet.per_op.pb"}) {
      CHECK(run_with_models(command + file + " --model models/loop.tflite").status == 1);
    }
  }
}

TEST_CASE("diff gives each side its own model") {
  const std::string diff = "diff models/loop.Log.log models/branch.Log.log --format json";
  for (const char* flags : {" --old-model models/loop.tflite --new-model models/branch.tflite",
                            " --model models/loop.tflite --new-model models/branch.tflite",
                            " --model models/loop.tflite --model models/branch.tflite"}) {
    const Outcome outcome = run_with_models(diff + flags);
    INFO(flags, outcome.err);
    // The totals of models/MANIFEST.tsv.
    CHECK(searchable(outcome.out) == Contains("\"old_total_ticks\": 31566.4"));
    CHECK(searchable(outcome.out) == Contains("\"new_total_ticks\": 21062.2"));
  }
  CHECK(run_with_models(diff + " --old-model models/branch.tflite --new-model models/loop.tflite")
            .status == 1);
}

TEST_CASE("--runs says so where the input has its own count") {
  for (const std::string file : {"models/loop.recorder.log", "tflite/tiny_builtin.pb"}) {
    CHECK(searchable(run_with_models("top --runs 3 " + file).err) == Contains("warning"));
  }
  CHECK(error_of("top in --runs 0", "", 2) == Contains("--runs takes a whole number from 1"));
}

}  // namespace
}  // namespace profwire::test
