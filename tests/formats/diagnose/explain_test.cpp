#include <doctest/doctest.h>

#include <string>
#include <utility>

#include <profwire/formats/explain.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/memory_host.hpp"
#include "support/temporary_folder.hpp"
#include "support/wire_bytes.hpp"
#include "tool/commands/run.hpp"

namespace profwire::test {
namespace {

using prof_dag::ProfDAGProtos;
using tflite_profiling::BenchmarkProfilingData;
using tfprof::AdviceProto;
using tfprof::GraphNodeProto;

template <class Message>
std::string explained(const std::string& bytes, const DecodeOptions& options = {}) {
  Document<Message> document;
  return explain_decode<Message>(bytes, document.decode(bytes, options), options);
}

template <class Message>
std::string explained_encoding(const Message& message, const EncodeOptions& options = {}) {
  std::string bytes;
  return explain_encode(message, encode_to(message, bytes, options), options);
}

// One stat of 15 bytes: its tag and length take 2, and its three fields take 3, 5 and 5.
std::string whole_stat() { return payload_field(1, from_hex("0a0161 150000803f 1d00000000")); }

TEST_CASE("a status that is ok has no explanation") {
  const Document<ProfDAGProtos> document;
  CHECK(explained<ProfDAGProtos>(whole_stat()).empty());
  CHECK(explained_encoding(*document).empty());
  CHECK(explain_load(document, "a.pb", Status()).empty());
  CHECK(explain_save(document, "a.pb", Status()).empty());
}

TEST_CASE("a cut-off message is explained at its innermost field") {
  const std::string op = payload_field(3, payload_field(5, "conv"));
  const std::string whole = payload_field(3, payload_field(1, op + op + op));
  CHECK(explained<BenchmarkProfilingData>(whole.substr(0, whole.size() - 3)) ==
        "byte 22, in runtime_profile.subgraph_profiles[0].per_op_profiles[2].name: the input is "
        "cut off: it ends after 25 bytes, at least 3 too soon; copy it again once its writer has "
        "finished");
}

TEST_CASE("each way to be malformed is told with its place") {
  const std::pair<const char*, const char*> faults[] = {
      {"00", "byte 4, in children[1]: the tag is malformed"},
      {"0f", "byte 4, in children[1]: the tag is malformed"},
      {"f8ffffff7f00", "byte 4, in children[1]: the tag is malformed"},
      {"1001 0c", "byte 6, in children[1]: the tag is malformed"},
      {"2b 0801", "byte 4, in children[1].(field 5): the field is malformed"},
      {"10 ffffffffffffffffffff01", "byte 4, in children[1].exec_micros: the varint is malformed"},
      {"0a 05 6162", "byte 4, in children[1].name: the field is malformed"},
      {"0a ffffffff0f", "byte 4, in children[1].name: the length is malformed"},
      {"7a05 1203 000000", "byte 6, in children[1].tensor_value.value_double: the packed list"},
  };
  for (const auto& [hex, start] : faults) {
    const std::string bytes = payload_field(12, "") + payload_field(12, from_hex(hex));
    CHECK(doctest::String(explained<GraphNodeProto>(bytes).c_str()) == doctest::Contains(start));
  }
}

TEST_CASE("a path goes through a map by its key") {
  const std::string checker = payload_field(2, "fine") + payload_field(2, "ab\xFF");
  CHECK(explained<AdviceProto>(
            payload_field(1, payload_field(1, "cpu") + payload_field(2, checker))) ==
        "byte 15, in checkers[\"cpu\"].reports[1]: the string is not valid UTF-8 from its byte 2 "
        "on, which proto3 forbids");
  const std::string shape = payload_field(2, from_hex("00"));
  CHECK(explained<GraphNodeProto>(payload_field(16, shape + number_field(1, ~std::uint64_t{2})))
            .find("in input_shapes[-3]: ") != std::string::npos);
}

TEST_CASE("a missing required field is named") {
  CHECK(explained<ProfDAGProtos>(whole_stat() + payload_field(1, from_hex("0a0161 1d00000000"))) ==
        "byte 17, in stats[1].mean: the required field is missing; allow_partial accepts that");
}

TEST_CASE("an error about a limit names its option, and a long path is shortened") {
  DecodeOptions shallow;
  shallow.max_depth = 19;
  CHECK(explained<GraphNodeProto>(nested_fields({12}, 30), shallow) ==
        "byte 38, in children[0].children[0].children[0].(13 more).children[0].children[0]."
        "children[0].children[0]: nesting is deeper than 19 levels; raise max_depth");
  DecodeOptions frugal;
  frugal.max_memory = 16;
  CHECK(explained<GraphNodeProto>(number_field(2, 1) + payload_field(12, ""), frugal) ==
        "byte 2, in children[0]: the message needs more than 16 bytes of memory; raise max_memory");
}

TEST_CASE("a full arena is explained with the field that needed it") {
  const std::string bytes = whole_stat();
  FixedArena<16> arena;
  ProfDAGProtos message;
  CHECK(explain_decode<ProfDAGProtos>(bytes, decode(bytes, message, arena)) ==
        "byte 0, in stats[0]: the arena or the heap is out of memory");
}

TEST_CASE("bytes that do not have the status's fault get what the status says") {
  const std::string bytes = whole_stat();
  CHECK(explain_decode<ProfDAGProtos>(bytes, Status(StatusCode::malformed, 900, 3)) ==
        "byte 900, field 3: input is malformed");
}

TEST_CASE("a failed encode names the field") {
  Document<ProfDAGProtos> dag;
  REQUIRE(dag.decode(whole_stat()).ok());
  dag->stats.add(dag.arena()).name = "b";
  dag->stats[1].mean = 1.0F;
  CHECK(explained_encoding(*dag) ==
        "in stats[1].stddev: the required field is missing; allow_partial accepts that");

  Document<AdviceProto> advice;
  advice->checkers.ensure(advice.arena(), "a").reports.add(advice.arena(), "\xC3");
  CHECK(explained_encoding(*advice) ==
        "in checkers[\"a\"].reports[0]: the string is not valid UTF-8 from its byte 0 on, which "
        "proto3 forbids");
  EncodeOptions shallow;
  shallow.max_depth = 1;
  CHECK(explained_encoding(*advice, shallow) ==
        "in checkers[\"a\"]: nesting is deeper than 1 level; raise max_depth");

  advice.clear();
  advice->checkers.ensure(advice.arena(), "k\xFF");
  CHECK(explained_encoding(*advice).find("in checkers[\"k\\xFF\"]: the string is not valid") == 0);
}

TEST_CASE("a buffer that is too small is told the size") {
  Document<ProfDAGProtos> dag;
  REQUIRE(dag.decode(whole_stat()).ok());
  unsigned char buffer[8];
  CHECK(explain_encode(*dag, encode(*dag, buffer).status()) ==
        "the output buffer is too small: the message takes 15 bytes");
}

TEST_CASE("a failed load or save starts with the file's name") {
  const TemporaryFolder folder;
  Document<ProfDAGProtos> dag;
  const std::string absent = folder.path("absent/a.pb");
  CHECK(explain_load(dag, absent, dag.load(absent)) == absent + ": No such file or directory");
  CHECK(explain_save(dag, absent, dag.save(absent)) == absent + ": No such file or directory");

  const std::string packed = folder.write("a.pb", from_hex("1f8b0800"));
  CHECK(explain_load(dag, packed, dag.load(packed)) ==
        packed + ": the input is gzip-compressed; unpack it with gunzip");
  dag->stats.add(dag.arena());
  CHECK(explain_save(dag, packed, dag.save(packed)).find(packed + ": in stats[0].name: ") == 0);
}

TEST_CASE("a device is not read again to explain a failed load") {
  const Document<ProfDAGProtos> dag;
  CHECK(explain_load(dag, "/dev/zero", Status(StatusCode::truncated, 7, 1)) ==
        "/dev/zero: byte 7, field 1: input is cut off");
}

TEST_CASE("the library and the tool explain in the same words") {
  const std::string whole = read_bytes(data_path("tflite/mobilenet_v2_builtin.pb"));
  for (const std::string& bytes : {whole.substr(0, 6000),
                                   whole + std::string(40, '\xFF'),
                                   whole.substr(0, 900) + whole.substr(901) + 'x'}) {
    MemoryHost host;
    host.files["a.pb"] = bytes;
    CHECK(tool::run({"top", "a.pb", "--type", "BenchmarkProfilingData"}, host) ==
          tool::ExitStatus::failed);
    CHECK(host.err == "profwire: error: a.pb: " + explained<BenchmarkProfilingData>(bytes) + '\n');
  }
}

}  // namespace
}  // namespace profwire::test
