// What mutate, cross_over and random_message promise about their output.
#include <cstring>
#include <set>
#include <string>

#include <profwire/schemas/tflite_profiling.hpp>

#include "fuzzing/helpers.hpp"
#include "support/bytes.hpp"
#include "support/every_feature.hpp"
#include "support/hex.hpp"

namespace profwire::test {
namespace {

struct Endless {
  Box<Endless> next;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Endless>) {
  return proto2("test.Endless", field<1, &Endless::next, as::required>("next"));
}

// A duplicate key, or a second case of a oneof, would be lost on the way through.
template <class Message>
void check_canonical(const std::string& bytes) {
  CHECK((encoded(*decoded<Message>(bytes)) == bytes));
}

TEST_CASE("every output is valid and within the size bound") {
  for (const std::size_t max_size : {4U, 5U, 30U, 400U}) {
    for_each_descendant<every2::Pair>(300, max_size, check_canonical<every2::Pair>);
    for_each_descendant<every3::Everything>(300, max_size, check_canonical<every3::Everything>);
  }
}

TEST_CASE("the output depends on the seed, and on nothing but the arguments") {
  using Message = every3::Everything;
  std::set<std::string> messages;
  std::set<std::string> mutants;
  const std::string other = random_bytes<Message>(1000, 200);
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const std::string bytes = random_bytes<Message>(seed, 200);
    CHECK(bytes == random_bytes<Message>(seed, 200));
    CHECK(mutant<Message>(bytes, 300, seed) == mutant<Message>(bytes, 300, seed));
    CHECK(offspring<Message>(bytes, other, 300, seed) ==
          offspring<Message>(bytes, other, 300, seed));
    CHECK(mutant<Message>(bytes, 300, seed) != bytes);
    messages.insert(bytes);
    mutants.insert(mutant<Message>(other, 300, seed));
  }
  CHECK(messages.size() > 80);
  CHECK(mutants.size() > 50);
}

TEST_CASE("an input that is over the bound is cut down, not thrown away") {
  std::string bytes = from_hex("0801");
  for (int i = 0; i < 1000; ++i) bytes += from_hex("1807");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(decoded<Packet>(mutant<Packet>(bytes, 400, seed))->numbers.size() > 20);
  }
}

TEST_CASE("asking for a byte less, as a minimizer does, sometimes cuts much more") {
  std::string bytes = from_hex("0801");
  for (int i = 0; i < 200; ++i) bytes += from_hex("1807");
  int large_cuts = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    large_cuts +=
        mutant<Packet>(bytes, bytes.size() - 1, seed).size() < bytes.size() * 3 / 4 ? 1 : 0;
  }
  CHECK(large_cuts > 3);
}

TEST_CASE("a long string is not copied to more fields than could hold it") {
  using Subgraph = tflite_profiling::SubGraphProfilingData;
  Document<Subgraph> parent;
  parent->subgraph_name = parent.arena().copy(std::string(20000, 'x'));
  parent->per_op_profiles.resize(parent.arena(), 500);
  const std::string bytes = encoded(*parent);
  fuzzing::Options<Subgraph> options;
  std::size_t most_used = 0;
  options.fix_up = [&](Subgraph& /*subgraph*/, GrowingArena& arena) {
    most_used = std::max(most_used, arena.used());
  };
  for (std::uint64_t seed = 0; seed < 200; ++seed) mutant(bytes, 2 * bytes.size(), seed, options);
  CHECK(most_used < 1500000);  // a copy for each op would take 10 MB
}

TEST_CASE("when no valid message fits, nothing is written") {
  for (const std::size_t max_size : {0U, 1U}) {
    std::uint8_t data[] = {0x08, 0x01};
    CHECK(fuzzing::mutate<Packet>(data, 2, max_size, 1).status().code() ==
          StatusCode::buffer_too_small);
    CHECK(fuzzing::cross_over<Packet>(data, 2, data, 2, data, max_size, 1).status().code() ==
          StatusCode::buffer_too_small);
    CHECK((data[0] == 0x08 && data[1] == 0x01));

    Document<Packet> document;
    document->text = "as it was";
    CHECK(fuzzing::random_message(*document, document.arena(), max_size, 1).code() ==
          StatusCode::buffer_too_small);
    CHECK(*document->text == "as it was");
    CHECK(document.arena().used() == 0);
  }
}

TEST_CASE("a message that requires itself is reported, not built for ever") {
  Document<Endless> document;
  CHECK(fuzzing::random_message(*document, document.arena(), 4096, 1).code() ==
        StatusCode::too_deep);
  char room[64];
  CHECK(fuzzing::mutate<Endless>(room, 0, sizeof room, 1).status().code() == StatusCode::too_deep);
}

