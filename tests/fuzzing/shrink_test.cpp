// Tests of shrink. Each expected message is the smallest that meets its predicate, as derived from
// the wire format.
#include <algorithm>
#include <sstream>
#include <string>

#include <profwire/fuzzing/shrink.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "fuzzing/helpers.hpp"
#include "support/every_feature.hpp"

namespace profwire::test {
namespace {

template <class Message>
std::string printed(const Message& message) {
  std::ostringstream text;
  text << message;
  return text.str();
}

// Every one of the first few random counterexamples must shrink to `expected`.
template <class Message, class Predicate>
void check_shrinks_to(const std::string& expected, Predicate fails,
                      const fuzzing::Options<Message>& options = {}) {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 2000 && found < 5; ++seed) {
    Document<Message> message;
    REQUIRE(fuzzing::random_message(message, 2000, seed, options).ok());
    if (!fails(*message)) continue;
    ++found;
    REQUIRE(fuzzing::shrink(message, fails, options).ok());
    CHECK(printed(*message) == expected);
  }
  CHECK(found == 5);
}

TEST_CASE("shrink leaves the one value that matters, at the edge of its range") {
  using Profile = tflite_profiling::BenchmarkProfilingData;
  check_shrinks_to<Profile>(
      "{ runtime_profile { subgraph_profiles { per_op_profiles { times_called: -1001 } } } }",
      [](const Profile& profile) {
        for (const auto& subgraph : profile.runtime_profile->subgraph_profiles) {
          for (const auto& op : subgraph.per_op_profiles) {
            if (*op.times_called < -1000) return true;
          }
        }
        return false;
      });
}

TEST_CASE("shrink keeps required fields, and cuts strings at whole characters") {
  const auto has_euro = [](const Packet& packet) {
    CHECK(packet.length.has_value());
    CHECK(is_valid_utf8(packet.text->view()));
    return packet.text->view().find("€") != std::string::npos && packet.text->size() > 3;
  };
  Document<Packet> packet;
  packet->length = 77;
  packet->text = "größer als 5 €";
  REQUIRE(fuzzing::shrink(packet, has_euro).ok());
  CHECK(encoded_hex(*packet) == "0800120461e282ac");
}

bool holds_seven_numbers(const Packet& packet) {
  return packet.numbers.size() >= 7 || (packet.inner && holds_seven_numbers(*packet.inner));
}

TEST_CASE("shrink lifts what matters out of a recursive message") {
  std::string expected = "{ length: 0 ";
  for (int i = 0; i < 7; ++i) expected += "numbers: 0 ";
  check_shrinks_to<Packet>(expected + "}", holds_seven_numbers);
}

TEST_CASE("shrink changes values that must be equal together, keys too") {
  Document<every2::Everything> message;
  message->part_by_name.ensure(message.arena(), "a long name").id = 9;
  message->part_by_name.ensure(message.arena(), "another").id = 10;
  message->strings.add(message.arena(), "a long name");
  REQUIRE(fuzzing::shrink(message, [](const every2::Everything& m) {
            return !m.strings.empty() && !m.strings[0].empty() &&
                   m.part_by_name.contains(m.strings[0]);
          }).ok());
  CHECK(printed(*message) == R"({ strings: "a" part_by_name { key: "a" value { id: 0 } } })");
}

TEST_CASE("shrink shows the predicate only messages that have been fixed up") {
  fuzzing::Options<Packet> options;
  options.fix_up = set_length;
  const auto is_long = [](const Packet& packet) {
    CHECK(*packet.length == packet.text->size());
    return *packet.length >= 3;
  };
  check_shrinks_to<Packet>(R"({ length: 3 text: "aaa" })", is_long, options);
}

TEST_CASE("shrink finds one element among many in few tries") {
  Document<Packet> packet;
  packet->length = 0;
  packet->numbers.resize(packet.arena(), 4096, 1);
  packet->numbers[2749] = 2;
  int tries = 0;
  REQUIRE(fuzzing::shrink(packet, [&](const Packet& p) {
            ++tries;
            return std::count(p.numbers.begin(), p.numbers.end(), 2) != 0;
          }).ok());
  CHECK(encoded_hex(*packet) == "08001802");
  CHECK(tries < 50);  // two for each of 12 halvings, and a last round
}

struct Branch {
  Optional<std::uint32_t> id;
  Repeated<Branch> branches;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Branch>) {
  return proto2("test.Branch",
                field<1, &Branch::id>("id"),
                field<2, &Branch::branches>("branches"));
}

void grow_tree(Branch& branch, GrowingArena& arena, int levels, std::uint32_t& count) {
  branch.id = ++count;
  for (int i = 0; i < 4 && levels != 0; ++i)
    grow_tree(branch.branches.add(arena), arena, levels - 1, count);
}

bool has_id(const Branch& branch, std::uint32_t id) {
  const auto is_within = [id](const Branch& part) { return has_id(part, id); };
  return *branch.id == id || std::any_of(branch.branches.begin(), branch.branches.end(), is_within);
}

TEST_CASE("shrink prunes a recursive message before it tries each part in place of the whole") {
  Document<Branch> tree;
  std::uint32_t count = 0;
  grow_tree(*tree, tree.arena(), 5, count);
  std::uint32_t tries = 0;
  REQUIRE(fuzzing::shrink(tree, [&](const Branch& root) {
            ++tries;
            return has_id(root, 6) && has_id(root, count);  // the first and the last leaf
          }).ok());
  CHECK(printed(*tree) == "{ branches { id: 6 } branches { id: 1365 } }");
  CHECK(tries < count / 4);
}

TEST_CASE("shrink does not try each byte of a string that must be long") {
  Document<Packet> packet;
  packet->length = 0;
  packet->text = packet.arena().copy(std::string(20000, 'x'));
  int tries = 0;
  REQUIRE(fuzzing::shrink(packet, [&](const Packet& p) {
            ++tries;
            return p.text->size() >= 16384;
          }).ok());
  CHECK((*packet->text == std::string(16384, 'a')));
  CHECK(tries < 8000);
}

TEST_CASE("shrink finds small odd numbers, round floats, and short lists of one length") {
  Document<every2::Everything> message;
  message->int32s.resize(message.arena(), 4, 2000000001);
  message->doubles.resize(message.arena(), 4, -1.2345e200);
  REQUIRE(fuzzing::shrink(message, [](const every2::Everything& m) {
            return !m.int32s.empty() && m.int32s.size() == m.doubles.size() && m.int32s[0] > 10 &&
                   m.int32s[0] % 2 == 1 && m.doubles[0] <= -8;
          }).ok());
  CHECK(printed(*message) == "{ int32s: 11 doubles: -8 }");
}

TEST_CASE("shrink leaves alone what is no counterexample, and says why it cannot use a message") {
  Document<Packet> packet;
  packet->text = "kept";
  const auto is_empty = [](const Packet& p) { return p.text->empty(); };
  CHECK(fuzzing::shrink(packet, is_empty).code() == StatusCode::missing_required);
  packet->length = 5;
  CHECK(fuzzing::shrink(packet, is_empty).ok());
  CHECK(encoded_hex(*packet) == "080512046b657074");
}

}  // namespace
}  // namespace profwire::test
