// Text is read alike however an editor has saved it.
#include <string>

#include "support/text.hpp"
#include "tool/cli/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

TEST_CASE("text and JSON read the same however they were saved") {
  const std::string bytes = sample("caffe2/lenet.per_type.pb");
  for (const std::string form : {"text", "json"}) {
    const std::string clean = output_of("convert in --to " + form, bytes);
    const std::string crlf = replaced(clean, "\n", "\r\n");
    for (const std::string& saved : {"\xEF\xBB\xBF" + clean,
                                     "\n\n  " + clean,
                                     crlf,
                                     clean.substr(0, clean.size() - 1),
                                     "\xFF\xFE" + as_utf16(crlf),
                                     "\xFE\xFF" + as_utf16(clean, true),
                                     as_utf16(clean)}) {
      CHECK(output_of("convert - --to binary", saved) == bytes);
      CHECK(output_of("convert - --to binary --type ProfDAGProtos --from " + form, saved) == bytes);
    }
    CHECK(error_of("top in", "\xFF\xFE" + as_utf16(clean).substr(0, 41)) == Contains("cut off"));
  }
}

TEST_CASE("a comment ends with its line, whether that is by LF, CRLF or CR") {
  const std::string text = "# a view\nchildren { children { children { exec_micros: 1 } } }\n";
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    for (const std::string flags : {"", " --from text"}) {
      CHECK(searchable(output_of("check in --type GraphNodeProto" + flags,
                                 replaced(text, "\n", line_end))) == Contains("depth 3"));
    }
  }
}

TEST_CASE("an error in a stream has its message and line with any line end") {
  const std::string text = "# message 1\nexec_micros: 1\n# message 2\nexec_micros: x\n";
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    CHECK(error_of("convert in --to json --delimited --type GraphNodeProto",
                   replaced(text, "\n", line_end)) == Contains("message 2, line 4, column 14"));
  }
}

TEST_CASE("an error in a wide encoding names that encoding") {
  const std::string command = "convert in --to json --from text";
  CHECK(error_of(command,
                 std::string("\xFF\xFE"
                             "a\0b",
                             5)) == Contains("inside a UTF-16 character"));
  CHECK(error_of(command, std::string("\xFF\xFE\0\0a\0\0\0b", 9)) ==
        Contains("inside a UTF-32 character"));
}

}  // namespace
}  // namespace profwire::test
