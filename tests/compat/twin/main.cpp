// Built twice, with protoc's classes and with the stand-ins. compare.sh checks that the two print
// the same.
//   twin calls SEEDS      seeded sequences of calls on every class
//   twin enums
//   twin files FILE...    each file as each type that a file can hold
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>

#include "messages.hpp"

namespace twin {
namespace {

template <class Message>
void run_calls_on(int seed) {
  Script script(static_cast<unsigned>(seed));
  Message a;
  Message b;
  say("seed", seed, a.GetTypeName());
  for (int call = 1; call <= 60; ++call) {
    call_on_messages(a, b, script);
    say(key_of(a), key_of(b));
    if (call % 20 != 0) continue;
    show(a, script);
    serialize(a);
  }
  show(Message::default_instance(), script);
}

// The other classes are reached through these.
void run_calls(int seeds) {
  for (int seed = 0; seed < seeds; ++seed) {
    run_calls_on<caffe2::ProfDAGProtos>(seed);
    run_calls_on<caffe2::ProfDAGProto>(seed);
    run_calls_on<tfl::BenchmarkProfilingData>(seed);
    run_calls_on<tfl::OpProfileData>(seed);
    run_calls_on<tfl::ModelRuntimeDetails>(seed);
    run_calls_on<tfl::RuntimeSubgraph>(seed);
    run_calls_on<tfl::Node>(seed);
    run_calls_on<tfl::Edge>(seed);
    run_calls_on<bench::BenchmarkResult>(seed);
  }
}

#define SHOW_ENUM(Outer, Enum)                                                                   \
  say(tfl::Outer::Enum##_MIN, tfl::Outer::Enum##_MAX, tfl::Outer##_##Enum##_##Enum##_ARRAYSIZE); \
  for (int number = -1; number < 30; ++number) {                                                 \
    const std::string& name = tfl::Outer##_##Enum##_Name(number);                                \
    tfl::Outer##_##Enum parsed = tfl::Outer::Enum##_MAX;                                         \
    const bool known = tfl::Outer::Enum##_Parse(name, &parsed);                                  \
    say(name, tfl::Outer::Enum##_IsValid(number), known, parsed);                                \
  }

void show_enums() {
  SHOW_ENUM(Edge, DataType)
  SHOW_ENUM(Edge, LayoutType)
  SHOW_ENUM(RuntimeSubgraph, SubgraphType)
  say(tfl::Edge::INT2, tfl::Edge_LayoutType_BHWC, tfl::RuntimeSubgraph::DELEGATE_SUBGRAPH);
}

// When it is parsed as a type other than its own, a file is refused or goes mostly to the unknown
// fields.
template <class Message>
void show_file_as(const char* path) {
  std::ifstream file(path, std::ios::binary);
  Message message;
  const bool parsed = message.ParsePartialFromIstream(&file);
  say(path, file.is_open() ? message.GetTypeName() : "did not open", parsed);
  if (!parsed) return;
  Script script(0);
  show(message, script);
  serialize(message);
}

}  // namespace
}  // namespace twin

int main(int argc, char** argv) {
  GOOGLE_PROTOBUF_VERIFY_VERSION;
  std::ios::sync_with_stdio(false);
  std::cout << std::setprecision(9);
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "calls" && argc == 3) {
    twin::run_calls(std::stoi(argv[2]));
  } else if (mode == "enums") {
    twin::show_enums();
  } else if (mode == "files") {
    for (int i = 2; i < argc; ++i) {
      twin::show_file_as<caffe2::ProfDAGProtos>(argv[i]);
      twin::show_file_as<twin::tfl::BenchmarkProfilingData>(argv[i]);
      twin::show_file_as<twin::tfl::ModelRuntimeDetails>(argv[i]);
      twin::show_file_as<twin::bench::BenchmarkResult>(argv[i]);
    }
  } else {
    return 2;
  }
  google::protobuf::ShutdownProtobufLibrary();
}
