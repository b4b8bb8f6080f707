// Runs the user's fix-ups over a tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/rules.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// The submessages first, so that a fix-up can rely on them. Returns how many messages it met.
inline std::size_t fix_up_below(const Rules& rules, const Node& node, GrowingArena& arena,
                                fuzzing::Random& random) {
  std::size_t count = 1;
  for (const FieldDescriptor& field : node.type->fields) {
    const Place place{node, &field};
    if (!place.holds_messages() || !place.is_in_reach()) continue;
    for (std::size_t index = 0; index < place.size(); ++index) {
      count += fix_up_below(rules, place.child_at(index), arena, random);
    }
  }
  for (const FixUpOfType& fix_up : rules.fix_ups) {
    if (fix_up.type == node.type) fix_up.call(node.message, arena, random);
  }
  return count;
}

inline void fix_up(const Rules& rules, const Node& root, GrowingArena& arena, std::uint64_t seed) {
  // A fix-up may add submessages, which have not had their own. So the rounds go on until one meets
  // as many messages as the last. The limit is for fix-ups that would add for ever.
  constexpr int most_rounds = 8;
  fuzzing::Random random(seed);
  std::size_t count_before = 0;
  for (int round = 0; round != most_rounds; ++round) {
    const std::size_t used = arena.used();
    const std::size_t count =
        rules.fix_ups.size() != 0 ? fix_up_below(rules, root, arena, random) : 0;
    if (rules.last_fix_up != nullptr) rules.last_fix_up(rules.options, root.message, arena);
    // The count is the same, too, where one message took another's place and has only now grown.
    const bool may_have_grown = round == 1 && arena.used() != used;
    if (count == count_before && !may_have_grown) return;
    count_before = count;
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
