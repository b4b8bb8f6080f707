// How scan fails: bad input, its limits, and sources that fail.
#include <cerrno>
#include <string>

#include <doctest/doctest.h>
#include <profwire/schemas/prof_dag.hpp>

#include "codec/scanning.hpp"
#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/streams.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

Status decode_status(const std::string& input, std::uint32_t max_depth = default_max_depth) {
  DecodeOptions options;
  options.max_depth = max_depth;
  return Document<tfl::BenchmarkProfilingData>().decode(input, options);
}

void ignore_op(const tfl::OpProfileData& /*op*/) {}

TEST_CASE("a cut-off input gives decode's status, after the elements that were whole") {
  const std::string input = payload_field(1, "model") + from_hex("7b 0801 7c") +
                            profile_with(op_named("a") + op_named(std::string(20, 'b')));
  const std::size_t end_of_a = input.find('a') + 1;
  for (std::size_t size = 0; size < input.size(); ++size) {
    INFO(size);
    const Scanned scanned = scan_names(input.substr(0, size));
    CHECK(text_of(scanned.status) == text_of(decode_status(input.substr(0, size))));
    CHECK(scanned.notes == (size >= end_of_a ? "a;" : ""));
  }
}

TEST_CASE("a fault at any level gives decode's code, offset and field") {
  for (const char* hex : {"00",
                          "0f",
                          "7c",
                          "7b 74",
                          "7b 73 7c 74",
                          "7b 08",
                          "78",
                          "79 01",
                          "7a 7f",
                          "7a ffffffff0f",
                          "7a 808080808000",
                          "78 ffffffffffffffffffff01",
                          "f8ffffff7f 00"}) {
    INFO(std::string(hex));
    const std::string fault = from_hex(hex);
    const std::string before = op_named("a") + op_named(std::string(300, 'b'));
    for (const std::string& input :
         {profile_with(before) + fault,
          payload_field(3, payload_field(1, before) + fault),
          profile_with(before + fault),
          profile_with(before + payload_field(3, fault)),
          profile_with(before + payload_field(3, payload_field(2, fault)))}) {
      const Scanned scanned = scan_names(input);
      CHECK(!scanned.status.ok());
      CHECK(text_of(scanned.status) == text_of(decode_status(input)));
      CHECK(scanned.notes.size() == 303);
    }
  }
}

TEST_CASE("with any one byte of a real profile changed, a buffer and a source still agree") {
  const std::string original = read_bytes(data_path("tflite/tiny_builtin.pb"));
  for (std::size_t at = 0; at < original.size(); ++at) {
    std::string input = original;
    input[at] = static_cast<char>(input[at] ^ (1 << (at % 8)));
    INFO(at);
    const bool scanned = scan_names(input).status.ok();
    if (decode_status(input).ok()) CHECK(scanned);
  }
}

TEST_CASE("depth counts from the outermost message, and counts unknown groups") {
  const std::string groups = from_hex("7b 7b 7b 7c 7c 7c");
  for (const std::string& input :
       {profile_with(op_named("a") + payload_field(3, payload_field(2, ""))),
        profile_with(groups),
        profile_with(payload_field(3, groups)),
        groups}) {
    for (std::uint32_t depth = 0; depth <= 6; ++depth) {
      INFO(to_hex(input), " at depth ", depth);
      ScanOptions options;
      options.max_depth = depth;
      CHECK(text_of(scan_names(input, options).status) == text_of(decode_status(input, depth)));
    }
  }
  const auto nest = [](std::size_t depth) {
    return std::string(depth, '\x7B') + std::string(depth, '\x7C');
  };
  CHECK(scan_names(nest(default_max_depth)).status.ok());
  CHECK(scan_names(nest(default_max_depth + 1)).status.code() == StatusCode::too_deep);
}

TEST_CASE("an ancestor's submessages count as depth, and its strings must be UTF-8") {
  using M = every3::Everything;
  const auto note = [](Str text, const M& /*parent*/) { return std::string(text); };
  ScanOptions options;
  options.max_depth = 1;
  const auto status_of = [&](const std::string& input) {
    return text_of(scan_every_way<FieldPath<&M::far_strings>>(input, note, options).status);
  };
  CHECK(status_of(payload_field(34, payload_field(1, ""))) ==
        text_of(Status(StatusCode::too_deep, 3, 1)));
  CHECK(status_of(payload_field(30, payload_field(2, "\xFF"))) ==
        text_of(Status(StatusCode::invalid_utf8, 3, 2)));
  CHECK(status_of(payload_field(2048, "\xFF")) ==
        text_of(Status(StatusCode::invalid_utf8, 0, 2048)));
}

TEST_CASE("an element that lacks a required field fails as in decode, unless that is allowed") {
  using Stats = FieldPath<&prof_dag::ProfDAGProtos::stats>;
  const std::string mean = from_hex("15 00000000");
  const std::string input =
      payload_field(1, payload_field(1, "a") + mean + from_hex("1d 00000000")) +
      payload_field(1, payload_field(1, "b") + mean);
  const auto note = [](const prof_dag::ProfDAGProto& op) { return std::string(*op.name); };
  const Scanned strict = scan_every_way<Stats>(input, note);
  CHECK(strict.notes == "a;");
  CHECK(strict.status.code() == StatusCode::missing_required);
  CHECK(text_of(strict.status) == text_of(Document<prof_dag::ProfDAGProtos>().decode(input)));
  ScanOptions options;
  options.allow_partial = true;
  CHECK(scan_every_way<Stats>(input, note, options).notes == "a;b;");
}