TEST_CASE("any bytes give a valid message") {
  detail::mutation::Rng random(1);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::string damaged = random_bytes<every2::Pair>(seed, 100);
    damaged[random.below(damaged.size())] = static_cast<char>(random.bits());
    if (random.one_in(2)) damaged.resize(random.below(damaged.size()));
    decoded<every2::Pair>(mutant<every2::Pair>(damaged, 200, seed));
    decoded<every2::Pair>(offspring<every2::Pair>(damaged, damaged, 200, seed));
  }
}

TEST_CASE("the fields before a fault are kept") {
  const std::string faulty = from_hex("1204") + "kept" + from_hex("2203 0801 ff");
  int kept = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    kept += *decoded<Packet>(mutant<Packet>(faulty, 100, seed))->text == "kept" ? 1 : 0;
  }
  CHECK(kept > 40);
}

TEST_CASE("nothing goes deeper than max_depth, whatever the input's depth") {
  const std::string deep_groups =
      from_hex("0801") + std::string(9, '\x7B') + std::string(9, '\x7C');
  const std::string deep_messages = from_hex("0801 220e 0801 220a 0801 2206 0801 2202 0801");
  for (std::uint32_t depth = 0; depth < 4; ++depth) {
    DecodeOptions limit;
    limit.max_depth = depth;
    fuzzing::Options<every3::Everything> wide;
    wide.max_depth = depth;
    for_each_descendant(
        100,
        300,
        [&](const std::string& bytes) { decoded<every3::Everything>(bytes, limit); },
        wide);
    fuzzing::Options<Packet> narrow;
    narrow.max_depth = depth;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      decoded<Packet>(mutant(deep_groups, 100, seed, narrow), limit);
      decoded<Packet>(offspring(deep_messages, deep_messages, 100, seed, narrow), limit);
    }
  }
}

TEST_CASE("cross-over keeps the first parent and brings in parts of the second") {
  const std::string first = from_hex("0801 1805");
  const std::string second = from_hex("0801 1206") + "second";
  int mixed = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const auto child = decoded<Packet>(offspring<Packet>(first, second, 100, seed));
    CHECK(child->numbers.size() == 1);
    mixed += *child->text == "second" ? 1 : 0;
  }
  CHECK(mixed > 10);
}

TEST_CASE("the fix-up has the last word, also when the message must shrink") {
  fuzzing::Options<Packet> options;
  const std::uint32_t header_size = 4;
  options.fix_up = [=](Packet& packet, GrowingArena& arena) {
    set_length(packet, arena);
    packet.length = *packet.length + header_size;
  };
  const auto check = [=](const std::string& bytes) {
    const auto packet = decoded<Packet>(bytes);
    CHECK(*packet->length == packet->text->size() + header_size);
  };
  for_each_descendant(300, 12, check, options);
}

TEST_CASE("a fix-up that spoils the message is reported") {
  fuzzing::Options<Packet> options;
  options.fix_up = [](Packet& packet, GrowingArena& /*arena*/) { packet.length.reset(); };
  Document<Packet> document;
  CHECK(fuzzing::random_message(*document, document.arena(), 100, 1, options).code() ==
        StatusCode::missing_required);
  char room[64];
  CHECK(fuzzing::mutate(room, 0, sizeof room, 1, options).status().code() ==
        StatusCode::missing_required);
}

TEST_CASE("what byte_mutator writes reaches strings and numbers") {
  fuzzing::Options<Packet> options;
  options.byte_mutator = [](std::uint8_t* data, std::size_t /*size*/, std::size_t max_size) {
    REQUIRE(max_size >= 4);
    const std::uint8_t word[] = {'C', 'O', 'N', 'V'};
    std::memcpy(data, word, sizeof word);
    return sizeof word;
  };
  bool in_text = false;
  bool in_number = false;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto packet = decoded<Packet>(mutant(from_hex("0801 120161"), 100, seed, options));
    in_text = in_text || *packet->text == "CONV";
    in_number = in_number || *packet->length == 0x564E4F43;
  }
  CHECK(in_text);
  CHECK(in_number);
}

TEST_CASE("unknown fields, and proto2 strings that are not UTF-8, appear only on request") {
  for (const bool wanted : {false, true}) {
    fuzzing::Options<Packet> options;
    options.add_unknown_fields = options.raw_proto2_strings = wanted;
    bool unknown = false;
    bool raw = false;
    const auto look = [&](const std::string& bytes) {
      const auto packet = decoded<Packet>(bytes);
      unknown = unknown || !packet->unknown_fields.empty();
      raw = raw || !is_valid_utf8(packet->text->view());
    };
    for_each_descendant(300, 100, look, options);
    CHECK(unknown == wanted);
    CHECK(raw == wanted);
  }
}

}  // namespace
}  // namespace profwire::test
