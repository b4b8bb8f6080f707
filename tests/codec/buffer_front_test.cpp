// The fast engine writes without checks until it comes near the buffer's start. These tests put the
// start under every byte of the messages that take the most room between two checks.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

// From this number up, a tag takes five bytes.
constexpr std::uint32_t long_tag = 1U << 26U;

struct Widest {
  Str text;
  Repeated<std::int64_t> packed;
  Map<std::int64_t, Widest> by_key;
  Repeated<Widest> list;
  Box<Widest> child;
  std::int64_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0, k = 0, l = 0;
  std::int64_t m = 0, n = 0, o = 0, p = 0, q = 0, r = 0, s = 0, t = 0, u = 0, v = 0, w = 0, x = 0;
  UnknownFields unknown_fields;
};

template <std::uint32_t Offset, auto Member>
constexpr auto wide(const char* name) {
  return field<long_tag + Offset, Member>(name);
}

constexpr auto describe(Type<Widest>) {
  using M = Widest;
  // clang-format off
  return proto3("test.Widest",
      wide<0, &M::text>("text"), wide<1, &M::packed>("packed"), wide<2, &M::by_key>("by_key"),
      wide<3, &M::list>("list"), wide<4, &M::child>("child"),
      wide<5, &M::a>("a"), wide<6, &M::b>("b"), wide<7, &M::c>("c"), wide<8, &M::d>("d"),
      wide<9, &M::e>("e"), wide<10, &M::f>("f"), wide<11, &M::g>("g"), wide<12, &M::h>("h"),
      wide<13, &M::i>("i"), wide<14, &M::j>("j"), wide<15, &M::k>("k"), wide<16, &M::l>("l"),
      wide<17, &M::m>("m"), wide<18, &M::n>("n"), wide<19, &M::o>("o"), wide<20, &M::p>("p"),
      wide<21, &M::q>("q"), wide<22, &M::r>("r"), wide<23, &M::s>("s"), wide<24, &M::t>("t"),
      wide<25, &M::u>("u"), wide<26, &M::v>("v"), wide<27, &M::w>("w"), wide<28, &M::x>("x"));
  // clang-format on
}

std::string all_numbers() {
  std::string bytes;
  for (std::uint32_t offset = 5; offset <= 28; ++offset)
    bytes += number_field(long_tag + offset, UINT64_MAX);
  return bytes;
}

// For how many sizes of the buffer encode() does anything but give `bytes` or buffer_too_small.
template <class Message = Widest>
std::size_t faults_over_sizes(const std::string& bytes) {
  const auto document = decoded<Message>(bytes);
  const std::string guard(600, '#');
  std::size_t faults = 0;
  for (std::size_t room = 0; room < bytes.size() + 600; ++room) {
    std::string buffer = guard;
    buffer.append(room, '?').append(guard);
    const auto written = encode(*document, MutableBytes(&buffer[guard.size()], room));
    const bool right = room < bytes.size() ? written.status().code() == StatusCode::buffer_too_small
                                           : buffer.substr(guard.size(), *written) == bytes;
    const bool guarded =
        buffer.substr(0, guard.size()) == guard && buffer.substr(guard.size() + room) == guard;
    faults += right && guarded ? 0U : 1U;
  }
  return faults;
}

TEST_CASE("encode touches nothing outside its buffer, whatever the buffer's size") {
  const std::string bytes = read_bytes(data_path("tensorflow/tiny.scope_tensor_value.pb"));
  CHECK(faults_over_sizes<tfprof::GraphNodeProto>(bytes) == 0);
  const auto nothing = encode(Widest(), MutableBytes());
  CHECK((nothing.ok() && *nothing == 0));
}

TEST_CASE("the widest fields come out right wherever the buffer starts") {
  const std::string numbers = all_numbers();
  const std::string entry = number_field(1, UINT64_MAX) + payload_field(2, numbers);
  CHECK(faults_over_sizes(numbers) == 0);
  CHECK(faults_over_sizes(payload_field(long_tag + 1, repeat(varint_bytes(UINT64_MAX), 70))) == 0);
  CHECK(faults_over_sizes(payload_field(long_tag + 2, entry) + numbers) == 0);
  CHECK(faults_over_sizes(repeat(payload_field(long_tag + 3, numbers), 3) + numbers) == 0);
  CHECK(faults_over_sizes(repeat(payload_field(long_tag + 3, ""), 150)) == 0);
  CHECK(faults_over_sizes(nested_fields({long_tag + 4, long_tag + 3}, 90, numbers)) == 0);
  CHECK(faults_over_sizes(numbers + payload_field(long_tag + 99, std::string(700, 'u'))) == 0);
}

// Tags of three bytes and of five, the last of them the highest that there is.
struct LongTags {
  std::int64_t low = 0;
  std::int64_t last_but_one = 0;
  std::int64_t last = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<LongTags>) {
  return proto3("test.LongTags",
                field<2048, &LongTags::low>("low"),
                field<max_field_number - 1, &LongTags::last_but_one>("last_but_one"),
                field<max_field_number, &LongTags::last>("last"));
}

TEST_CASE("the longest varints under long tags touch nothing before the buffer") {
  std::string bytes;
  for (const std::uint32_t number : {std::uint32_t{2048}, max_field_number - 1, max_field_number})
    bytes += number_field(number, UINT64_MAX);
  CHECK(bytes.size() == 43);
  CHECK(faults_over_sizes<LongTags>(bytes) == 0);
}

TEST_CASE("text of any length comes out right wherever the buffer starts") {
  for (const std::size_t size : {1U, 120U, 127U, 128U, 300U, 700U}) {
    INFO(size);
    const std::string text = payload_field(long_tag, std::string(size, 't'));
    CHECK(faults_over_sizes(text + repeat(payload_field(long_tag + 3, text), 3)) == 0);
  }
}

TEST_CASE("of a full buffer and bad text, the one that encode meets first is reported") {
  auto document = decoded<Widest>(all_numbers());
  document->text = "\xFF";  // the first field, and so the last to be written
  const std::size_t before_text = all_numbers().size();
  for (std::size_t room = 0; room < before_text + 600; ++room) {
    INFO(room);
    std::string buffer(room, '?');
    CHECK(encode(*document, buffer).status().code() ==
          (room < before_text ? StatusCode::buffer_too_small : StatusCode::invalid_utf8));
  }
}

}  // namespace
}  // namespace profwire::test
