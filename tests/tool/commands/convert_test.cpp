#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

doctest::String warnings_of(const std::string& line, const std::string& input) {
  const Outcome outcome = run_tool(line, input);
  CHECK(outcome.status == 0);
  return outcome.err.c_str();
}

TEST_CASE("every sample comes back through text and JSON") {
  for (const CorpusFile& file : sample_files()) {
    const std::string bytes = read_bytes(file.path);
    INFO(file.name);
    CHECK(output_of("convert in --to binary", bytes) == bytes);
    CHECK(output_of("convert in --to binary", output_of("convert in --to json", bytes)) == bytes);
    CHECK(output_of("convert in --to binary", output_of("convert in --to text", bytes)) ==
          output_of("convert in --to binary --sort-maps", bytes));
  }
}

TEST_CASE("convert writes what libprotobuf does for each wire vector") {
  for (const std::vector<std::string>& row : read_table(data_path("wire.tsv"))) {
    const Outcome outcome =
        run_tool("convert in --from binary --to binary --sort-maps --type " + row[1],
                 from_hex(row[2]));
    INFO(row[0], ": ", outcome.err);
    CHECK(outcome.status == (row[3] == "reject" ? 1 : 0));
    if (row[3] != "reject") CHECK(to_hex(outcome.out) == to_hex(from_hex(row[3])));
  }
}

TEST_CASE("JSON keeps the declared names and sorts maps when asked") {
  const std::string log = R"({"idToString": {"2": "b", "1": "a"}})";
  const std::string convert = "convert in --type OpLogProto --to json --delimited";
  CHECK(output_of(convert, log) == "{\"idToString\":{\"2\":\"b\",\"1\":\"a\"}}\n");
  CHECK(output_of(convert + " --proto-names --sort-maps", log) ==
        "{\"id_to_string\":{\"1\":\"a\",\"2\":\"b\"}}\n");
}

TEST_CASE("what a form cannot carry draws a warning") {
  const std::string whole = sample("caffe2/lenet.per_type.pb");
  const std::string unknown = whole + number_field(98, 1) + number_field(99, 1);
  CHECK(warnings_of("convert in --to json", unknown) ==
        "profwire: warning: in: the JSON leaves out 2 unknown fields\n");
  CHECK(warnings_of("convert in --to text", unknown) == Contains("2 unknown fields by number"));
  CHECK(warnings_of("convert in --to binary", unknown) == "");

  const std::string latin1 = whole + payload_field(3, payload_field(3, "gr\xF6\xDF"));
  CHECK(warnings_of("convert in --to json", latin1) == Contains("not UTF-8 in 1 string"));
  CHECK(warnings_of("convert in --to text", latin1) == "");

  const std::string negative_nan = whole + payload_field(3, from_hex("25 0000c0ff"));
  CHECK(warnings_of("convert in --to json", negative_nan) == Contains("sign or payload of 1 NaN"));
  CHECK(warnings_of("convert in --to text", negative_nan) == Contains("sign or payload of 1 NaN"));
}

TEST_CASE("a delimited stream comes back through every form, empty messages too") {
  const std::string stream = with_length("") + with_length(sample("tflite/tiny_builtin.pb")) +
                             with_length("") + with_length(sample("tflite/while_rnn_builtin.pb"));
  for (const std::string form : {"binary", "text", "json"}) {
    const std::string converted = output_of("convert in --delimited --to " + form, stream);
    CHECK(output_of("convert in --delimited --to binary", converted) == stream);
    CHECK(searchable(output_of("check in --delimited", converted)) == Contains(", 4 messages, "));
    CHECK(error_of("top in", converted) == Contains("--delimited"));
  }
}

TEST_CASE("--delimited puts a length before a lone message, and is otherwise told to be wrong") {
  for (const CorpusFile& file : sample_files()) {
    const std::string bytes = read_bytes(file.path);
    INFO(file.name);
    CHECK(output_of("convert in --delimited --to binary", bytes) == with_length(bytes));
    CHECK(output_of("convert in --delimited --to binary", with_length(bytes)) ==
          with_length(bytes));
    CHECK(error_of("top in --delimited", bytes) == Contains("leave out --delimited"));
  }
}

