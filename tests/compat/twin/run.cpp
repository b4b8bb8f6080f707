// Compiled twice, with protoc's classes and with the stand-ins. run() takes one of:
//   calls SEEDS      seeded sequences of calls on every class
//   names            the enums and the field numbers
//   streams          long streams that make a small message
//   entries          unusual entries and keys of a map
//   files FILE...    each file as each type that a file can hold
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

#include "memory.hpp"
#include "messages.hpp"
#include "support/wire_bytes.hpp"

// Both halves of the program define each of these, so it links only if their symbols differ.
namespace symbols {

template <auto Function>
struct Named {};

void takes(const caffe2::OpProfile& /*message*/) {}
void takes(twin::tfl::Edge::DataType /*value*/) {}
void takes(const twin::RepeatedPtrField<std::string>& /*list*/) {}
void takes(const google::protobuf::Map<std::string, int>& /*map*/) {}
void takes(Named<&twin::tfl::Edge_DataType_IsValid> /*function*/) {}
void takes(Named<&google::protobuf::ShutdownProtobufLibrary> /*function*/) {}
twin::bench::BenchmarkResult returns_message() { return {}; }
twin::tfl::Edge::DataType returns_enum() { return {}; }
twin::RepeatedField<int> returns_list() { return {}; }

}  // namespace symbols

