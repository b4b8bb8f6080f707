// Tests of --fail-above and --fail-op-above, and of which subgraphs they judge separately.
#include <string>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

CommandResult gate_of(const Source& before, const Source& after) {
  return report({"diff", "--fail-above", "5"}, {before, after});
}

// Whether the gate exits with 1, for this reason, on whichever side the broken profile is.
bool is_refused(const Source& whole, const Source& broken, std::string_view reason) {
  const auto refuses = [&](const CommandResult& printed) {
    return printed.status == ExitStatus::failed && contains(printed.err, "cannot judge it") &&
           contains(printed.err, reason);
  };
  return refuses(gate_of(whole, broken)) && refuses(gate_of(broken, whole));
}

std::string subgraph(int index, const char* name, const std::string& ops) {
  return "subgraph_profiles { subgraph_index: " + std::to_string(index) + " subgraph_name: '" +
         name + "' " + ops + "}";
}

Source model_of(const std::string& subgraphs) {
  return text_source("ModelProfilingData", subgraphs);
}

TEST_CASE("--fail-above fails only when the total grew by more") {
  const auto gate = [](long before, long after, const char* limit) {
    return report({"diff", "--fail-above", limit},
                  {tflite_source(tflite_op("a", "A", before)),
                   tflite_source(tflite_op("a", "A", after))});
  };
  CHECK(gate(1000, 1007, "0.7").status == ExitStatus::done);
  CHECK(gate(1000, 1000, "0").status == ExitStatus::done);
  CHECK(gate(1000, 10, "0").status == ExitStatus::done);
  CHECK(gate(0, 1, "1000").status == ExitStatus::over_threshold);

  const CommandResult failed = gate(1000, 1008, "0.7");
  CHECK(failed.status == ExitStatus::over_threshold);
  CHECK(contains(failed.out, "slower"));
  CHECK(contains(failed.err, "grew by 0.8%"));
}

TEST_CASE("a profile with no runs never passes --fail-above") {
  const Source full = sample("caffe2/lenet.per_op.pb");
  const Source empty = sample("caffe2/lenet_1run.per_op.pb");
  CHECK(report({"diff", "--fail-above", "5"}, {full, empty}).status == ExitStatus::failed);
  const CommandResult plain = report({"diff"}, {full, empty});
  CHECK(plain.status == ExitStatus::done);
  CHECK(contains(plain.err, "no runs recorded"));
}

TEST_CASE("unusable, missing or lost figures on either side never pass") {
  const auto caffe2 = [](const char* stats) { return Source{stats, {"--allow-partial"}}; };
  const Source whole = caffe2("stats { name: 'A' mean: 1 } stats { name: 'B' mean: 1 }");
  CHECK(gate_of(whole, whole).status == ExitStatus::done);
  for (const char* stats : {"stats { name: 'A' mean: 1 } stats { name: 'B' mean: nan }",
                            "stats { name: 'A' mean: 1 } stats { name: 'B' mean: -1 }",
                            "stats { name: 'A' mean: 1 } stats { name: 'B' }"}) {
    CHECK(is_refused(whole, caffe2(stats), "counted as 0"));
  }
  CHECK(is_refused(whole,
                   caffe2("stats { name: 'A' mean: 1 } stats { name: 'A' mean: 1 }"),
                   "listed twice"));
  CHECK(is_refused(sample("benchmark_model/while_long.table.txt"),
                   sample("benchmark_model/while_dropped.table.txt"),
                   "dropped events"));
  CHECK(is_refused(sample("tensorflow/tiny.profile.pb"),
                   sample("tensorflow/tiny.oplog.pb"),
                   "it has no times"));
}

TEST_CASE("a profile that stops short of the old one, or whose clock stood still, does not pass") {
  const std::string start = "Event,Tag,Ticks\n0,CONV_2D,900\n";
  const Source whole = {start + "1,SOFTMAX,100\n", {}};
  CHECK(gate_of(whole, {start, {}}).status == ExitStatus::failed);
  CHECK(gate_of(whole, {start + "Guru Meditation Error\n", {}}).status == ExitStatus::failed);
  CHECK(gate_of(whole, {start + start, {}}).status == ExitStatus::done);
  CHECK(gate_of({start + "1,DEQUANTIZE,9\n", {}}, {start, {}}).status == ExitStatus::done);
  const std::string end = "SOFTMAX took 100 ticks (0 ms).\n";
  CHECK(gate_of({"CONV_2D took 900 ticks (0 ms).\n" + end, {}}, {end, {}}).status ==
        ExitStatus::failed);
  CHECK(gate_of({start, {}}, whole).status == ExitStatus::over_threshold);

  const Source net = sample("caffe2/lenet.per_op.pb");
  CHECK(contains(gate_of(net, {net.bytes.substr(0, 30), {}}).err, "as if it were cut off"));
  CHECK(contains(
      gate_of(tflite_source(tflite_op("a", "A", 9)), tflite_source(tflite_op("a", "A", 0))).err,
      "is zero"));
}

