// Text is read alike however an editor has saved it.
#include <string>
#include <utility>

#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"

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
                                     "\xFE\xFF" + as_utf16(clean, true)}) {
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

TEST_CASE("UTF-32, and UTF-16 with no BOM, are refused by name in every form") {
  const std::pair<std::string, std::string> forms[] = {{"text", "stats { name: 'a' }\n"},
                                                       {"json", "{\"stats\": []}\n"},
                                                       {"log", "ADD took 96 ticks (0 ms).\n"}};
  for (const auto& [form, text] : forms) {
    for (const std::string& saved : {as_utf16(text),
                                     as_utf16(text, true),
                                     as_utf16(as_utf16(text)),
                                     std::string("\xFF\xFE\0\0", 4) + as_utf16(as_utf16(text))}) {
      for (const std::string& flags : {std::string(), " --from " + form}) {
        CHECK(error_of("top in" + flags, saved) ==
              Contains("UTF-32, or UTF-16 with no byte order mark; save it as UTF-8"));
      }
    }
  }
}

TEST_CASE("a log is read whatever noise it starts with") {
  for (const std::string& noise :
       {std::string(1, '\0'), as_utf16("boot"), std::string("\xFE\x80")}) {
    CHECK(searchable(output_of("top in --format json", noise + "\nADD took 96 ticks (0 ms).\n")) ==
          Contains("\"total_ticks\": 96"));
  }
}

TEST_CASE("a log whose UTF-16 breaks off passes no gate") {
  const std::string line = as_utf16("ADD took 96 ticks (0 ms).\n");
  const std::string gate = "top in --budget 1000ticks";
  CHECK(!output_of(gate, "\xFF\xFE" + line).empty());
  CHECK(error_of(gate, "\xFF\xFE" + line + "\xDC\xDC" + line) == Contains("not valid UTF-16"));
}

}  // namespace
}  // namespace profwire::test
