// Runs the user's fix-ups (Options::add_fix_up and Options::fix_up) over a message tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/config.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Runs the fix-ups on `node` and all messages below it. Submessages come first, so that a
// fix-up can rely on them. Returns the number of messages visited.
inline std::size_t fix_up_below(const Config& config, const TreeNode& node, bool is_root,
                                GrowingArena& arena, fuzzing::Random& random) {
  std::size_t count = 1;
  for (const FieldDescriptor& field : node.type->fields) {
    const FieldRef ref{node, &field};
    if (!ref.holds_messages() || !ref.is_within_max_depth()) continue;
    for (std::size_t index = 0; index < ref.size(); ++index) {
      count += fix_up_below(config, ref.child_at(index), false, arena, random);
    }
  }
  config.fix(config.options, node.type, node.message, is_root, arena, random);
  return count;
}

inline void fix_up(const Config& config, const TreeNode& root, GrowingArena& arena,
                   std::uint64_t seed) {
  fuzzing::Random random(seed);
  if (!config.fixes_parts) {
    return config.fix(config.options, root.type, root.message, true, arena, random);
  }
  // A fix-up may add submessages, which need their own fix-ups. So rounds are repeated until one
  // visits as many messages as the round before. The limit stops fix-ups that add for ever.
  constexpr int max_rounds = 8;
  std::size_t count_before = 0;
  for (int round = 0; round != max_rounds; ++round) {
    const std::size_t used = arena.used();
    const std::size_t count = fix_up_below(config, root, true, arena, random);
    // Equal counts can mislead: the first round may have replaced one message by another, whose
    // fix-up adds submessages in the second. Any allocation in that round earns a third.
    const bool may_have_grown = round == 1 && arena.used() != used;
    if (count == count_before && !may_have_grown) return;
    count_before = count;
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
