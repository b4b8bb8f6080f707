// The public functions: documents, arenas, sinks, losses and round trips.
#include <sys/mman.h>

#include <string>

#include <doctest/doctest.h>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/schemas/prof_dag.hpp>

#include "formats/text/any_message.hpp"
#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"

namespace profwire::test {
namespace {

using prof_dag::ProfDAGProtos;

constexpr const char* one_stat = "stats {\n  name: \"Conv\"\n  mean: 1.5\n  stddev: 0\n}\n";

Losses losses_of(Form form, const AnyMessage& message) {
  const Result<Losses> result = message.write(form, discard_all);
  REQUIRE(result.ok());
  return *result;
}

void check_comes_back(Form form, const CorpusFile& file) {
  INFO(file.name);
  const AnyMessage message = AnyMessage::from_binary(file.type, read_bytes(file.path));
  std::string printed;
  const Result<Losses> losses = message.write(form, append_to(printed));
  REQUIRE(losses.ok());
  CHECK(!losses->any());
  CHECK((AnyMessage::from(form, file.type, printed).binary() == message.binary()));
}

TEST_CASE("a document is parsed from a temporary, and printed") {
  Document<ProfDAGProtos> document;
  REQUIRE(parse_text(std::string(one_stat), document).ok());
  CHECK(*document->stats[0].name == "Conv");
  REQUIRE(parse_json(to_json(*document), document).ok());
  CHECK(to_text(*document) == one_stat);
}

TEST_CASE("a failed parse leaves a document as it was") {
  Document<ProfDAGProtos> document;
  REQUIRE(parse_text(one_stat, document).ok());
  CHECK(!parse_text("net_name: 'a' }", document).ok());
  CHECK(!parse_json(R"({"netName": "a",)", document).ok());
  CHECK(to_text(*document) == one_stat);
}

TEST_CASE("a parse replaces the message, and a failed one empties it and gives back the arena") {
  FixedArena<1024> arena;
  ProfDAGProtos message;
  message.net_name = "old";
  REQUIRE(parse_text(one_stat, message, arena).ok());
  CHECK(to_text(message) == one_stat);
  const std::size_t used = arena.used();
  const ParseResult result = parse_text(repeat(one_stat, 100), message, arena);
  CHECK(result.status().code() == StatusCode::out_of_memory);
  CHECK(message.stats.empty());
  CHECK(arena.used() == used);
}

TEST_CASE("output goes to the sink in pieces, and stops when the sink fails") {
  Document<ProfDAGProtos> document;
  REQUIRE(parse_text(repeat(one_stat, 5000), document).ok());
  int calls = 0;
  const auto fail_second = [&calls](Bytes piece) {
    CHECK(piece.size() <= 32768);
    return ++calls % 2 != 0;
  };
  CHECK(write_text(*document, fail_second).status().code() == StatusCode::io_error);
  CHECK(write_json(*document, fail_second).status().code() == StatusCode::io_error);
  CHECK(calls == 4);
  CHECK(write_json(ProfDAGProtos(), refuse_all).status().code() == StatusCode::io_error);
}

TEST_CASE("a string that is too deep to print says so, and does not parse") {
  Document<ProfDAGProtos> document;
  REQUIRE(parse_text(one_stat, document).ok());
  TextOptions text_options;
  JsonOptions json_options;
  text_options.max_depth = json_options.max_depth = 0;
  CHECK(to_text(*document, text_options) == "... nesting is deeper than max_depth\n");
  CHECK(!parse_text(to_text(*document, text_options), document).ok());
  CHECK(!parse_json(to_json(*document, json_options), document).ok());
}

TEST_CASE("strings longer than the output buffer come back whole") {
  const std::string value = '"' + repeat("x", 100'000) + repeat("é\\n", 20'000) + '"';
  const AnyMessage message =
      AnyMessage::from(Form::text, proto3_type, "a_string: " + value + " some_bytes: " + value);
  for (const Form form : {Form::text, Form::json}) {
    CHECK((AnyMessage::from(form, proto3_type, message.in(form)).binary() == message.binary()));
  }
}

TEST_CASE("a string that is too large to encode is too large for text and JSON" *
          doctest::skip(sizeof(void*) < 8)) {
  // The pages are never touched, so they take no memory.
  constexpr std::size_t size = std::size_t{max_message_size} + 1;
  void* const pages = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(pages != MAP_FAILED);
  const Str huge = borrow(std::string_view(static_cast<const char*>(pages), size));
  every3::Everything with_string;
  every3::Everything with_bytes;
  with_string.a_string = with_bytes.some_bytes = huge;
  for (const every3::Everything* message : {&with_string, &with_bytes}) {
    CHECK(write_text(*message, discard_all).status().code() == StatusCode::too_large);
    CHECK(write_json(*message, discard_all).status().code() == StatusCode::too_large);
    CHECK(to_text(*message) == "... message is larger than 2 GiB - 1\n");
  }
  munmap(pages, size);
}

TEST_CASE("each form counts what it cannot carry") {
  const AnyMessage message = AnyMessage::from_binary(
      proto2_type,
      from_hex("09 010000000000f87f  15 0000c0ff"    // NaNs with a payload and with a sign
               "f901 000000000000f87f"               // the plain NaN
               "4a01ff  5201ff"                      // not UTF-8: a string, and bytes
               "9806 01  ba01 06 9b06 0801 9c06"));  // unknown here, and a group in a submessage
  for (const Form form : {Form::text, Form::json}) {
    const Losses losses = losses_of(form, message);
    CHECK(losses.any());
    CHECK(losses.altered_nans == 2);
    CHECK(losses.unknown_fields == 2);
    CHECK(losses.non_utf8_strings == (form == Form::json ? 1 : 0));
  }
}

TEST_CASE("the sample files come back through both forms, with no loss") {
  for (const CorpusFile& file : sample_files()) {
    check_comes_back(Form::text, file);
    check_comes_back(Form::json, file);
  }
}

// Its text is read back where it is compared with protoc's and libprotobuf's.
TEST_CASE("the shared corpus comes back through JSON, with no loss" * NEEDS_SHARED_DIR) {
  const std::vector<CorpusFile> files = shared_files();
  REQUIRE(!files.empty());
  for (const CorpusFile& file : files) check_comes_back(Form::json, file);
}

}  // namespace
}  // namespace profwire::test
