// Tests of inputs that hold several models.
#include <string>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// One run of one op. The name may be empty.
std::string model_dump(const char* name, const char* tag, std::uint32_t time_us) {
  ScriptedRecorder recorder;
  recorder.run_of(tag, time_us);
  ProfileOptions options;
  if (*name != '\0') options.model_name = borrow(name);
  return recorder.frames(options);
}

CommandResult gated_diff(const std::string& before, const std::string& after, Words flags = {}) {
  flags.insert(flags.begin(), {"diff", "--fail-above", "5"});
  return report(flags, {{before, {}}, {after, {}}});
}

TEST_CASE("a table shows each model, and JSON and CSV the last and which they left out") {
  const Source log{model_dump("kws", "ADD", 100) + model_dump("vad", "ADD", 7) +
                       model_dump("kws", "ADD", 300) + model_dump("vad", "ADD", 9),
                   {}};
  const std::string table = output_of({"top"}, log);
  CHECK((contains(table, "300 µs per run · kws") && contains(table, "9 µs per run · vad")));
  const std::string means = output_of({"top", "--dump", "all"}, log);
  CHECK((contains(means, "200 µs per run · kws") && contains(means, "8 µs per run · vad")));
  CHECK(*top_json(log)->total_us == 9);
  CHECK(top_json(log)->models_left_out[0].name == "kws");
  CHECK(diff_json(log, log)->models_left_out[0].name == "kws");
  for (const Words& command : {Words{"top", "--format", "csv"},
                               Words{"export", "--to", "folded"},
                               Words{"convert", "--to", "binary"}}) {
    CHECK(contains(report(command, {log}).err, "the model \"kws\""));
  }
}

TEST_CASE("models with no names are told apart by their ops") {
  const Source add{model_dump("", "ADD", 100), {}};
  const Source mul{model_dump("", "MUL", 300), {}};
  CHECK(*mean_json({add, mul, add})->total_us == 100);
  const std::string old_log = add.bytes + mul.bytes;
  CHECK(gated_diff(old_log, mul.bytes + add.bytes).status == ExitStatus::done);
  CHECK(gated_diff(old_log, model_dump("", "ADD", 106) + mul.bytes).status ==
        ExitStatus::over_threshold);
  CHECK(gated_diff(old_log, model_dump("", "SUB", 900) + mul.bytes).status ==
        ExitStatus::over_threshold);

  // A recorder that goes on counting is one model, though it meets more ops.
  ScriptedRecorder recorder;
  recorder.run_of("ADD", 10);
  const std::string first = recorder.frames();
  recorder.run_of("MUL", 30);
  CHECK(top_json({first + recorder.frames(), {}})->models_left_out.empty());
}

TEST_CASE("a model that only one side has stops diff's gate") {
  const std::string kws = model_dump("kws", "ADD", 100);
  const std::string vad = model_dump("vad", "MUL", 100);
  for (const CommandResult& printed : {gated_diff(kws + vad, vad),
                                       gated_diff(vad, kws + vad),
                                       gated_diff(kws + vad, model_dump("vww", "ADD", 100) + vad),
                                       gated_diff(kws, vad)}) {
    CHECK(printed.status == ExitStatus::failed);
    CHECK(contains(printed.err, "the model \"kws\" is missing"));
  }
  CHECK(report({"diff"}, {{kws + vad, {}}, {vad, {}}}).status == ExitStatus::done);
  CHECK(gated_diff(kws, vad, {"--dump", "1"}).status == ExitStatus::done);
  CHECK(gated_diff(kws, model_dump("kws_v2", "ADD", 100)).status == ExitStatus::done);
}

TEST_CASE("a damaged dump stops diff's gate if it may be a model's last") {
  const std::string kws = model_dump("kws", "ADD", 100);
  const std::string vad = model_dump("vad", "MUL", 100);
  const std::string cut = model_dump("kws", "ADD", 900).substr(0, kws.find('\n') + 1);
  CHECK(gated_diff(kws + vad, kws + cut + vad).status == ExitStatus::failed);
  CHECK(gated_diff(kws + vad, cut + kws + vad).status == ExitStatus::done);
  CHECK(report({"top", "--budget", "1s"}, {{cut + kws + vad, {}}}).status == ExitStatus::failed);
  CHECK(gated_diff(vad, cut + vad).status == ExitStatus::failed);
  const std::string console = sample("benchmark_model/fast.table.txt").bytes;
  CHECK(gated_diff(console, "STARTING!\nGraph: [new.tflite]\nSegmentation fault\n" + console)
            .status == ExitStatus::failed);
}

