#include "tool/commands/arguments.hpp"

#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/version.hpp>

#include "support/hex.hpp"
#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"
#include "tool/common/enum_table.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/quantity.hpp"
#include "tool/common/safe_text.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

tool::Options options_of(const std::string& line) {
  const tool::Request request = tool::parse_arguments(words_of(line));
  INFO(line);
  REQUIRE(request.error + request.text == "");
  return request.options;
}

doctest::String misuse_of(const std::string& line) { return error_of(line, "", 2); }

// row_for() asserts this, so a value of an enum that has no row does not compile.
enum class Suit : std::uint8_t { hearts, spades, count };
struct SuitRow {
  Suit id;
};
constexpr SuitRow every_suit[] = {{Suit::hearts}, {Suit::spades}};
constexpr SuitRow one_suit[] = {{Suit::hearts}};
constexpr SuitRow swapped_suits[] = {{Suit::spades}, {Suit::hearts}};
static_assert(tool::has_a_row_for_each_value(every_suit));
static_assert(!tool::has_a_row_for_each_value(one_suit));
static_assert(!tool::has_a_row_for_each_value(swapped_suits));

TEST_CASE("flags stand anywhere, with their values attached or apart") {
  const tool::Options top = options_of("top --by=type a.pb -n5 --metric flops --format json");
  CHECK(top.files == std::vector<std::string>{"a.pb"});
  CHECK(top.report.by == tool::Grouping::type);
  CHECK(top.report.row_limit == 5);
  CHECK(top.report.metric == tool::Metric::flops);
  CHECK(top.report.format == tool::ReportFormat::json);

  const tool::Options exporting =
      options_of("export - --to model-explorer -o out --from log --tick-hz 48MHz --dump 2");
  CHECK(exporting.export_to == tool::ExportFormat::model_explorer);
  CHECK(exporting.output == "out");
  CHECK(exporting.input.from == tool::Form::log);
  CHECK(exporting.input.tick_hz == 48000000);
  CHECK(exporting.input.dump == 2);
  CHECK(options_of("diff a b --fail-above 2.5%").report.fail_above_percent == 2.5);
}

TEST_CASE("after two dashes every word is a file") {
  CHECK(options_of("check -- --help -n").files == std::vector<std::string>{"--help", "-n"});
}

TEST_CASE("bad usage exits with 2 and says what would do") {
  CHECK(misuse_of("") == Contains("Usage: profwire COMMAND"));
  CHECK(misuse_of("tpo a") ==
        Contains("no command 'tpo'; the commands are top, diff, convert, export, check"));
  CHECK(misuse_of("--type OpLog top a") == Contains("a command must come before '--type'"));
  CHECK(misuse_of("top") == Contains("top needs FILE"));
  CHECK(misuse_of("diff a") == Contains("diff needs OLD NEW"));
  CHECK(misuse_of("convert a b") == Contains("'b' is one too many"));
  CHECK(misuse_of("diff - -") == Contains("only once"));
  CHECK(misuse_of("convert a") == Contains("convert needs --to binary|text|json"));
  CHECK(misuse_of("convert a --to svg") == Contains("--to takes binary|text|json, not 'svg'"));
  CHECK(misuse_of("convert a --to log") == Contains("--to takes binary|text|json, not 'log'"));
  CHECK(misuse_of("convert a --to text --proto-names") == Contains("only with --to json"));
  CHECK(misuse_of("top a --to text") ==
        Contains("top has no option '--to'\nSee 'profwire top --help'"));
  CHECK(misuse_of("top a --by") == Contains("--by takes op|type"));
  CHECK(misuse_of("top a --delimited=yes") == Contains("takes no value"));
  for (const char* flag : {"-n 0",
                           "-n -1",
                           "-n 3x",
                           "--max-depth 4294967296",
                           "--max-memory 1X",
                           "--tick-hz 0",
                           "--tick-hz 4294967296",
                           "--dump 0",
                           "--from="}) {
    CHECK(misuse_of(std::string("top a ") + flag) == Contains(" takes "));
  }
  CHECK(misuse_of("diff a b --fail-above nan") == Contains("takes a percentage"));
}

TEST_CASE("sizes and rates take units") {
  CHECK(tool::parse_size("4096") == 4096);
  CHECK(tool::parse_size("64M") == 67108864);
  CHECK(tool::parse_size("1.5GiB") == 1610612736);
  CHECK(tool::parse_size("2kb") == 2000);
  CHECK(tool::parse_frequency("32.768kHz") == 32768);
  CHECK(tool::parse_frequency("480M") == 480000000);
  for (const char* text :
       {"", "M", ".", "1.2.3", "-1", "1iB", "1 M", "99999999999T", "18446744073709551616"}) {
    INFO(std::string(text));
    CHECK(!tool::parse_size(text));
  }
  CHECK(!tool::parse_frequency("1.5"));
  CHECK(!tool::parse_frequency("48MB"));
}

TEST_CASE("every command has help with an example, in 80 columns") {
  for (const std::string command : {"top", "diff", "convert", "export", "check"}) {
    const std::string help = output_of(command + " --bad --help", "");
    CHECK(searchable(help) == Contains(("Examples:\n  profwire " + command).c_str()));
    CHECK(searchable(help) == Contains("--max-memory SIZE"));
    CHECK(output_of("help " + command, "") == help);
    CHECK(searchable(output_of("--help", "")) == Contains(("\n  " + command + ' ').c_str()));
    for (const std::string& line : lines_of(help + output_of("-h", ""))) {
      CHECK_MESSAGE(line.size() <= 80, line);
      if (line.find("  profwire ") == 0) options_of(line.substr(11));
    }
  }
  CHECK(output_of("--version", "") == "profwire " PROFWIRE_VERSION_STRING "\n");
}

TEST_CASE("every type goes by its full name and by its short one") {
  REQUIRE(tool::known_types().size() != 0);
  for (const tool::KnownType& type : tool::known_types()) {
    const std::string name(tool::unique_name(type));
    INFO(name);
    CHECK(tool::find_type(name) == &type);
    if (&type == &tool::known_type<tfprof_legacy::OpLogEntry>()) continue;
    CHECK(tool::find_type(name.substr(name.rfind('.') + 1)) == &type);
  }
  CHECK(tool::find_type("OpLogEntry") == &tool::known_type<tfprof::OpLogEntry>());
  CHECK(tool::find_type("NodeProto") == nullptr);
  CHECK(tool::find_type("") == nullptr);
}

TEST_CASE("an unknown type gets the list of known ones") {
  const doctest::String error = misuse_of("check a --type GraphDef");
  CHECK(error == Contains("not 'GraphDef'"));
  CHECK(error == Contains("\n  caffe2.ProfDAGProtos\n"));
  CHECK(error == Contains("\n  tflite.profiling.BenchmarkProfilingData\n"));
}

TEST_CASE("users' text cannot steer a terminal") {
  CHECK(tool::safe_text("a\x1b[2J\n\t\x7F") == "a\\x1b[2J\\n\\t\\x7f");
  CHECK(tool::safe_text(from_hex("c29b e280ae ff e282")) == "\\u009b\\u202e\\xff\\xe2\\x82");
  CHECK(tool::safe_text("größe 卷积 C:\\x") == "größe 卷积 C:\\x");
  CHECK(error_of("top a\x1b[2J") == "profwire: error: a\\x1b[2J: No such file or directory\n");
}

}  // namespace
}  // namespace profwire::test