TEST_CASE("a subgraph is in the total only if an op could have called it") {
  const auto in_total = [](const std::string& main, long time) {
    const Source source =
        model_of(subgraph(0, "main", main) + subgraph(1, "other", tflite_op("b:0", "ADD", time)));
    const bool is_in = *top_json(source)->breakdowns[0].in_total;
    CHECK(
        contains(output_of({"top"}, source), is_in ? "already in the total" : "not in the total"));
    return is_in;
  };
  CHECK(in_total(tflite_op("a:0", "WHILE", 100), 90));
  CHECK(in_total(tflite_op("a:0", "STABLEHLO_COMPOSITE", 100), 90));
  CHECK(!in_total(tflite_op("a:0", "CONV_2D", 100), 90));
  CHECK(!in_total(tflite_op("a:0", "CONV_2D", 900) + tflite_op("c:1", "IF", 10), 90));
}

TEST_CASE("another signature has its own runs and its own subgraphs") {
  const auto top =
      top_json(model_of(subgraph(0, "prefill", tflite_op("a:0", "ADD", 100)) +
                        subgraph(1,
                                 "body",
                                 "per_op_profiles { run_order: 2 times_called: 4 "
                                 "inference_microseconds { sum: 800 count: 8 } }") +
                        subgraph(2,
                                 "decode",
                                 "per_op_profiles { run_order: 1 node_type: 'WHILE' times_called: "
                                 "1 inference_microseconds { sum: 1000 count: 2 } }")));
  CHECK(*top->total_us == 100);
  CHECK(*top->breakdowns[0].total_us == 400);
  CHECK(!*top->breakdowns[0].in_total);
  CHECK(*top->breakdowns[1].total_us == 500);
}

TEST_CASE("the recorder's nested events stay in the total of the converted file") {
  const Source nested = model_of(subgraph(0, "", tflite_op("step/fft:0", "step/fft", 100)) +
                                 subgraph(1, "step/fft:0", tflite_op("window:0", "window", 90)) +
                                 subgraph(2, "step/fft:0/window:0", tflite_op("ADD:0", "ADD", 80)));
  const auto top = top_json(nested);
  CHECK((*top->breakdowns[0].in_total && *top->breakdowns[1].in_total));
  const Source log = sample("inputs/decompression.log");
  CHECK(*top_json({output_of({"convert", "--to", "binary", "--tick-hz", "1MHz"}, log), {}})
             ->breakdowns[0]
             .in_total);
}

TEST_CASE("each signature is gated by itself, and a called subgraph is not") {
  const auto with = [](const char* caller, long time) {
    const std::string main = subgraph(0, "prefill", tflite_op("a:0", caller, 1000));
    return model_of(time == 0 ? main : main + subgraph(1, "decode", tflite_op("b:0", "ADD", time)));
  };
  CHECK(gate_of(with("ADD", 100), with("ADD", 105)).status == ExitStatus::done);
  CHECK(gate_of(with("ADD", 100), with("ADD", 106)).status == ExitStatus::over_threshold);
  CHECK(gate_of(with("ADD", 0), with("ADD", 100)).status == ExitStatus::over_threshold);
  CHECK(gate_of(with("ADD", 100), with("ADD", 0)).status == ExitStatus::failed);
  CHECK(gate_of(with("WHILE", 100), with("WHILE", 900)).status == ExitStatus::done);
  CHECK(contains(gate_of(with("WHILE", 500), with("WHILE", 5000)).err, "decode grew by 900%"));
}

TEST_CASE("no lost or doubled line of the logged message passes with another total") {
  const Source whole = sample("benchmark_model/fast.proto_console.txt");
  const Words lines = lines_of(whole.bytes);
  for (std::size_t changed = 0; changed != lines.size(); ++changed) {
    for (const std::size_t copies : {0U, 2U}) {
      std::string log;
      for (std::size_t i = 0; i != lines.size(); ++i) {
        log += repeat(lines[i] + "\n", i == changed ? copies : 1);
      }
      const CommandResult printed = gate_of(whole, {log, {}});
      INFO(lines[changed], printed.err);
      CHECK((printed.status == ExitStatus::failed || contains(printed.out, "2.6 µs → 2.6 µs")));
    }
  }
}