TEST_CASE(
    "an op that fails after one model's last dump stops diff's gate, though another goes on") {
  const std::string both = model_dump("kws", "ADD", 100) + model_dump("vad", "MUL", 100);
  const std::string later = model_dump("vad", "MUL", 99) + model_dump("vad", "MUL", 98);
  CHECK(gated_diff(both, both + later).status == ExitStatus::done);
  CHECK(gated_diff(both, both + "Node ADD (number 0) failed to invoke with status 1\n" + later)
            .status == ExitStatus::failed);
}

TEST_CASE(
    "models of the same ops are told apart by a console's graph, or by a name that one lacks") {
  for (const std::string form : {"table", "proto_console"}) {
    const std::string console = sample("benchmark_model/while." + form + ".txt").bytes;
    const std::string other = replaced(console, ".bin]", "_large.bin]");
    CHECK(top_json({console + other, {}})->models_left_out.size() == 1);
    CHECK(mean_json({{console, {}}, {other, {}}})->models_left_out.size() == 1);
    const std::string stream =
        output_of({"convert", "--to", "binary", "--delimited"}, {console + other, {}});
    CHECK(top_json({stream, {"--delimited"}})->models_left_out.size() == 1);
    const std::string namesake = replaced(sample("benchmark_model/fast." + form + ".txt").bytes,
                                          "reverse_signature_model",
                                          "multi_subgraphs_while");
    CHECK(mean_json({{console, {}}, {namesake, {}}})->models_left_out.size() == 1);
  }
  CHECK(top_json({model_dump("kws", "ADD", 1) + model_dump("", "ADD", 2), {}})
            ->models_left_out.size() == 1);
}

TEST_CASE("a model that one console benchmarks at two thread counts is judged at each") {
  const auto at = [](const std::string& threads, const std::string& mean) {
    const std::string console = sample("benchmark_model/while.table.txt").bytes;
    return replaced(replaced(console, "Graph: [", "Num threads: [" + threads + "]\nGraph: ["),
                    "552.75",
                    mean);
  };
  const std::string before = at("1", "552.75") + at("4", "552.75");
  CHECK(gated_diff(before, before).status == ExitStatus::done);
  CHECK(gated_diff(before, at("1", "608.75") + at("4", "552.75")).status ==
        ExitStatus::over_threshold);
  CHECK(gated_diff(before, at("4", "552.75")).status == ExitStatus::failed);
  CHECK(gated_diff(at("1", "552.75"), at("4", "552.75")).status == ExitStatus::done);
}

TEST_CASE("another model's dump is no sign that a recorder was reset after a failure") {
  ScriptedRecorder recorder;
  ProfileOptions options;
  options.model_name = "kws";
  recorder.run_of("ADD", 100);
  std::string log =
      "Node ADD (number 0) failed to invoke with status 1\n" + recorder.frames(options);
  recorder.run_of("ADD", 100);
  log += model_dump("vad", "MUL", 100) + recorder.frames(options);
  CHECK(report({"top", "--budget", "1s", "--dump", "3"}, {{log, {}}}).status == ExitStatus::failed);
}

TEST_CASE("every message of a stream, and every benchmark of a console, is judged") {
  const std::string heading = "# message 1\n";
  Source stream = tflite_source(tflite_op("a", "ADD", 900));
  stream.bytes =
      heading + stream.bytes + "\n# message 2\n" + replaced(stream.bytes, "9000", "1000");
  stream.flags.emplace_back("--delimited");
  CHECK(contains(report({"top", "--budget", "800us"}, {stream}).err,
                 "message 1: the mean run took 900"));

  const std::string slow = sample("benchmark_model/while.table.txt").bytes;
  const std::string fast = sample("benchmark_model/fast.table.txt").bytes;
  CHECK(report({"top", "--budget", "552us"}, {{slow + fast, {}}}).status ==
        ExitStatus::over_threshold);
  const std::string slower = replaced(slow, "avg=552.75", "avg=600");
  CHECK(gated_diff(slow + fast, slower + fast).status == ExitStatus::over_threshold);
  CHECK(gated_diff(slow + fast, fast + slow).status == ExitStatus::done);
}

TEST_CASE("more models than the limit are refused") {
  std::string log;
  for (int i = 0; i != 256; ++i) log += model_dump(std::to_string(i).c_str(), "ADD", 1);
  CHECK(report({"top"}, {{log, {}}}).status == ExitStatus::done);
  CHECK(contains(report({"top"}, {{log + model_dump("x", "ADD", 1), {}}}).err,
                 "more than 256 models"));
}

}  // namespace
}  // namespace profwire::test
