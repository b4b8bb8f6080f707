// Text and JSON as editors and shells save them.
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"
#include "support/hex.hpp"

namespace profwire::test {
namespace {

// The compiler encodes the literal; this only lays out its units.
template <class Unit>
std::string units_as_bytes(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof unit - 1 - i : i)));
    }
  }
  return bytes;
}

TEST_CASE("UTF-16 with a BOM is read in either byte order") {
  for (const bool big_endian : {false, true}) {
    const auto read = [&](Form form, const std::u16string& text) {
      return to_hex(AnyMessage::from(form, proto3_type, units_as_bytes(text, big_endian)).binary());
    };
    CHECK(read(Form::text, u"\uFEFFa_string: 'é€😀'\r\n") == "4a09c3a9e282acf09f9880");
    CHECK(read(Form::json, u"\uFEFF{\"aString\": \"é€😀\"}\r\n") == "4a09c3a9e282acf09f9880");
  }
}

TEST_CASE("UTF-32, and UTF-16 with no BOM, are refused by name") {
  for (const bool big_endian : {false, true}) {
    for (const std::string& input :
         {units_as_bytes(std::u16string(u"an_int32: 1"), big_endian),
          units_as_bytes(std::u16string(u"{\"anInt32\": 1}"), big_endian),
          units_as_bytes(std::u32string(U"\nan_int32: 1"), big_endian),
          units_as_bytes(std::u32string(U"\uFEFFan_int32: 1"), big_endian)}) {
      for (const Form form : {Form::text, Form::json}) {
        CHECK(AnyMessage(proto3_type).parse(form, input).cause() ==
              "the input is UTF-32, or UTF-16 with no byte order mark; save it as UTF-8");
      }
    }
  }
}

TEST_CASE("a BOM, any line end and a missing last one change neither result nor error") {
  for (const std::string bom : {"", "\xEF\xBB\xBF"}) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      for (const char* last : {"", line_end}) {
        const auto lines = [&](const char* first, const char* second) {
          return bom + first + line_end + second + last;
        };
        const auto read = [](Form form, const std::string& input) {
          AnyMessage message(proto3_type);
          const ParseResult result = message.parse(form, input);
          return result.ok() ? to_hex(message.binary()) : result.explanation();
        };
        CHECK(read(Form::text, lines("# a comment", "an_int32: 1")) == "2801");
        CHECK(read(Form::json, lines("{", R"("anInt32": 1})")) == "2801");
        CHECK(read(Form::text, lines("# a comment", "an_int32: x")) ==
              R"(line 2, column 11, in an_int32: expected an integer, found "x")");
      }
    }
  }
}

TEST_CASE("an error's offset counts the bytes of the input as it came") {
  const std::u16string text = u"\uFEFFa_string: 'é😀'\nan_int32: x";
  const ParseResult result = AnyMessage(proto3_type).parse(Form::text, units_as_bytes(text, false));
  CHECK(result.status().offset() == 2 * text.find(u'x'));
  CHECK(result.line() == 2);
  CHECK(result.column() == 11);
  CHECK(AnyMessage(proto3_type).parse(Form::json, "\xEF\xBB\xBF{x").status().offset() == 4);
}

TEST_CASE("broken UTF-16 is named as such") {
  const std::string start = units_as_bytes(std::u16string(u"\uFEFF#\n# "), true);
  const auto error = [&](const char* hex) {
    return AnyMessage(proto3_type).parse(Form::text, start + from_hex(hex)).explanation();
  };
  for (const char* cut : {"00", "d83d", "d83dde"}) {
    CHECK(error(cut) == "line 2, column 3: input is cut off inside a UTF-16 character");
  }
  for (const char* lone : {"de00", "d83d0041"}) {
    CHECK(error(lone) == "line 2, column 3: input starts as UTF-16, but is not valid UTF-16");
  }
}

}  // namespace
}  // namespace profwire::test
