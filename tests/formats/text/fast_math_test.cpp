// This program is compiled and linked with -ffast-math. The bits and the text here are protoc's,
// and the JSON has Python's digits.
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/fuzzing/detail/scalars.hpp>

#include "support/bytes.hpp"
#include "support/hex.hpp"

#if !defined(__FAST_MATH__)
#error "This is not built with -ffast-math"
#endif

namespace profwire::test {
namespace {

struct Floats {
  double d = 0;
  float f = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Floats>) {
  return proto3("Floats", field<1, &Floats::d>("d"), field<2, &Floats::f>("f"));
}

struct Number {
  std::string input;
  std::string bits;
  std::string text;
  std::string json;
};

const std::vector<Number> floats = {
    {"nan", "7fc00000", "nan", R"("NaN")"},
    {"-nan", "ffc00000", "nan", R"("NaN")"},
    {"inf", "7f800000", "inf", R"("Infinity")"},
    {"-inf", "ff800000", "-inf", R"("-Infinity")"},
    {"-0", "80000000", "-0", "-0.0"},
    {"1e39", "7f800000", "inf", R"("Infinity")"},
    {"3.4028235e38", "7f7fffff", "3.40282347e+38", "3.4028234663852886e+38"},
    {"3.40282357e38", "7f800000", "inf", R"("Infinity")"},
    {"1.17549435e-38", "00800000", "1.17549435e-38", "1.1754944e-38"},
    {"1.17549421e-38", "007fffff", "1.17549421e-38", "1.1754942e-38"},
    {"1.1754943e-38", "00800000", "1.17549435e-38", "1.1754944e-38"},
    {"1e-40", "000116c2", "9.9999461e-41", "1e-40"},
    {"-1e-45", "80000001", "-1.40129846e-45", "-1e-45"},
    {"7.1e-46", "00000001", "1.40129846e-45", "1e-45"},
    {"-7e-46", "80000000", "-0", "-0.0"},
    {"2.1019476964872256e-45", "00000002", "2.80259693e-45", "3e-45"},
    {"3.5032461608120427e-45", "00000002", "2.80259693e-45", "3e-45"},
    {"0.1", "3dcccccd", "0.1", "0.1"},
    {"16777217", "4b800000", "16777216", "16777216.0"},
    {"16777219", "4b800002", "16777220", "16777220.0"},
};

const std::vector<Number> doubles = {
    {"nan", "7ff8000000000000", "nan", R"("NaN")"},
    {"-nan", "fff8000000000000", "nan", R"("NaN")"},
    {"inf", "7ff0000000000000", "inf", R"("Infinity")"},
    {"-inf", "fff0000000000000", "-inf", R"("-Infinity")"},
    {"-0", "8000000000000000", "-0", "-0.0"},
    {"1e309", "7ff0000000000000", "inf", R"("Infinity")"},
    {"-1000e306", "fff0000000000000", "-inf", R"("-Infinity")"},
    {"1.7976931348623157e308",
     "7fefffffffffffff",
     "1.7976931348623157e+308",
     "1.7976931348623157e+308"},
    {"2.2250738585072014e-308",
     "0010000000000000",
     "2.2250738585072014e-308",
     "2.2250738585072014e-308"},
    {"2.225073858507201e-308",
     "000fffffffffffff",
     "2.2250738585072009e-308",
     "2.225073858507201e-308"},
    {"1e-310", "000012688b70e62b", "9.99999999999997e-311", "1e-310"},
    {"1e-323", "0000000000000002", "9.88131291682493e-324", "1e-323"},
    {"-5e-324", "8000000000000001", "-4.94065645841247e-324", "-5e-324"},
    {"-0.0001e-321", "8000000000000000", "-0", "-0.0"},
    {"0.1", "3fb999999999999a", "0.1", "0.1"},
};

// Calls check(field's name, number, the encoded field).
template <class Check>
void for_each_number(Check check) {
  const auto visit = [&](const std::string& name, const std::string& tag, const Number& number) {
    INFO(name, ": ", number.input);
    const std::string bits = from_hex(number.bits);
    check(name, number, tag + to_hex(std::string(bits.rbegin(), bits.rend())));
  };
  for (const Number& number : doubles) visit("d", "09", number);
  for (const Number& number : floats) visit("f", "15", number);
}

bool flushes_subnormals() {
  const volatile auto least = detail::bit_cast<float>(std::uint32_t{1});
  const volatile float twice = least + least;
  return detail::bit_cast<std::uint32_t, float>(twice) == 0;
}

TEST_CASE("under -ffast-math, text is read and printed as protoc does it") {
  const bool flushes = flushes_subnormals();
  if (!flushes) MESSAGE("flush-to-zero is not tested: this toolchain does not set it");
  for_each_number([](const std::string& name, const Number& number, const std::string& hex) {
    Document<Floats> parsed;
    CHECK(parse_text(name + ": " + number.input, parsed).ok());
    CHECK(encoded_hex(*parsed) == hex);
    CHECK(to_text(*document_from_hex<Floats>(hex)) == name + ": " + number.text + '\n');
  });
  CHECK(flushes_subnormals() == flushes);
}

TEST_CASE("under -ffast-math, JSON is printed and read back") {
  for_each_number([](const std::string& name, const Number& number, const std::string& hex) {
    const std::string json = "{\n  \"" + name + "\": " + number.json + "\n}\n";
    CHECK(to_json(*document_from_hex<Floats>(hex)) == json);
    Document<Floats> parsed;
    CHECK(parse_json(json, parsed).ok());
    if (number.input != "-nan") CHECK(encoded_hex(*parsed) == hex);  // JSON has no sign for it
  });
}

TEST_CASE("under -ffast-math, JSON refuses a number that is out of range") {
  Document<Floats> parsed;
  CHECK(!parse_json(R"({"f": 1e39})", parsed).ok());
  CHECK(!parse_json(R"({"d": -1e309})", parsed).ok());
}

TEST_CASE("under -ffast-math, the codec keeps, merges and compares floats by their bits") {
  for_each_number([](const std::string&, const Number&, const std::string& hex) {
    const auto message = document_from_hex<Floats>(hex);
    Document<Floats> merged;
    REQUIRE(merged.merge_from(*message).ok());
    CHECK(encoded_hex(*merged) == hex);
    CHECK((*message != Floats()));
    for_each_number([&](const std::string&, const Number&, const std::string& other) {
      CHECK((*message == *document_from_hex<Floats>(other)) == (hex == other));
    });
  });
}

TEST_CASE("under -ffast-math, the mutator still makes each edge of a float's range") {
  detail::mutation::Rng random(1);
  std::set<std::uint64_t> made;
  for (int i = 0; i < 2000; ++i) {
    made.insert(detail::mutation::random_float<float, std::uint32_t>(random));
    made.insert(detail::mutation::random_float<double, std::uint64_t>(random));
  }
  for (const char* const edge : {"7fc00000",
                                 "ff800000",
                                 "80000000",
                                 "80000001",
                                 "7f7fffff",
                                 "00800000",
                                 "7ff8000000000000",
                                 "fff0000000000000",
                                 "8000000000000000",
                                 "8000000000000001",
                                 "7fefffffffffffff",
                                 "0010000000000000"}) {
    INFO(std::string(edge));
    CHECK(made.count(std::stoull(edge, nullptr, 16)) == 1);
  }
}

}  // namespace
}  // namespace profwire::test