TEST_CASE("an error in a stream tells which message, and counts from the start of the file") {
  const std::string first = with_length(sample("tflite/tiny_builtin.pb"));
  CHECK(error_of("convert in --delimited --to binary", first + first.substr(0, 100)) ==
        Contains("message 2, byte 454: the input is cut off: it ends after 554 bytes, at least 354 "
                 "too soon"));
  CHECK(error_of("top in --delimited", first + "\x80") ==
        Contains("message 2, byte 454: the input is cut off"));
  CHECK(error_of("top in --delimited", first + with_length(from_hex("1a01 00"))) ==
        Contains("message 2, byte 457, in runtime_profile: "));
  CHECK(error_of("top in --delimited",
                 "{\"netName\": \"a\"}\n{\"netName\": \"b\"} {\"netName\": 3}") ==
        Contains("message 3, line 2, column 30, in net"));
  CHECK(error_of("top in --delimited --type OpLog", "") == Contains("holds no message"));
}

TEST_CASE("the memory limit is for a stream as a whole") {
  std::string stream;
  for (int i = 0; i != 100; ++i) stream += with_length(sample("tflite/tiny_builtin.pb"));
  CHECK(error_of("top in --delimited --max-memory 20K", stream) == Contains("raise --max-memory"));
  CHECK(error_of("top in --delimited --max-memory 20K --type GraphNodeProto",
                 std::string(1000, '\0')) == Contains("raise --max-memory"));
}

TEST_CASE("a file is replaced only by a form that holds all of it") {
  const auto is_replaced = [](const std::string& line, const std::string& input) {
    MemoryHost host;
    host.files["in"] = input;
    const Outcome outcome = run_on(host, line + " in -o in");
    CHECK(outcome.status == (host.files["in"] != input ? 0 : 1));
    return host.files["in"] != input;
  };
  const std::string whole = sample("caffe2/lenet.per_type.pb");
  const std::string text = "net_name: 'a'\n";
  CHECK(is_replaced("convert --to json", whole));
  CHECK(is_replaced("convert --to binary", text));
  CHECK(!is_replaced("convert --to binary", text + "# message 1 is from the old board\n"));
  const auto saved_as_utf16 = [](const std::string& plain) { return "\xFF\xFE" + as_utf16(plain); };
  CHECK(is_replaced("convert --to binary", saved_as_utf16(text)));
  CHECK(!is_replaced("convert --to binary", saved_as_utf16("net_name: 'a \\' b' # mine\n")));
  CHECK(!is_replaced("export --to svg", whole));
  const std::string dump = output_of("convert in --to binary", sample("inputs/gates/kws.log"));
  CHECK(!is_replaced("convert --delimited --to json",
                     with_length(sample("tflite/tiny_builtin.pb")) + with_length(dump)));
  CHECK(!is_replaced("convert --to json", sample("inputs/gates/unknown-field.pb")));
  CHECK(!is_replaced("convert --to binary", sample("inputs/gates/kws.log")));
  CHECK(!is_replaced("convert --to binary", sample("release-1.1/payload.pb")));
  CHECK(!is_replaced("convert --to text", dump));
}

TEST_CASE("binary output to a terminal is refused, and text is not") {
  for (const std::string line : {"convert in --to binary",
                                 "export in --to pprof",
                                 "convert in --to text",
                                 "convert in --to binary -o out"}) {
    MemoryHost host;
    host.display.is_terminal = true;
    host.files["in"] = sample("tflite/tiny_builtin.pb");
    const Outcome outcome = run_on(host, line);
    const bool is_refused = line == "convert in --to binary" || line == "export in --to pprof";
    CHECK(outcome.status == (is_refused ? 2 : 0));
    CHECK((outcome.err.find("use -o FILE") != std::string::npos) == is_refused);
    CHECK(outcome.out.empty() == (line != "convert in --to text"));
  }
}

}  // namespace
}  // namespace profwire::test