namespace twin {
namespace {

// Watches a loop of the call that `script` chooses next. Each round copies `a` and `b` into the
// same two messages, which clears and reuses their memory, and so the call is always the same.
template <class Message>
void watch_next_call(const Message& a, const Message& b, const Script& script) {
  Message looped_a;
  Message looped_b;
  watch_loop_of([&] {
    Script same = script;
    looped_a = a;
    looped_b = b;
    call_on_messages(looped_a, looped_b, same);
  });
}

template <class Message>
void run_calls_on(int seed) {
  Script script(static_cast<unsigned>(seed));
  say("seed", seed, Message().GetTypeName());
  // This comes first, since it allocates what lasts for the whole program.
  watch([&] { show(Message::default_instance(), script); });
  const std::int64_t start = heap::in_use;
  Message a;
  Message b;
  for (int call = 1; call <= 60; ++call) {
    watch_next_call(a, b, script);
    call_on_messages(a, b, script);
    say(key_of(a), key_of(b));
    say_held_since(start);
    if (call % 20 != 0) continue;
    watch([&] {
      show(a, script);
      serialize(a);
    });
  }
}

// The other classes are reached through these.
void run_calls(int seeds) {
  for (int seed = 0; seed < seeds; ++seed) {
    run_calls_on<caffe2::ProfDAGProto>(seed);
    run_calls_on<caffe2::ProfDAGProtos>(seed);
    run_calls_on<tfl::OpProfileData>(seed);
    run_calls_on<tfl::BenchmarkProfilingData>(seed);
    run_calls_on<tfl::Edge>(seed);
    run_calls_on<tfl::Node>(seed);
    run_calls_on<tfl::RuntimeSubgraph>(seed);
    run_calls_on<tfl::ModelRuntimeDetails>(seed);
    run_calls_on<bench::BenchmarkResult>(seed);
    run_calls_on<tensorflow::Feature>(seed);
    run_calls_on<tensorflow::Features>(seed);
    run_calls_on<tensorflow::Example>(seed);
    run_calls_on<tensorflow::SequenceExample>(seed);
  }
}

#define SHOW_ENUM(Outer, Enum)                                                                   \
  say(tfl::Outer::Enum##_MIN, tfl::Outer::Enum##_MAX, tfl::Outer##_##Enum##_##Enum##_ARRAYSIZE); \
  for (int number = -1; number < 30; ++number) {                                                 \
    const std::string& name = tfl::Outer##_##Enum##_Name(number);                                \
    tfl::Outer##_##Enum parsed = tfl::Outer::Enum##_MAX;                                         \
    const bool known = tfl::Outer::Enum##_Parse(name, &parsed);                                  \
    say(tfl::Outer::Enum##_Parse(AsString{name}, &parsed));                                      \
    say(tfl::Outer##_##Enum##_Parse(AsString{name}, &parsed));                                   \
    say(tfl::Outer##_##Enum##_Parse(name.c_str(), &parsed));                                     \
    say(name, tfl::Outer::Enum##_IsValid(number), known, parsed);                                \
  }

void show_names() {
  SHOW_ENUM(Edge, DataType)
  SHOW_ENUM(Edge, LayoutType)
  SHOW_ENUM(RuntimeSubgraph, SubgraphType)
  say(tfl::Edge::INT2, tfl::Edge_LayoutType_BHWC, tfl::RuntimeSubgraph::DELEGATE_SUBGRAPH);
  for (const int number : {tfl::Edge::kIdFieldNumber, tfl::Edge::kNameFieldNumber}) say(number);
}

// Prints whether parsing ever held as much as a quarter of the stream.
void show_stream(const std::string& bytes) {
  std::istringstream stream(bytes);
  caffe2::OpProfile message;
  const std::int64_t start = heap::peak = heap::in_use;
  const bool parsed = message.ParseFromIstream(&stream);
  say(parsed, heap::peak - start > static_cast<std::int64_t>(bytes.size() / 4));
  if (parsed) say(key_of(message));
}

void show_streams() {
  caffe2::OpProfile op;
  std::string ops;
  for (int i = 0; i < 10000; ++i) {
    op.set_type(std::string(90, '.') + std::to_string(i));
    op.AppendToString(&ops);
  }
  show_stream(ops);
  show_stream(ops.substr(0, ops.size() - 1));
  show_stream(std::string(ops.size(), '\0'));
}

// Every pair of these entries. The stand-ins parse the long ones apart from their neighbours.
void show_entries() {
  using profwire::test::payload_field;
  const std::string key = payload_field(1, "k");
  const std::string numbers = payload_field(2, payload_field(3, payload_field(1, "\1\2")));
  const std::string long_numbers =
      payload_field(2, payload_field(3, payload_field(1, std::string(9000, '\3'))));
  const std::string long_floats =
      payload_field(2, payload_field(2, payload_field(1, std::string(3000, 'a') + "bcde")));
  const std::string cut_floats =
      payload_field(2, payload_field(2, payload_field(1, std::string(3001, 'a'))));
  const std::string cut_numbers =
      payload_field(2, payload_field(3, payload_field(1, std::string(3000, 'a') + "\x80")));
  const std::string text = payload_field(2, payload_field(1, payload_field(1, "\xff")));
  const std::string entries[] = {"",
                                 key,
                                 numbers,
                                 key + numbers,
                                 key + long_numbers,
                                 long_numbers + key,
                                 key + numbers + long_numbers,
                                 key + numbers + text + numbers,
                                 payload_field(1, "other") + key + text,
                                 key + "\x18\x01" + numbers,
                                 key + payload_field(2, "\x20\x01"),
                                 payload_field(1, "\xff") + numbers,
                                 payload_field(1, "\xff") + key + long_numbers,
                                 long_floats,
                                 key + long_floats + long_floats,
                                 payload_field(1, "other") + long_floats +
                                     "\x08\x01\x10\x01\x18\x01" + key,
                                 key + long_floats + "\x18",
                                 key + cut_floats,
                                 key + cut_numbers};
  for (const std::string& first : entries) {
    for (const std::string& second : entries) {
      tensorflow::Example example;
      const bool parsed = example.ParseFromString(
          payload_field(1, payload_field(1, first) + payload_field(1, second)));
      say(parsed);
      if (!parsed) continue;
      say(key_of(example));
      example.DiscardUnknownFields();
      say(key_of(example));
    }
  }

  tensorflow::Features not_utf8;
  (*not_utf8.mutable_feature())["\xff"].mutable_float_list()->add_value(1);
  (*not_utf8.mutable_feature())["a"].mutable_float_list()->add_value(2);
  std::string bytes;
  say(not_utf8.SerializeToString(&bytes));
  say(hex(bytes));
}

// A path converts to a string, but has another order and another equality.
void show_converted_keys() {
  google::protobuf::Map<std::string, int> map;
  const std::string keys[] = {"a/b", "a/c", "a-b", "a.b", "a b", "a//b"};
  for (int i = 0; i < 5; ++i) map[keys[i]] = i;
  for (const std::string& key : keys) {
    say(map.contains(std::filesystem::path(key)),
        map.count(AsString{key}),
        map.count(std::cref(key)));
  }
  std::string moved = keys[0];
  say(map.try_emplace(std::move(moved), 9).second);
  say(moved);  // NOLINT(bugprone-use-after-move): nothing was inserted
}

// When it is parsed as a type other than its own, a file is refused or goes mostly to the unknown
// fields.
template <class Message>
void show_file_as(const char* path) {
  const std::int64_t start = heap::in_use;
  Message message;
  bool parsed = false;
  watch([&] {
    std::ifstream file(path, std::ios::binary);
    parsed = message.ParsePartialFromIstream(&file);
    say(path, file.is_open() ? message.GetTypeName() : "did not open", parsed);
  });
  if (!parsed) return;
  say_held_since(start);
  Script script(0);
  show(message, script);
  serialize(message);
}

}  // namespace

int run(int argc, char** argv) {
  GOOGLE_PROTOBUF_VERIFY_VERSION;
  write_maps_in_key_order();
  std::ios::sync_with_stdio(false);
  std::cout << std::setprecision(9);
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "calls" && argc == 3) {
    run_calls(std::stoi(argv[2]));
  } else if (mode == "names") {
    watch(show_names);
  } else if (mode == "streams") {
    show_streams();
  } else if (mode == "entries") {
    show_entries();
    show_converted_keys();
  } else if (mode == "files") {
    for (int i = 2; i < argc; ++i) {
      show_file_as<caffe2::ProfDAGProtos>(argv[i]);
      show_file_as<tfl::BenchmarkProfilingData>(argv[i]);
      show_file_as<tfl::ModelRuntimeDetails>(argv[i]);
      show_file_as<bench::BenchmarkResult>(argv[i]);
      show_file_as<tensorflow::Example>(argv[i]);
    }
  } else {
    return 2;
  }
  google::protobuf::ShutdownProtobufLibrary();
  return 0;
}

}  // namespace twin
