// Tests of --filter, --by scope and diff's -n.
#include "tool/profile/selection.hpp"

#include <algorithm>
#include <string>

#include <doctest/doctest.h>

#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

using tool::matches_glob;

Source scopes(long second_conv_us = 30) {
  const auto node = [](const char* name, long time_us) {
    return std::string("children { name: '") + name + "' exec_micros: " + std::to_string(time_us) +
           " }";
  };
  return text_source("GraphNodeProto",
                     "name: '_TFProfRoot' " + node("a/x/conv", 40) +
                         node("a/y/conv", second_conv_us) + node("a/y/relu", 5) +
                         node("b/relu", 15) + node("loss", 10));
}

TEST_CASE("a pattern matches whole names, with * and ? alone special") {
  CHECK(matches_glob("CONV*", "CONV_2D"));
  CHECK(!matches_glob("CONV", "CONV_2D"));
  CHECK(!matches_glob("conv*", "CONV_2D"));
  CHECK(matches_glob("*a*b", "aab/acb"));
  CHECK(!matches_glob("*a*b", "aab/ac"));
  CHECK(matches_glob("[out]:?", "[out]:3"));
  CHECK(matches_glob("模?**", "模型"));
  CHECK(!matches_glob("模??", "模型"));
  CHECK(!matches_glob("*a*a*a*a*a*a*a*a*b", std::string(100000, 'a')));
}

TEST_CASE("--filter keeps ops by name or type, and their shares stay those of the whole") {
  const auto top = top_json(scopes(), {"--filter", "*conv"});
  CHECK(*top->total_us == 100);
  CHECK(*top->filter->total_us == 70);
  CHECK(*top->filter->share == 0.7);
  REQUIRE(top->rows.size() == 2);
  CHECK(*top->rows[0].share == 0.4);
  CHECK(contains(output_of({"top", "--filter", "*conv"}, scopes()),
                 "2 ops · 70 µs · 70.0% of the total"));
  const Source typed = tflite_source(tflite_op("x", "ADD", 1) + tflite_op("y", "MUL", 3));
  CHECK(*top_json(typed, {"--filter", "MUL"})->filter->share == 0.75);
}

TEST_CASE("a filter that keeps nothing says so, in every format") {
  for (const char* format : {"table", "csv", "json"}) {
    const Words flags{"--filter", "conv", "--format", format};
    for (Words command : {Words{"top"}, Words{"diff"}}) {
      const std::vector<Source> files(command[0] == "top" ? 1 : 2, scopes());
      command.insert(command.end(), flags.begin(), flags.end());
      const CommandResult printed = report(command, files);
      CHECK(printed.status == ExitStatus::done);
      CHECK(contains(printed.err, "no op matches \"conv\""));
      CHECK(!contains(printed.out, "no runs"));
    }
  }
}

TEST_CASE("--by scope adds up to the depth asked for, after the filter") {
  const auto rows = [](const Words& flags) {
    const auto top = top_json(scopes(), flags);
    std::string text;
    for (const TopRow& row : top->rows) {
      text += std::string(*row.name) + '=' + std::to_string(static_cast<int>(*row.time_us)) + ' ';
    }
    return text;
  };
  CHECK(rows({"--by", "scope"}) == "a=75 b=15 loss=10 ");
  CHECK(rows({"--by", "scope", "--depth", "2"}) == "a/x=40 a/y=35 b/relu=15 loss=10 ");
  CHECK(rows({"--by", "scope", "--filter", "*relu"}) == "b=15 a=5 ");
  CHECK(report({"top", "--depth", "2"}, {scopes()}).status == ExitStatus::bad_usage);
}

TEST_CASE("the code view's scopes are its Python lines") {
  const Source view = text_source("MultiGraphNodeProto", R"(name: '_TFProfRoot'
    children { name: 'm.py:1:f' children { name: 'm.py:7:g' exec_micros: 3 graph_nodes { name: 'a/b' exec_micros: 3 } }
                                children { name: 'm.py:8:g' exec_micros: 4 } })");
  CHECK(*top_json(view, {"--by", "scope"})->rows[0].name == "m.py:1:f");
  CHECK(*top_json(view, {"--by", "scope"})->rows[0].time_us == 7);
  CHECK(*top_json(view, {"--by", "scope", "--depth", "2"})->rows[1].name == "m.py:1:f > m.py:7:g");
}

TEST_CASE("the scopes of real files add up to their total at any depth") {
  for (const char* name : {"tensorflow/tiny.code.pb",
                           "tensorflow/tiny.profile.pb",
                           "tensorflow/tiny.op.pb",
                           "tflite/while_rnn_builtin.pb"}) {
    for (const char* depth : {"1", "3", "999"}) {
      const auto top = top_json(sample(name), {"--by", "scope", "--depth", depth});
      double sum = 0;
      for (const TopRow& row : top->rows) sum += *row.time_us;
      CHECK(sum == doctest::Approx(*top_json(sample(name))->total_us));
    }
  }
}

TEST_CASE("diff filters both sides alike, and warns of scopes that cannot match") {
  const Source view{"name: '_TFProfRoot' children { name: 'a/conv' exec_micros: 5 run_count: 1 }",
                    {}};
  const Source typed{tflite_source(tflite_op("a/conv", "Conv2D", 5)).bytes, {}};
  CHECK(diff_json(view, typed, {"--filter", "Conv*"})->rows.empty());
  CHECK(*diff_json(view, typed, {"--filter", "*conv"})->filter->change_percent == 0);
  CHECK(contains(report({"top", "--filter", "Conv*"}, {view}).err, "has no types"));
  CHECK(contains(report({"diff", "--by", "scope"}, {view, typed}).err, "of different kinds"));
}

TEST_CASE("diff takes a filter, scopes and -n") {
  const auto by_scope = diff_json(scopes(), scopes(37), {"--by", "scope", "-n", "1"});
  CHECK(*by_scope->row_count == 3);
  REQUIRE(by_scope->rows.size() == 1);
  CHECK(*by_scope->rows[0].name == "a");
  CHECK(*by_scope->rows[0].change_us == 7);

  const auto filtered = diff_json(scopes(), scopes(37), {"--filter", "*conv"});
  CHECK(*filtered->change_percent == 7);
  CHECK(*filtered->filter->change_percent == 10);
  const CommandResult gate =
      report({"diff", "--filter", "*conv", "--fail-above", "8"}, {scopes(), scopes(37)});
  CHECK(gate.status == ExitStatus::over_threshold);
  CHECK(contains(gate.out, "70 µs → 77 µs"));

  const std::string csv =
      report({"diff", "-n", "2", "--format", "csv"}, {scopes(), scopes(37)}).out;
  CHECK(std::count(csv.begin(), csv.end(), '\n') == 3);
}

}  // namespace
}  // namespace profwire::test
