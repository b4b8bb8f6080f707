// The byte strings here are worked from protobuf's encoding guide and the Unicode standard.
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/profwire.hpp>

#include "support/bytes.hpp"
#include "support/hex.hpp"

namespace profwire::test {
namespace {

StatusCode code_after_reading(const std::string& bytes,
                              std::uint32_t max_depth = default_max_depth) {
  Reader reader(bytes, max_depth);
  while (reader.next()) {
  }
  return reader.code();
}

// The standard's definition, by code point; the library goes by byte ranges.
bool is_utf8_by_definition(const std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    const unsigned lead = static_cast<unsigned char>(text[at++]);
    unsigned ones = 0;
    while (((lead << ones) & 0x80U) != 0) ++ones;
    if (ones == 0) continue;
    if (ones == 1 || ones > 4 || at + ones - 1 > text.size()) return false;
    std::uint32_t point = lead & (0x7FU >> ones);
    for (unsigned i = 1; i < ones; ++i) {
      const unsigned byte = static_cast<unsigned char>(text[at++]);
      if (byte >> 6U != 2) return false;
      point = (point << 6U) | (byte & 0x3FU);
    }
    const std::uint32_t least = ones == 2 ? 0x80 : (ones == 3 ? 0x800 : 0x10000);
    if (point < least || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return false;
  }
  return true;
}

TEST_CASE("zigzag maps small magnitudes to small numbers, and back") {
  CHECK(zigzag_encode32(-1) == 1);
  CHECK(zigzag_encode32(1) == 2);
  CHECK(zigzag_encode32(INT32_MAX) == 0xFFFFFFFE);
  CHECK(zigzag_encode32(INT32_MIN) == 0xFFFFFFFF);
  CHECK(zigzag_encode64(INT64_MIN) == UINT64_MAX);
  CHECK(zigzag_decode32(0xFFFFFFFF) == INT32_MIN);
  CHECK(zigzag_decode64(UINT64_MAX - 1) == INT64_MAX);
  CHECK(zigzag_decode64(3) == -2);
}

TEST_CASE("Writer writes each wire type") {
  unsigned char buffer[64];
  Writer writer(buffer);
  writer.varint(1, 150);
  writer.length_delimited(2, std::string_view("testing"));
  writer.fixed32(3, 0x3F800000);
  writer.fixed64(max_field_number, 0x0102030405060708);
  CHECK(writer.ok());
  CHECK(hex_of(writer.written()) ==
        squeezed("089601 120774657374696e67 1d0000803f f9ffffff0f0807060504030201"));
}

TEST_CASE("Writer writes a field whole or not at all, and nothing after a failure") {
  unsigned char buffer[5];
  Writer writer(buffer);
  writer.varint(1, 150);
  writer.varint(1, 150);
  writer.varint(1, 1);
  CHECK(writer.code() == StatusCode::buffer_too_small);
  CHECK(hex_of(writer.written()) == "089601");

  for (const std::uint32_t number : {std::uint32_t{0}, max_field_number + 1}) {
    Writer other(buffer);
    other.varint(number, 1);
    CHECK(other.code() == StatusCode::malformed);
  }
}

TEST_CASE("Reader gives each field's number, value and place") {
  const std::string bytes =
      from_hex("089601 12026869 1d0000803f 210807060504030201 2b0801333408022c");
  Reader reader(bytes);
  REQUIRE(reader.next());
  CHECK(reader.number() == 1);
  CHECK(reader.value() == 150);
  REQUIRE(reader.next());
  CHECK(reader.offset() == 3);
  CHECK(hex_of(reader.payload()) == "6869");
  CHECK(hex_of(reader.field()) == "12026869");
  REQUIRE(reader.next());
  CHECK(reader.value() == 0x3F800000);
  REQUIRE(reader.next());
  CHECK(reader.value() == 0x0102030405060708);
  REQUIRE(reader.next());
  CHECK(reader.wire_type() == WireType::start_group);
  CHECK(hex_of(reader.payload()) == "080133340802");
  CHECK(!reader.next());
  CHECK(reader.ok());
}

TEST_CASE("Reader tells cut-off input from malformed input") {
  for (const char* hex :
       {"08", "0880", "80", "0a0261", "0d000000", "0900000000000000", "0b", "0b0801"}) {
    INFO(std::string(hex));
    CHECK(code_after_reading(from_hex(hex)) == StatusCode::truncated);
  }
  for (const char* hex : {"00",
                          "0e",
                          "0f",
                          "0c",
                          "0b14",
                          "088080808080808080808000",
                          "f8ffffff1f00",
                          "0a808080808000"}) {
    INFO(std::string(hex));
    CHECK(code_after_reading(from_hex(hex)) == StatusCode::malformed);
  }
  CHECK(code_after_reading(from_hex("0a8080808008")) == StatusCode::too_large);
}

TEST_CASE("a group's end must match its start at any depth") {
  constexpr std::size_t depth = 600;
  std::string nested;
  for (std::size_t level = 0; level < depth; ++level) {
    nested += static_cast<char>((level % 15 + 1) * 8 + 3);
  }
  for (std::size_t level = depth; level-- != 0;) nested += static_cast<char>(nested[level] + 1);
  CHECK(code_after_reading(nested, depth) == StatusCode::ok);
  CHECK(code_after_reading(nested, depth - 1) == StatusCode::too_deep);

  std::size_t refused = 0;
  for (std::size_t end = depth; end < nested.size(); ++end) {
    std::string wrong = nested;
    wrong[end] = wrong[end] == 0x0C ? 0x14 : 0x0C;
    refused += code_after_reading(wrong) == StatusCode::malformed ? 1U : 0U;
  }
  CHECK(refused == depth);
}

TEST_CASE("UTF-8 validation follows the standard at every boundary") {
  const std::string edges = from_hex("007f 808f909fa0bf c0c1c2df e0e1ecedeeef f0f1f3f4f5ff");
  std::size_t disagreements = 0;
  for (const char a : edges) {
    for (const char b : edges) {
      for (const char c : edges) {
        for (const std::string& text :
             {std::string{a, b, c}, std::string{a, b, c, '\x80'}, std::string{a, b, c, 'x'}}) {
          disagreements += is_valid_utf8(text) != is_utf8_by_definition(text) ? 1U : 0U;
        }
      }
    }
  }
  CHECK(disagreements == 0);
}

TEST_CASE("the word-wise text scan sees and copies every byte of every length") {
  std::size_t faults = 0;
  for (std::size_t size = 0; size <= 170; ++size) {
    for (std::size_t odd = 0; odd <= size; ++odd) {
      std::vector<std::uint8_t> text(size);
      for (std::size_t i = 0; i < size; ++i) {
        text[i] = static_cast<std::uint8_t>(i == odd ? 0x80 : i % 127 + 1);
      }
      std::vector<std::uint8_t> copy(size);
      const bool ascii = odd == size;
      const bool right = is_valid_utf8(text) == ascii &&
                         detail::copy_and_test_ascii(copy.data(), text.data(), size) == ascii &&
                         copy == text;
      faults += right ? 0U : 1U;
    }
  }
  CHECK(faults == 0);
}

}  // namespace
}  // namespace profwire::test
