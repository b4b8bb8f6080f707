// Length-delimited streams. The differential tests hold them against libprotobuf's helpers.
#include <cerrno>
#include <string>

#include <doctest/doctest.h>
#include <profwire/schemas/prof_dag.hpp>

#include "codec/scanning.hpp"
#include "support/bytes.hpp"
#include "support/hex.hpp"
#include "support/streams.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

// The names of the ops in a stream, and how it ended.
template <class Input>
std::string read_names(DelimitedReader<Input>& reader, const DecodeOptions& options = {}) {
  std::string names;
  GrowingArena arena;
  tfl::OpProfileData op;
  while (reader.next(op, arena, options)) {
    names += std::string(*op.name) + "@" + std::to_string(reader.offset()) + " ";
    arena.reset();
  }
  CHECK(arena.used() == 0);
  CHECK(!op.name.has_value());
  CHECK(!reader.next(op, arena));
  return names + text_of(reader.status());
}

std::string read_every_way(const char* hex, const DecodeOptions& options = {}) {
  const std::string input = from_hex(hex);
  DelimitedReader buffer_reader(input);
  std::string expected = read_names(buffer_reader, options);
  for (const std::size_t step : {1U, 2U, 1000U}) {
    Trickle source{input, step};
    DelimitedReader reader(source);
    CHECK(read_names(reader, options) == expected);
    CHECK(reader.offset() == buffer_reader.offset());
    CHECK(source.calls_at_end <= 1);
  }
  return expected;
}

TEST_CASE("a clean end, an empty message and a cut-off message are three results") {
  const std::string clean = text_of(Status());
  CHECK(read_every_way("") == clean);
  CHECK(read_every_way("00") == "@0 " + clean);
  CHECK(read_every_way("03 2a0161  00  03 2a0162") == "a@0 @4 b@5 " + clean);
  const std::string cut_off = "a@0 " + text_of(Status(StatusCode::truncated, 4));
  CHECK(read_every_way("03 2a0161  03") == cut_off);
  CHECK(read_every_way("03 2a0161  03 2a01") == cut_off);
  CHECK(read_every_way("03 2a0161  80") == cut_off);
}

TEST_CASE("a length may be padded, but not endless or over 2 GiB - 1") {
  CHECK(read_every_way("83808080808080808000 2a0161") == "a@0 " + text_of(Status()));
  CHECK(read_every_way("8380808080808080808000") == text_of(Status(StatusCode::malformed)));
  CHECK(read_every_way("00 8080808008") == "@0 " + text_of(Status(StatusCode::too_large, 1)));
}

TEST_CASE("a fault within a whole message is malformed, at its offset in the stream") {
  CHECK(read_every_way("00  04 2001 2a05  00") ==
        "@0 " + text_of(Status(StatusCode::malformed, 4, 5)));
  DecodeOptions options;
  options.max_depth = 0;
  CHECK(read_every_way("00  02 1200", options) ==
        "@0 " + text_of(Status(StatusCode::too_deep, 2, 2)));
}

TEST_CASE("a source is not read past the message that was asked for") {
  const std::string input = from_hex("03 2a0161  03 2a0162");
  Trickle source{input, 1000};
  FixedArena<8> arena;
  tfl::OpProfileData op;
  CHECK(DelimitedReader(source).next(op, arena));
  CHECK(source.left.size() == 4);
}

TEST_CASE("a source's failure is not an end, even between messages") {
  const std::string input = from_hex("03 2a0161");
  for (std::size_t size = 0; size <= input.size(); ++size) {
    DelimitedReader reader(
        Trickle{std::string_view(input).substr(0, size), 1, Status::from_errno(EPIPE)});
    read_names(reader);
    CHECK(reader.status().system_error() == EPIPE);
  }
}

TEST_CASE("a source's bytes count towards max_memory, and must fit the arena") {
  const std::string input = "\x20" + payload_field(5, std::string(30, 'n'));
  tfl::OpProfileData op;
  const auto code_with = [&](Arena&& arena, std::size_t max_memory) {
    DecodeOptions options;
    options.max_memory = max_memory;
    DelimitedReader reader(Trickle{input});
    reader.next(op, arena, options);
    return reader.status().code();
  };
  CHECK(code_with(FixedArena<32>(), 32) == StatusCode::ok);
  CHECK(code_with(FixedArena<32>(), 31) == StatusCode::memory_limit);
  CHECK(code_with(FixedArena<24>(), 32) == StatusCode::out_of_memory);
}

TEST_CASE("room for a long message is taken as its bytes arrive") {
  tfl::OpProfileData op;
  GrowingArena arena;
  const std::string claim = from_hex("ffffffff07 2a");
  DelimitedReader cut_off(Trickle{claim});
  CHECK(!cut_off.next(op, arena));
  CHECK(cut_off.status().code() == StatusCode::truncated);
  CHECK(arena.capacity() < (std::size_t{64} << 20U));

  const std::string name = "first" + std::string(std::size_t{17} << 20U, '.') + "last";
  const std::string input = with_length(payload_field(5, name));
  CHECK(DelimitedReader(Trickle{input, 100000}).next(op, arena));
  CHECK((*op.name == name));
}

TEST_CASE("encode_delimited needs room for the length and the message, and no more") {
  const std::string name(126, 'n');
  tfl::OpProfileData op;
  op.name = borrow(name);
  std::string output(130, '\0');
  CHECK(*encode_delimited(op, output) == 130);
  CHECK(output == from_hex("8001 2a7e") + name);
  CHECK(encode_delimited(op, {output.data(), 129}).status().code() == StatusCode::buffer_too_small);
  CHECK(*encode_delimited(tfl::OpProfileData(), {output.data(), 1}) == 1);
  CHECK(output[0] == 0);
}

TEST_CASE("write_delimited gives the sink a whole message or nothing") {
  std::string written;
  const auto sink = [&](Bytes bytes) {
    written += hex_of(bytes) + " ";
    return true;
  };
  FixedArena<8> arena;
  tfl::OpProfileData op;
  CHECK(write_delimited(op, sink, arena).ok());
  op.name = "a";
  CHECK(write_delimited(op, sink, arena).ok());
  CHECK(write_delimited(op, refuse_all, arena).code() == StatusCode::io_error);
  op.name = "too long";
  CHECK(write_delimited(op, sink, arena).code() == StatusCode::out_of_memory);
  CHECK(write_delimited(prof_dag::ProfDAGProto(), sink, arena).code() ==
        StatusCode::missing_required);
  CHECK(written == "00 032a0161 ");
  CHECK(arena.used() == 0);
}

}  // namespace
}  // namespace profwire::test
