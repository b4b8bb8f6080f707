// The bytes in hex are those of protoc --encode for the same values.
#include <algorithm>
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/codec/stream_writer.hpp>
#include <profwire/document.hpp>

#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"
#include "support/streams.hpp"

namespace profwire::test {
namespace {

using Proto2 = every2::Everything;
using Proto3 = every3::Everything;
using every3::Branch;
using every3::Leaf;
using every3::Lists;
using every3::Maps;

struct Streamed {
  std::string bytes;
  Status status;
};

template <class Message = void, class Content>
Streamed streamed(const Content& content, const EncodeOptions& options = {}) {
  Streamed result;
  const Result<std::size_t> size =
      encode_stream<Message>(content, append_to(result.bytes), options);
  result.status = size.status();
  if (size.ok()) CHECK(*size == result.bytes.size());
  return result;
}

// Whether the bytes are a series of whole fields, whatever their type.
bool is_whole(const std::string& bytes) { return Document<every3::Empty>().decode(bytes).ok(); }

void write_every_proto3_form(StreamWriter<Proto3>& out) {
  Leaf seven;
  seven.id = 7;
  out.set(&Proto3::a_double, -0.0);
  out.set(&Proto3::an_int64, 0);
  out.set(&Proto3::an_int32, -1);
  out.set(&Proto3::a_string, [](auto& append) {
    append("h");
    append("é");
  });
  out.set(&Proto3::some_bytes, [](auto& append) { append(""); });
  out.set(&Proto3::a_sint32, -2);
  out.set(&Proto3::optional_int32, 0);
  out.set(&Proto3::optional_double, {});
  out.set(&Proto3::leaf, seven);
  out.set(&Proto3::empty, [](auto&) {});
  out.set(&Proto3::lists, [](auto& lists) {
    float floats[] = {1.5F, 2};
    lists.set(&Lists::doubles, [](auto&) {});
    lists.set(&Lists::floats, borrow(floats));
    lists.set(&Lists::int32s, [](auto& append) {
      for (const std::int32_t number : {1, -1, 300}) append(number);
    });
    lists.add(&Lists::strings, "");
    lists.add(&Lists::strings, [](auto& append) { append("ab"); });
    lists.add(&Lists::leaves, [](auto& leaf) { leaf.set(&Leaf::label, "x"); });
    lists.add(&Lists::leaves, Leaf{});
    lists.set(&Lists::unpacked_sint32s, [](auto& append) {
      append(-1);
      append(1);
    });
  });
  out.set(&Proto3::maps, [](auto& maps) {
    maps.add(&Maps::by_int32, 0, 0);
    maps.add(&Maps::by_int64, 5, "ab");
    maps.add(&Maps::by_bool, true, [](auto& leaf) { leaf.set(&Leaf::id, 1); });
  });
  out.set(&Proto3::flag, Proto3::flag_bool, false);
  out.set(&Proto3::choice, Proto3::chosen_leaf, [](auto& leaf) { leaf.set(&Leaf::id, 2); });
  out.set(&Proto3::last_leaf, [](StreamWriter<Leaf>& leaf) { leaf.set(&Leaf::id, 3); });
}

const char* const every_proto3_form =
    "09000000000000008028ffffffffffffffffff014a0368c3a97003a00100f201020807fa010082022e12080000c0"
    "3f000000402a0d01ffffffffffffffffff01ac024a004a0261628a01031201788a01009001019001028a02160a04"
    "0800100012060805120261625a06080112020801b80200e202020802faffffff0f020803";

TEST_CASE("lambdas write every form of proto3 field as protoc does") {
  CHECK(to_hex(streamed<Proto3>(write_every_proto3_form).bytes) == every_proto3_form);
}

TEST_CASE("lambdas write proto2's zeros and unpacked lists as protoc does") {
  const Streamed result = streamed<Proto2>([](auto& out) {
    std::int32_t numbers[] = {1, 2};
    std::int64_t packed[] = {-1, 64};
    out.set(&Proto2::an_int32, 0);
    out.set(&Proto2::a_string, [](auto&) {});
    out.set(&Proto2::pair, [](auto& pair) {
      pair.set(&every2::Pair::first, [](auto& part) { part.set(&every2::Part::id, 1); });
    });
    out.set(&Proto2::int32s, borrow(numbers));
    out.set(&Proto2::packed_sint64s, borrow(packed));
    out.set(&Proto2::choice, Proto2::chosen_text, "a");
  });
  CHECK(to_hex(result.bytes) == "28004a00b201040a020801f00101f001029a0203018001ca020161");
}

TEST_CASE("a struct is streamed with its unknown fields last") {
  const std::string bytes = from_hex(every_proto3_form) + from_hex("a006 01");
  Document<Proto3> document;
  REQUIRE(document.decode(bytes).ok());
  CHECK(to_hex(streamed(*document).bytes) == to_hex(bytes));
}

TEST_CASE("the producers' files are streamed byte for byte, at their depth and no less") {
  using Types = TypeList<prof_dag::ProfDAGProtos, tflite_profiling::BenchmarkProfilingData>;
  int files = 0;
  for (const CorpusFile& file : sample_files()) {
    INFO(file.name);
    files += Types::with(file.type, [&](auto type) {
      Document<MessageOf<decltype(type)>> document;
      REQUIRE(document.load(file.path).ok());
      EncodeOptions options;
      options.max_depth = file.depth;
      CHECK((streamed(*document, options).bytes == read_bytes(file.path)));
      if (options.max_depth-- != 0) {
        CHECK(streamed(*document, options).status.code() == StatusCode::too_deep);
      }
    });
  }
  CHECK(files >= 9);
}

TEST_CASE("a streamed map keeps its order unless it is to be sorted") {
  const std::string high = "0a04 0802 1001";
  const std::string low = "0a04 0801 1001";
  Document<Maps> maps;
  REQUIRE(maps.decode(from_hex(high + low)).ok());
  CHECK(streamed(*maps).bytes == from_hex(high + low));
  EncodeOptions options;
  options.sort_maps = true;
  CHECK(streamed(*maps, options).bytes == from_hex(low + high));
}

void write_branches(StreamWriter<Branch>& out, int level, int* runs) {
  ++runs[level];
  if (level == 3) return;
  out.add(&Branch::branches,
          [&](StreamWriter<Branch>& in) { write_branches(in, level + 1, runs); });
}

TEST_CASE("a lambda runs once more than its depth, which max_depth bounds") {
  int runs[4] = {};
  const auto write = [&](StreamWriter<Branch>& out) { write_branches(out, 0, runs); };
  EncodeOptions options;
  options.max_depth = 3;
  CHECK(to_hex(streamed<Branch>(write, options).bytes) == "120412021200");
  for (int level = 0; level < 4; ++level) CHECK(runs[level] == level + 1);
  options.max_depth = 2;
  CHECK(streamed<Branch>(write, options).status.code() == StatusCode::too_deep);
}

TEST_CASE("a sink that fails is not called again, wherever it fails") {
  for (int allowed = 0;; ++allowed) {
    int calls = 0;
    const auto result =
        encode_stream<Proto3>(write_every_proto3_form, [&](Bytes) { return calls++ < allowed; });
    if (result.ok()) {
      CHECK(allowed > 20);
      break;
    }
    REQUIRE(result.status().code() == StatusCode::io_error);
    REQUIRE(calls == allowed + 1);
  }
}

TEST_CASE("a lambda that changes its size gives an error and bytes that do not decode") {
  for (const int change : {-2, -1, 1, 2}) {
    for (const int steady_runs : {1, 2}) {
      int runs = 0;
      const Streamed result = streamed<Proto3>([&](auto& out) {
        out.set(&Proto3::branch, [&](auto& branch) {
          branch.add(&Branch::branches, [&](auto& inner) {
            const int count = 2 + (runs++ < steady_runs ? 0 : change);
            for (int i = 0; i < count; ++i) inner.add(&Branch::branches, [](auto&) {});
          });
        });
      });
      CHECK(result.status.code() == StatusCode::size_changed);
      CHECK(!is_whole(result.bytes));
    }
  }
}

TEST_CASE("the end of a failed write does not complete a string that came out short") {
  for (const std::size_t shortfall : {1U, 2U, 257U}) {
    const std::string text(300, 'x');
    int runs = 0;
    const Streamed result = streamed<Leaf>([&](auto& out) {
      out.set(&Leaf::label, [&](auto& append) {
        append(borrow(text.data(), text.size() - (runs++ == 0 ? 0 : shortfall)));
      });
    });
    CHECK(result.status.code() == StatusCode::size_changed);
    CHECK(!is_whole(result.bytes));
  }
}

TEST_CASE("fields out of order, or set twice, are refused by number") {
  const Streamed backwards = streamed<Leaf>([](auto& out) {
    out.set(&Leaf::label, "x");
    CHECK(out.ok());
    out.set(&Leaf::id, 1);
    CHECK(!out.ok());
  });
  CHECK(backwards.status.code() == StatusCode::malformed);
  CHECK(backwards.status.field_number() == 1);
  CHECK(!is_whole(backwards.bytes));

  const Streamed twice = streamed<Leaf>([](auto& out) {
    out.set(&Leaf::label, "x");
    out.set(&Leaf::label, "y");
  });
  CHECK(twice.status.field_number() == 2);
}

TEST_CASE("a missing required field is named, unless partial messages are allowed") {
  using Row = prof_dag::ProfDAGProto;
  const auto write = [](auto& out) {
    out.set(&Row::name, "Conv");
    out.set(&Row::mean, {});
    out.set(&Row::stddev, 1.0F);
  };
  CHECK(streamed<Row>(write).status.code() == StatusCode::missing_required);
  CHECK(streamed<Row>(write).status.field_number() == 2);
  CHECK(streamed(Row{}).status.field_number() == 1);
  EncodeOptions options;
  options.allow_partial = true;
  CHECK(streamed<Row>(write, options).status.ok());
}

TEST_CASE("a streamed proto3 string must be UTF-8, whole or in pieces") {
  const auto whole = [](auto& out) { out.set(&Leaf::label, "\xff"); };
  const auto pieces = [](auto& out) {
    out.set(&Leaf::label, [](auto& append) { append("\xff"); });
  };
  CHECK(streamed<Leaf>(whole).status.code() == StatusCode::invalid_utf8);
  CHECK(streamed<Leaf>(pieces).status.code() == StatusCode::invalid_utf8);
  CHECK(streamed<Leaf>(pieces).bytes.empty());
}

TEST_CASE("a streamed message may reach 2 GiB - 1 and no more") {
  const std::string block(std::size_t{1} << 20U, 'x');
  const auto write_bytes = [&](std::size_t size) {
    const auto write = [&](auto& out) {
      out.set(&Proto3::some_bytes, [&](auto& append) {
        for (std::size_t at = 0; at < size; at += block.size()) {
          append(borrow(block.data(), std::min(block.size(), size - at)));
        }
      });
    };
    return encode_stream<Proto3>(write, discard_all);
  };
  constexpr std::size_t tag_and_length = 6;
  CHECK(*write_bytes(max_message_size - tag_and_length) == max_message_size);
  CHECK(write_bytes(max_message_size - tag_and_length + 1).status().code() ==
        StatusCode::too_large);
}

TEST_CASE("of two faults in a streamed struct, the one that would be sent first is reported") {
  Proto3 inner;
  inner.a_string = "\xFF";
  inner.optional_string = "\xFF";
  Proto3 outer;
  outer.children = borrow(&inner, 1);
  const Status status = encode_stream(outer, discard_all).status();
  CHECK(status.code() == StatusCode::invalid_utf8);
  CHECK(status.field_number() == 9);
}

}  // namespace
}  // namespace profwire::test
