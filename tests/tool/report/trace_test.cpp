// Tests of export --to trace.
#include <map>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/formats/json.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// The keys of the trace event format's complete and metadata events, and of their `args`.
struct TraceJson {
  Repeated<TraceJson> events;
  Optional<Str> ph;
  Optional<Str> name;
  Optional<Str> cat;
  Optional<std::int32_t> pid;
  Optional<std::int32_t> tid;
  Optional<std::int64_t> ts;
  Optional<std::int64_t> dur;
  Box<TraceJson> args;
  Optional<Str> type;
  Optional<std::int64_t> step;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TraceJson>) {
  using M = TraceJson;
  return proto2("test.TraceJson",
                field<1, &M::events>("trace_events"),
                field<2, &M::ph>("ph"),
                field<3, &M::name>("name"),
                field<4, &M::cat>("cat"),
                field<5, &M::pid>("pid"),
                field<6, &M::tid>("tid"),
                field<7, &M::ts>("ts"),
                field<8, &M::dur>("dur"),
                field<9, &M::args>("args"),
                field<10, &M::type>("type"),
                field<11, &M::step>("step"));
}

Document<TraceJson> trace_of(const Source& source) {
  Document<TraceJson> trace;
  REQUIRE(parse_json(output_of({"export", "--to", "trace"}, source), trace).ok());
  return trace;
}

std::string traced_node(int id, const char* name, const char* device, const char* span) {
  return "nodes { key: " + std::to_string(id) + " value { name: '" + name +
         "' op: 'Add' execs { key: 4 value { cpu_execs { key: '" + device +
         "' value { times { int64_values: " + span + " } } } } } } }";
}

TEST_CASE("a trace has a process for each device, and a lane for each op that overlaps") {
  const auto trace =
      trace_of(text_source("ProfileProto",
                           traced_node(1, "late", "cpu", "[1700000000000010, 5]") +
                               traced_node(2, "early", "cpu", "[1700000000000000, 10]") +
                               traced_node(3, "</\\\"\\n", "cpu", "[1700000000000002, 3]") +
                               traced_node(4, "other", "gpu", "[1700000000000001, 0]")));
  std::string events;
  for (const TraceJson& event : trace->events) {
    events += std::to_string(*event.pid) + '.' + std::to_string(*event.tid) + ' ';
    if (event.ph == "M") {
      events += std::string(*event.name) + '=' + std::string(*event.args->name) + '|';
    } else {
      CHECK((event.ph == "X" && event.cat == "Add" && event.args->step == 4));
      events += std::string(*event.name) + '@' + std::to_string(*event.ts - 1700000000000000) +
                '+' + std::to_string(*event.dur) + '|';
    }
  }
  CHECK(events ==
        "1.1 process_name=cpu|1.1 thread_name=lane 1|1.1 early@0+10|1.2 thread_name=lane 2|"
        "1.2 </\"\n@2+3|1.1 late@10+5|3.3 process_name=gpu|3.3 thread_name=lane 1|3.3 other@1+0|");
}

TEST_CASE("the messages of a stream share one timeline") {
  const std::string long_name(2000, 'a');
  Source stream = text_source("ProfileProto",
                              "# message 1\n" + traced_node(1, long_name.c_str(), "cpu", "[7, 5]") +
                                  "\n# message 2\n" + traced_node(1, "b", "cpu", "[20, 5]"));
  stream.flags.emplace_back("--delimited");
  const auto trace = trace_of(stream);
  REQUIRE(trace->events.size() == 4);
  CHECK(trace->events[2].name->view() == long_name.substr(0, 1024) + "…");
  CHECK(trace->events[3].name == "b");
}

TEST_CASE("a real profile's trace has each of its calls, and none overlap in a lane") {
  Document<tfprof::ProfileProto> profile;
  REQUIRE(profile.load(data_path("tensorflow/tiny.profile.pb")).ok());
  std::map<std::pair<std::int64_t, std::int64_t>, int> calls;
  for (const auto& node : profile->nodes) {
    for (const auto& step : node.value.execs) {
      for (const auto& device : step.value.cpu_execs) {
        for (const auto& time : device.value.times) {
          ++calls[{time.int64_values[0], time.int64_values[1]}];
        }
      }
    }
  }
  REQUIRE(!calls.empty());
  decltype(calls) events;
  std::map<std::int32_t, std::int64_t> lane_ends;
  const auto trace = trace_of(sample("tensorflow/tiny.profile.pb"));
  for (const TraceJson& event : trace->events) {
    if (event.ph != "X") continue;
    ++events[{*event.ts, *event.dur}];
    CHECK(std::exchange(lane_ends[*event.tid], *event.ts + *event.dur) <= *event.ts);
  }
  CHECK(events == calls);
}

TEST_CASE("a file with no start times is refused, and an unusable call is left out aloud") {
  for (const Source& source : {sample("tflite/while_rnn_builtin.pb"),
                               sample("tensorflow/nonascii.scope.pb"),
                               text_source("ProfileProto", "nodes { value { float_ops: 2 } }"),
                               text_source("ProfileProto", "nodes { value { name: 'a' } }"),
                               text_source("ProfileProto", traced_node(1, "a", "cpu", "[0, 5]"))}) {
    const CommandResult printed = report({"export", "--to", "trace"}, {source});
    CHECK(printed.status == ExitStatus::failed);
    CHECK(printed.out.empty());
    CHECK(contains(printed.err, "a timeline needs start times"));
  }
  const Source partly =
      text_source("ProfileProto",
                  traced_node(1, "a", "cpu", "[7, 5]") + traced_node(2, "b", "cpu", "[9]"));
  CHECK(contains(report({"export", "--to", "trace"}, {partly}).err, "leaving out 1 call"));
}

}  // namespace
}  // namespace profwire::test
