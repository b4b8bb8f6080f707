// Numbers are read and printed without the C library's locale.
#include <clocale>
#include <cstdlib>
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"
#include "formats/text/common/floats.hpp"
#include "support/programs.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {
namespace {

double read_double(std::string_view text) {
  using namespace detail::textual;
  return to_double(scan_decimal(text.data(), text.data() + text.size()));
}

TEST_CASE("a number reads as the compiler reads it") {
  CHECK(read_double("0.1") == 0.1);
  CHECK(read_double(".5e1") == 5);
  CHECK(read_double("12.E-1") == 1.2);
  CHECK(read_double("9007199254740993.0000000000000000000001") == 9007199254740994.0);
  CHECK(read_double("2.2250738585072011e-308") == 2.2250738585072011e-308);
  CHECK(read_double("4.9e-324") == 4.9e-324);
  CHECK(read_double("1.5e-99999999999999999999") == 0);
  CHECK(read_double("1.5e99999999999999999999") > 1.7976931348623157e308);
}

TEST_CASE("a locale with a decimal comma changes nothing" *
          doctest::skip(sizeof PROFWIRE_LOCALEDEF == 1)) {
  const TemporaryFolder folder;
  shell_output(shell_word(PROFWIRE_LOCALEDEF) + " -i de_DE -f ISO-8859-1 " +
               shell_word(folder.path("comma")));
  setenv("LOCPATH", folder.path("").c_str(), 1);
  const bool switched = std::setlocale(LC_ALL, "comma") != nullptr;
  unsetenv("LOCPATH");
  REQUIRE(switched);
  CHECK(std::to_string(1.5) == "1,500000");

  const char* const text = "a_double: 1234.5\na_float: 0.25\na_string: \"\\303\\251\"\n";
  const AnyMessage message = AnyMessage::from(Form::text, proto3_type, text);
  CHECK(message.text() == text);
  CHECK(message.json() ==
        "{\n  \"aDouble\": 1234.5,\n  \"aFloat\": 0.25,\n  \"aString\": \"é\"\n}\n");
  CHECK(AnyMessage::from(Form::json, proto3_type, message.json()).text() == text);
  CHECK(std::setlocale(LC_ALL, "C") != nullptr);
}

}  // namespace
}  // namespace profwire::test