TEST_CASE("--fail-op-above names an op that tripled while the total held") {
  const auto profile = [](long conv_us, long add_us, long tiny_us, int stddev = 0) {
    return tflite_source(tflite_op("conv:0", "CONV_2D", conv_us) +
                         tflite_op("add:1", "ADD", add_us, stddev) +
                         tflite_op("add:2", "ADD", tiny_us));
  };
  const auto judged = [&](const Source& after, Words flags = {}) {
    flags.insert(flags.begin(), {"diff", "--fail-above", "5", "--fail-op-above", "50"});
    return report(flags, {profile(9899, 100, 1), after});
  };
  const CommandResult tripled = judged(profile(9699, 300, 1));
  CHECK(tripled.status == ExitStatus::over_threshold);
  CHECK(tripled.err ==
        "profwire: error: the op add:1 grew by 200%, and --fail-op-above allows 50%\n");
  CHECK(judged(profile(9849, 150, 1)).status == ExitStatus::done);
  CHECK(judged(profile(9699, 300, 1, 320)).status == ExitStatus::failed);  // too noisy to tell
  CHECK(judged(profile(9819, 180, 1, 320)).status == ExitStatus::done);    // within its noise
  CHECK(judged(profile(9801, 100, 99)).status == ExitStatus::done);        // under 1%
  CHECK(judged(profile(9800, 100, 100)).status == ExitStatus::over_threshold);
  // The op is caught although its type as a whole grew by less, and the report does not show it.
  CHECK(judged(profile(9840, 40, 120), {"--by", "type", "-n", "1"}).status ==
        ExitStatus::over_threshold);
  CHECK(judged(profile(9699, 300, 1), {"--filter", "CONV*"}).status == ExitStatus::done);
  CHECK(judged(profile(9699, 300, 1), {"--filter", "none"}).status == ExitStatus::failed);
  // An op that is under 1% of the run is judged when it is asked for.
  const Words picked{"diff", "--fail-op-above", "50", "--filter", "add:2"};
  CHECK(report(picked, {profile(9899, 100, 1), profile(9801, 100, 99)}).status ==
        ExitStatus::over_threshold);
}

TEST_CASE("small ops are judged together, by type, and all that doubled") {
  const auto profile = [](bool has_one_type, long even_us, long odd_us) {
    std::string ops = tflite_op("big", "CONV_2D", 1000000);
    for (int i = 0; i != 20; ++i) {
      const std::string name = "small" + std::to_string(i);
      ops += tflite_op(name, has_one_type ? "ADD" : name, i % 2 == 0 ? even_us : odd_us);
    }
    return tflite_source(ops);
  };
  for (const bool has_one_type : {true, false}) {
    const auto judged = [&](long even_us, long odd_us) {
      return report({"diff", "--fail-op-above", "25"},
                    {profile(has_one_type, 1000, 1000), profile(has_one_type, even_us, odd_us)});
    };
    CHECK(judged(1250, 1250).status == ExitStatus::done);
    CHECK(judged(1990, 10).status == ExitStatus::done);
    CHECK(contains(judged(2100, 100).err, "10 small ops that each doubled grew by 110%"));
    CHECK(contains(judged(1251, 1250).err, "20 small ops of the type ADD grew") == has_one_type);
  }
}

