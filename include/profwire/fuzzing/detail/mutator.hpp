// mutate, cross_over and random_message, for a message of any type.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/detail/edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline Result<std::size_t> deliver(const Result<Bytes>& bytes, MutableBytes output) {
  if (!bytes.ok()) return bytes.status();
  if (!bytes->empty()) copy_bytes(output.data(), bytes->data(), bytes->size());
  return bytes->size();
}

// In these two, `output` may be where an input lies, and `arena` is working room.

// A large tree from more than `bloated_above` bytes is most often stripped, or cut down first.
inline Result<std::size_t> mutate(const Rules& rules, Bytes input, MutableBytes output,
                                  std::uint64_t seed, GrowingArena& arena,
                                  std::size_t bloated_above = SIZE_MAX) {
  constexpr std::size_t large_tree = 1024;  // bytes of the arena
  Draft draft(create(rules.type, arena), seed, rules, output.size(), arena);
  Random& random = draft.generator.random;
  draft.salvage(input);
  const bool must_shrink = input.size() > output.size();
  if (must_shrink) {
    // A fuzzer minimizes a crash by asking for a byte less each time, so cuts of every size speed
    // it up.
    const std::size_t odds = 2 + random.mostly_low(input.size());
    thin_out(random, draft.root, {odds, odds});
  } else if (input.size() > bloated_above && arena.used() > large_tree &&
             random.below(arena.used()) >= large_tree) {
    const std::size_t roll = random.below(16);
    if (roll < 3) {
      // If this reaches the same code, the fuzzer keeps it in place of the input.
      const std::uint64_t mask = random.bits();
      empty_fields(draft.root, roll == 0 ? mask : mask | random.bits());
      const Result<Bytes> bytes = draft.finish_as_bytes();
      if (!bytes.ok() || bytes->size() < input.size()) return deliver(bytes, output);
    }
    if (roll != 15) cut_lists(random, draft.root, 1 + random.below(4));
  }
  // An edit may change nothing, or be undone by a fix-up or for lack of room.
  for (int attempts = 8;; draft.generator.values.choose_style()) {
    Edit(draft.root, draft.generator).mutate(must_shrink);
    const Result<Bytes> bytes = draft.finish_as_bytes();
    if (!bytes.ok() || !same_bytes(*bytes, input) || --attempts == 0) return deliver(bytes, output);
  }
}

inline Result<std::size_t> cross_over(const Rules& rules, Bytes first, Bytes second,
                                      MutableBytes output, std::uint64_t seed,
                                      GrowingArena& arena) {
  Draft draft(create(rules.type, arena), seed, rules, output.size(), arena);
  Draft donor(create(rules.type, arena), ~seed, rules, output.size(), arena);
  Random& random = draft.generator.random;
  draft.salvage(first);
  donor.salvage(second);
  const TreeIndex parts(donor.root, arena);
  for (std::size_t grafts = 1 + random.mostly_low(4); grafts != 0; --grafts) {
    Edit(draft.root, draft.generator).graft_from(parts, parts.random_entry(random));
  }
  return deliver(draft.finish_as_bytes(), output);
}

// Pre: `message` is empty.
inline Status make_random(const Rules& rules, void* message, std::size_t max_size,
                          std::uint64_t seed, GrowingArena& arena) {
  constexpr std::size_t typical_value_size = 8;
  constexpr std::size_t fill_chances[] = {8, 8, 7, 7, 6, 6, 5, 3};
  const std::size_t room = max_size < max_message_size ? max_size : max_message_size;
  Draft draft(message, seed, rules, room, arena);
  Random& random = draft.generator.random;
  draft.generator.fills_in_eight = random.pick(fill_chances);
  const std::size_t most = room / typical_value_size + 2;
  const std::size_t budget = random.one_in(8) ? random.mostly_low(most) : random.below(most);
  if (budget != 0) draft.generator.fill(draft.root, budget - 1);
  // A budget that is shared out at each level seldom reaches the bottom of a schema.
  if (budget > 8 && random.one_in(4)) {
    const Node deep = draft.generator.dive(draft.root, 1 + random.below(8));
    draft.generator.fill(deep, budget / 4);
  }
  return draft.finish().status();
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
