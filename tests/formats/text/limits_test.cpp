// Depth and memory, which text and JSON bound as the binary form does.
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"

namespace profwire::test {
namespace {

std::string chain(Form form, std::size_t depth) {
  return form == Form::text ? repeat("next{", depth) + repeat("}", depth)
                            : '{' + repeat("\"next\":{", depth) + repeat("}", depth + 1);
}

StatusCode code_at_depth(Form form, const std::string& type, const std::string& input,
                         std::uint32_t max_depth) {
  ParseOptions options;
  options.max_depth = max_depth;
  options.ignore_unknown = true;
  return AnyMessage(type).parse(form, input, options).status().code();
}

void check_needs_depth(Form form, const std::string& type, const std::string& input,
                       std::uint32_t depth) {
  CHECK(code_at_depth(form, type, input, depth) == StatusCode::ok);
  if (depth != 0) CHECK(code_at_depth(form, type, input, depth - 1) == StatusCode::too_deep);
}

TEST_CASE("reading and writing need the depth that the binary file has") {
  for (const CorpusFile& file : sample_files()) {
    INFO(file.name);
    const AnyMessage message = AnyMessage::from_binary(file.type, read_bytes(file.path));
    for (const Form form : {Form::text, Form::json}) {
      check_needs_depth(form, file.type, message.in(form), file.depth);
      CHECK(message.write(form, discard_all, file.depth).ok());
      if (file.depth == 0) continue;
      CHECK(message.write(form, discard_all, file.depth - 1).status().code() ==
            StatusCode::too_deep);
    }
  }
}

TEST_CASE("a map entry is a level, and so is an unknown block") {
  check_needs_depth(Form::text, proto2_type, "switch_by_id [] int32s: [1] x: [1]", 0);
  check_needs_depth(Form::json, proto2_type, R"({"switchById": {}, "x": [1]})", 0);
  check_needs_depth(Form::text, proto2_type, "switch_by_id {}", 1);
  check_needs_depth(Form::json, proto2_type, R"({"switchById": {"0": 0}})", 1);
  check_needs_depth(Form::text, proto2_type, "part_by_name { value { id: 1 } }", 2);
  check_needs_depth(Form::json, proto2_type, R"({"partByName": {"": {"id": 1}}})", 2);
  check_needs_depth(Form::text, proto2_type, "switch_by_id { x [{ y {} }, { y {} }] }", 3);
  check_needs_depth(Form::json, proto2_type, R"({"next": {"x": [{"y": {}}, {"y": {}}]}})", 3);
}

TEST_CASE("an unknown group is a level when it is written") {
  const AnyMessage message = AnyMessage::from_binary(proto3_type, from_hex("9b06 0b 0c 9c06"));
  for (const Form form : {Form::text, Form::json}) {
    CHECK(message.write(form, discard_all, 2).ok());
    CHECK(message.write(form, discard_all, 1).status().code() == StatusCode::too_deep);
  }
}

TEST_CASE("4,096 levels go through both forms by default, and one more is refused") {
  for (const Form form : {Form::text, Form::json}) {
    const AnyMessage message = AnyMessage::from(form, proto2_type, chain(form, 4096));
    CHECK(message.write(form, discard_all).ok());
    const ParseResult result = AnyMessage(proto2_type).parse(form, chain(form, 4097));
    CHECK(result.status().code() == StatusCode::too_deep);
    CHECK(result.cause() == "nesting is deeper than max_depth (4096)");
  }
}

TEST_CASE("a million levels are refused at the limit, in skipped values too") {
  const auto check_refused = [](Form form, const char* start, const std::string& level) {
    INFO(level);
    ParseOptions options;
    options.ignore_unknown = true;
    const std::string input = start + repeat(repeat(level, 1000), 1000);
    const Status status = AnyMessage(proto2_type).parse(form, input, options).status();
    CHECK(status.code() == StatusCode::too_deep);
    CHECK(status.offset() < 4110 * level.size());
  };
  for (const char* level : {"next<", "x{", "x:[{", "part_by_name{value{whole{"}) {
    check_refused(Form::text, "", level);
  }
  for (const char* level : {R"("next":{)", R"("x":{)", R"("x":[{)"}) {
    check_refused(Form::json, "{", level);
  }
  check_refused(Form::json, "{\"x\":", "[");
}

TEST_CASE("no max_depth can overflow the stack, and JSON stays linear in the depth") {
  constexpr std::uint32_t depth = 100'000;
  ParseOptions options;
  options.max_depth = depth;
  for (const Form form : {Form::text, Form::json}) {
    AnyMessage message(proto2_type);
    REQUIRE(message.parse(form, chain(form, depth), options).ok());
    std::size_t size = 0;
    const auto count = [&size](Bytes piece) {
      return (size += piece.size()) < 500 * std::size_t{depth};
    };
    CHECK(message.write(Form::json, count, depth).ok());
  }
}

TEST_CASE("small input cannot ask for more than the default memory limit") {
  const std::string elements = repeat(repeat("{},", 1000), 400);
  for (const Form form : {Form::text, Form::json}) {
    const std::string input = form == Form::text ? "children [" + elements + "{}]"
                                                 : "{\"children\": [" + elements + "{}]}";
    const ParseResult result = AnyMessage(proto3_type).parse(form, input);
    CHECK(result.status().code() == StatusCode::memory_limit);
    CHECK(result.cause() == "message needs more than max_memory (" +
                                std::to_string((64U << 20U) + 64 * input.size()) + " bytes)");
  }
}

TEST_CASE("wherever max_memory runs out, the parse fails with memory_limit and an empty message") {
  const std::string text = read_bytes(source_path("tests/formats/text/full2.txtpb"));
  const AnyMessage full = AnyMessage::from(Form::text, proto2_type, text);
  for (const Form form : {Form::text, Form::json}) {
    const std::string input = form == Form::text ? text : full.json();
    AnyMessage message(proto2_type);
    ParseOptions options;
    for (std::size_t limit = 0;; limit += Arena::alignment) {
      options.max_memory = limit;
      const Status status = message.parse(form, input, options).status();
      if (status.ok()) break;
      REQUIRE(status.code() == StatusCode::memory_limit);
      REQUIRE(message.binary().empty());
    }
    CHECK(*options.max_memory > 1000);
    CHECK(message.binary() == full.binary());
  }
}

}  // namespace
}  // namespace profwire::test