TEST_CASE("an op whose tensor was renamed is judged against the one in its place") {
  const auto profile =
      [](const char* first, const char* second, long second_us, const std::string& more = "") {
        return tflite_source(tflite_op(first, "CONV_2D", 100) +
                             tflite_op(second, "CONV_2D", second_us) +
                             tflite_op("out", "SOFTMAX", 50) + more);
      };
  const auto judged = [&](const Source& after) {
    return report({"diff", "--fail-op-above", "25"}, {profile("conv_1", "conv_2", 900), after});
  };
  CHECK(judged(profile("a", "b", 900)).status == ExitStatus::done);
  CHECK(judged(profile("conv_2", "conv_3", 900)).status == ExitStatus::done);
  CHECK(judged(profile("conv", "conv_1", 900)).status == ExitStatus::done);
  CHECK(judged(profile("a", "b", 900, tflite_op("q", "QUANTIZE", 1))).status == ExitStatus::done);
  CHECK(judged(profile("conv_2", "conv_3", 900, tflite_op("q", "QUANTIZE", 1))).status ==
        ExitStatus::done);
  CHECK(contains(judged(profile("a", "b", 1800)).err, "the op b grew by 100%"));
  // A small op was put in front, and took the first number.
  CHECK(
      judged(tflite_source(tflite_op("conv_1", "CONV_2D", 1) + tflite_op("conv_2", "CONV_2D", 100) +
                           tflite_op("conv_3", "CONV_2D", 900) + tflite_op("out", "SOFTMAX", 50)))
          .status == ExitStatus::done);
  // Names that differ in more than a number have not shifted.
  CHECK(report({"diff", "--fail-op-above", "25"},
               {profile("stem", "body", 1000),
                tflite_source(tflite_op("stem", "CONV_2D", 1000) + tflite_op("out", "SOFTMAX", 50) +
                              tflite_op("r", "RESHAPE", 2))})
            .status == ExitStatus::over_threshold);
  // An op of the same type in another place is another op.
  const Source moved =
      tflite_source(tflite_op("conv_1", "CONV_2D", 100) + tflite_op("out", "SOFTMAX", 50) +
                    tflite_op("b", "CONV_2D", 3000));
  CHECK(contains(judged(moved).err, "b is new"));
}

TEST_CASE("a cold first call does not hide the growth of all the others") {
  // A first call of 10 ms, and 19 more.
  const auto profile = [](int later_us, int stddev) {
    return tflite_source(
        "per_op_profiles { name: 'a' times_called: 1 inference_microseconds { count: 20 max: 10000 "
        "min: " +
        std::to_string(later_us) + " sum: " + std::to_string(10000 + 19 * later_us) +
        " stddev: " + std::to_string(stddev) + " } }");
  };
  const auto judged = [&](const Source& after) {
    return report({"diff", "--fail-op-above", "10"}, {profile(1000, 1961), after}).status;
  };
  CHECK(judged(profile(3000, 1525)) == ExitStatus::over_threshold);
  CHECK(judged(profile(1300, 1896)) == ExitStatus::done);
}

TEST_CASE("a rare stall cannot be judged if it doubles the mean, and fails at tenfold") {
  // One of ten calls is slow, so the deviation is three times what it adds to the mean.
  const auto judged = [](int added_us) {
    return report({"diff", "--fail-op-above", "25"},
                  {tflite_source(tflite_op("a", "ADD", 100)),
                   tflite_source(tflite_op("a", "ADD", 100 + added_us, 3 * added_us))});
  };
  CHECK(judged(90).err.empty());
  CHECK(contains(judged(100).err, "cannot judge the op a: it at least doubled"));
  CHECK(judged(100).status == ExitStatus::failed);
  CHECK(judged(899).status == ExitStatus::failed);
  CHECK(judged(900).status == ExitStatus::over_threshold);

  const auto small_ops = [](int added_us) {
    return tflite_source(tflite_op("big", "CONV_2D", 100000) +
                         repeat(tflite_op("a", "ADD", 100 + added_us, 6 * added_us), 4));
  };
  CHECK(report({"diff", "--fail-op-above", "25"}, {small_ops(0), small_ops(300)}).status ==
        ExitStatus::failed);
}

TEST_CASE("--fail-op-above counts a new op as growth, and refuses broken figures") {
  const Source before = tflite_source(tflite_op("conv:0", "CONV_2D", 100));
  const Source after =
      tflite_source(tflite_op("pad:0", "PAD", 5) + tflite_op("conv:1", "CONV_2D", 100));
  const CommandResult added = report({"diff", "--fail-op-above", "50"}, {before, after});
  CHECK(added.status == ExitStatus::over_threshold);
  CHECK(contains(added.err, "pad:0 is new"));
  CHECK(!contains(added.err, "conv"));
  CHECK(report({"diff", "--fail-op-above", "50"}, {after, before}).status == ExitStatus::done);
  for (const Source& broken :
       {tflite_source(""), tflite_source(tflite_op("conv:0", "CONV_2D", 0))}) {
    const CommandResult refused = report({"diff", "--fail-op-above", "50"}, {before, broken});
    CHECK(refused.status == ExitStatus::failed);
    CHECK(contains(refused.err, "--fail-op-above cannot judge it"));
  }
}

}  // namespace
}  // namespace profwire::test
