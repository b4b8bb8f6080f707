// Fix-ups for nested types, and the random source that they get.
#include <limits>
#include <set>
#include <string>

#include <profwire/schemas/tflite_profiling.hpp>

#include "fuzzing/helpers.hpp"
#include "support/every_feature.hpp"

namespace profwire::test {
namespace {

namespace tfl = tflite_profiling;
using fuzzing::Random;

template <class Visit>
void for_each_op(const tfl::BenchmarkProfilingData& profile, Visit visit) {
  for (const tfl::ModelProfilingData* model : {&*profile.init_profile, &*profile.runtime_profile}) {
    for (const auto& subgraph : model->subgraph_profiles) {
      for (const auto& op : subgraph.per_op_profiles) visit(op);
    }
    for (const auto& delegate : model->delegate_profiles) {
      for (const auto& op : delegate.per_op_profiles) visit(op);
    }
  }
}

TEST_CASE("a fix-up reaches each message of its type, also one that another fix-up has added") {
  fuzzing::Options<tfl::BenchmarkProfilingData> options;
  options.add_fix_up<tfl::OpProfileData>([](auto& op, GrowingArena& arena, Random& random) {
    op.node_type = random.keep_or_pick(*op.node_type, {"ADD", "CONV_2D", "WHILE"});
    op.inference_microseconds.ensure(arena);
  });
  options.add_fix_up<tfl::OpProfilingStat>([](auto& stat, GrowingArena& /*arena*/, Random& random) {
    if (*stat.count < 1 || *stat.count > 9) stat.count = random.between(1, 9);
  });
  options.fix_up = [](tfl::BenchmarkProfilingData& profile, GrowingArena& arena) {
    auto& delegates = profile.init_profile.ensure(arena).delegate_profiles;
    if (delegates.empty()) delegates.add(arena).per_op_profiles.add(arena);
  };
  std::set<std::string> types;
  std::set<std::int64_t> counts;
  const auto check = [&](const std::string& bytes) {
    const auto profile = decoded<tfl::BenchmarkProfilingData>(bytes);
    for_each_op(*profile, [&](const tfl::OpProfileData& op) {
      types.emplace(op.node_type->view());
      counts.insert(*op.inference_microseconds->count);
    });
  };
  for_each_descendant(200, 600, check, options);
  CHECK(types == std::set<std::string>{"ADD", "CONV_2D", "WHILE"});
  CHECK(counts == std::set<std::int64_t>{1, 2, 3, 4, 5, 6, 7, 8, 9});
  CHECK(random_bytes(7, 600, options) == random_bytes(7, 600, options));
}

TEST_CASE("a fix-up reaches a message that was added to a list without growing the arena") {
  using Subgraph = tfl::SubGraphProfilingData;
  fuzzing::Options<Subgraph> options;
  options.add_fix_up<tfl::OpProfileData>(
      [](auto& op, auto& /*arena*/, auto& /*random*/) { op.run_order = 1; });
  options.fix_up = [](Subgraph& subgraph, GrowingArena& arena) {
    if (subgraph.per_op_profiles.size() % 2 != 0) subgraph.per_op_profiles.add(arena);
  };
  const auto check = [](const std::string& bytes) {
    const auto subgraph = decoded<Subgraph>(bytes);
    for (const auto& op : subgraph->per_op_profiles) CHECK(*op.run_order == 1);
  };
  for_each_descendant(200, 600, check, options);
}

TEST_CASE("a message's fix-up sees its submessages fixed up") {
  fuzzing::Options<Packet> options;
  options.add_fix_up<Packet>([](Packet& packet, GrowingArena& /*arena*/, Random& /*random*/) {
    packet.length = *packet.inner->length + 1;
  });
  const auto check = [](const std::string& bytes) {
    const auto packet = decoded<Packet>(bytes);
    std::uint32_t levels = 0;
    for (const Packet* at = &*packet; at != nullptr; at = at->inner.get()) ++levels;
    CHECK(*packet->length == levels);
  };
  for_each_descendant(200, 300, check, options);
}

TEST_CASE("a fix-up reaches the values of a map") {
  fuzzing::Options<every2::Everything> options;
  options.add_fix_up<every2::Part>(
      [](auto& part, auto& /*arena*/, auto& /*random*/) { part.id = 42; });
  int entries = 0;
  const auto check = [&](const std::string& bytes) {
    const auto message = decoded<every2::Everything>(bytes);
    for (const auto& entry : message->part_by_name) {
      ++entries;
      CHECK(*entry.value.id == 42);
    }
  };
  for_each_descendant(100, 1000, check, options);
  CHECK(entries > 0);
}

TEST_CASE("the random source is SplitMix64, and keeps to its choices") {
  CHECK(Random(0).bits() == 0xE220A8397B1DCDAF);  // the first output of the reference code
  Random random(1);
  std::set<int> seen;
  for (int i = 0; i < 100; ++i) {
    seen.insert(random.between(-1, 1));
    seen.insert(random.keep_or_pick(0, {10, 20}));
    CHECK(random.keep_or_pick(std::int64_t{20}, {10, 20}) == 20);
    CHECK(random.keep_or_pick("b", {"a", "b"}) == "b");
  }
  CHECK(seen == std::set<int>{-1, 0, 1, 10, 20});
  const std::string own = "b";
  CHECK(random.keep_or_pick(borrow(own), {"a", "b"}).data() == own.data());
  CHECK(random.between(5, std::int64_t{5}) == 5);
  using Limits = std::numeric_limits<std::int64_t>;
  CHECK(random.between(Limits::min(), Limits::max()) !=
        random.between(Limits::min(), Limits::max()));
}

}  // namespace
}  // namespace profwire::test