TEST_CASE("a map's value may get its required field in a later part, but must get it") {
  const std::string split =
      payload_field(1, "a") + payload_field(2, "") + payload_field(2, number_field(1, 5));
  const std::string input = payload_field(50, split) + payload_field(50, payload_field(1, "b"));
  const auto note = [](const MapEntry<Str, every2::Part>& entry) {
    return std::string(entry.key) + std::to_string(*entry.value.id);
  };
  const Scanned scanned = scan_every_way<FieldPath<&every2::Everything::part_by_name>>(input, note);
  CHECK(scanned.notes == "a5;");
  CHECK(text_of(scanned.status) ==
        text_of(Status(StatusCode::missing_required, input.size() - 3, 1)));
}

TEST_CASE("max_memory bounds what is held at once, and a full arena is another failure") {
  const std::string op = payload_field(3, payload_field(2, ""));
  const std::string input = profile_with(op + op + op);
  ScanOptions options;
  options.max_memory = sizeof(tfl::OpProfilingStat);
  CHECK(scan_names(input, options).status.ok());
  options.max_memory = sizeof(tfl::OpProfilingStat) - 1;
  CHECK(text_of(scan_names(input, options).status) ==
        text_of(Status(StatusCode::memory_limit, 6, 2)));
  options.max_memory = 0;
  CHECK(scan_names(from_hex("7b 7c"), options).status.code() == StatusCode::memory_limit);

  FixedArena<32> arena;
  CHECK(text_of(scan<RuntimeOps>(input, arena, ignore_op)) ==
        text_of(Status(StatusCode::out_of_memory, 6, 2)));
  CHECK(arena.used() == 0);
}

TEST_CASE("what a source's ancestors and large elements take counts towards max_memory") {
  const auto visit = [](const tfl::OpProfileData&, const tfl::SubGraphProfilingData&) {};
  ScanOptions options;
  options.max_memory = 40;
  GrowingArena arena;
  char buffer[64];
  const std::string named = profile_with(payload_field(1, std::string(50, 'n')));
  CHECK(text_of(scan<RuntimeOps>(Trickle{named}, buffer, arena, visit, options)) ==
        text_of(Status(StatusCode::memory_limit, 4, 1)));
  const std::string large = profile_with(op_named(std::string(70, 'n')));
  CHECK(text_of(scan<RuntimeOps>(Trickle{large}, buffer, arena, visit, options)) ==
        text_of(Status(StatusCode::memory_limit, 4, 3)));
}

TEST_CASE("a length of a gigabyte with no bytes behind it takes less than the default limit") {
  const std::string input = from_hex("1a 8c80808004  0a 8680808004  1a 8080808004  2a 00");
  GrowingArena arena;
  char buffer[16];
  CHECK(text_of(scan<RuntimeOps>(Trickle{input}, buffer, arena, ignore_op)) ==
        text_of(Status(StatusCode::truncated, 0, 3)));
  CHECK(arena.capacity() < (std::size_t{64} << 20U));
}

TEST_CASE("a source may deliver 2 GiB - 1, and no more") {
  // One unknown field, whose payload the source counts but never writes.
  const std::string head = from_hex("7a f9ffffff07");
  for (const std::size_t extra : {0U, 2U}) {
    Trickle start{head, head.size()};
    std::size_t left = max_message_size - head.size() + extra;
    const auto source = [&](MutableBytes room) -> Result<std::size_t> {
      if (!start.left.empty()) return start(room);
      const std::size_t size = std::min(left, room.size());
      left -= size;
      return size;
    };
    std::string buffer(std::size_t{1} << 16U, '\x78');
    FixedArena<8> arena;
    CHECK(text_of(scan<RuntimeOps>(source, buffer, arena, ignore_op)) ==
          text_of(extra == 0 ? Status() : Status(StatusCode::too_large, max_message_size)));
  }
}

TEST_CASE("a source's failure is reported with its errno, wherever it comes") {
  const std::string input = profile_with(op_named("a") + op_named(std::string(40, 'b')));
  GrowingArena arena;
  char buffer[16];
  for (std::size_t size = 0; size <= input.size(); ++size) {
    Trickle source{std::string_view(input).substr(0, size), 3, Status::from_errno(EPIPE)};
    const Status status = scan<RuntimeOps>(source, buffer, arena, ignore_op);
    CHECK(status.system_error() == EPIPE);
    CHECK(status.offset() <= size);
    CHECK(source.calls_at_end == 1);
  }
}

TEST_CASE("a source that claims more than its room, or a buffer of under 16 bytes, is refused") {
  const auto boastful = [](MutableBytes room) { return room.size() + 1; };
  FixedArena<8> arena;
  char buffer[16];
  CHECK(scan<RuntimeOps>(boastful, buffer, arena, ignore_op).code() == StatusCode::io_error);
  CHECK(scan<RuntimeOps>(Trickle{}, {buffer, 15}, arena, ignore_op).code() ==
        StatusCode::buffer_too_small);
}

}  // namespace
}  // namespace profwire::test
