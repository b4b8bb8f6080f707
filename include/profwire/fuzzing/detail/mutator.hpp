// The type-erased implementations of fuzzing::mutate, cross_over and random_message.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/detail/edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline Result<std::size_t> copy_to_output(const Result<Bytes>& bytes, MutableBytes output) {
  if (!bytes.ok()) return bytes.status();
  if (!bytes->empty()) copy_bytes(output.data(), bytes->data(), bytes->size());
  return bytes->size();
}

// `output` may overlap `input`, and `arena` is scratch memory. An input of more than `trim_above`
// bytes that decodes to a large tree is usually trimmed before it is edited, or instead.
inline Result<std::size_t> mutate(const Config& config, Bytes input, MutableBytes output,
                                  std::uint64_t seed, GrowingArena& arena, std::size_t trim_above) {
  constexpr std::size_t large_tree = 1024;  // bytes of the arena
  Draft draft(create(*config.type, arena), seed, config, output.size(), arena);
  Rng& random = draft.generator.random;
  draft.decode_leniently(input);
  const bool must_shrink = input.size() > output.size();
  if (must_shrink) {
    // A fuzzer minimizes a crash by asking for one byte less each time. Dropping a random share of
    // the values gets there much sooner.
    const std::size_t odds = 2 + random.mostly_low(input.size());
    drop_at_random(random, draft.root, {odds, odds});
  } else if (input.size() > trim_above && arena.used() > large_tree &&
             random.below(arena.used()) >= large_tree) {
    const std::size_t roll = random.below(16);
    if (roll < 3) {
      // Return the smaller message with no further edit. If it has the same coverage, the fuzzer
      // keeps it in place of the input.
      const std::uint64_t mask = random.bits();
      clear_fields(draft.root, roll == 0 ? mask : mask | random.bits());
      const Result<Bytes> bytes = draft.finish_as_bytes();
      if (!bytes.ok() || bytes->size() < input.size()) return copy_to_output(bytes, output);
    }
    if (roll != 15) shorten_lists(random, draft.root, 1 + random.below(4));
  } else if (random.one_in(6)) {
    // What refers to a part holds it in place. With less of that, more edits are valid.
    cut_some_lists(random, draft.root);
  }
  // An edit may change nothing, or be undone by a fix-up or by the size limit. Try again until the
  // output differs from the input.
  for (int attempts = config.max_attempts;; draft.generator.values.choose_style()) {
    RandomEdit(draft.root, draft.generator).apply(must_shrink);
    const Result<Bytes> bytes = draft.finish_as_bytes();
    if (!bytes.ok() || !same_bytes(*bytes, input) || --attempts == 0)
      return copy_to_output(bytes, output);
  }
}

// Copies a few values of `second` into `first`. `output` may overlap either input, and `arena` is
// scratch memory.
inline Result<std::size_t> cross_over(const Config& config, Bytes first, Bytes second,
                                      MutableBytes output, std::uint64_t seed,
                                      GrowingArena& arena) {
  Draft draft(create(*config.type, arena), seed, config, output.size(), arena);
  Draft donor(create(*config.type, arena), ~seed, config, output.size(), arena);
  Rng& random = draft.generator.random;
  draft.decode_leniently(first);
  donor.decode_leniently(second);
  const TreeIndex donor_index(donor.root, arena);
  for (std::size_t copies = 1 + random.mostly_low(4); copies != 0; --copies) {
    RandomEdit(draft.root, draft.generator)
        .copy_value_from(donor_index, donor_index.random_entry(random));
  }
  return copy_to_output(draft.finish_as_bytes(), output);
}

// Fills `message` with random values. Pre: `message` is empty.
inline Status make_random(const Config& config, void* message, std::size_t max_size,
                          std::uint64_t seed, GrowingArena& arena) {
  constexpr std::size_t typical_value_size = 8;
  constexpr std::size_t fill_chances[] = {8, 8, 7, 7, 6, 6, 5, 3};
  const std::size_t size_limit = max_size < max_message_size ? max_size : max_message_size;
  Draft draft(message, seed, config, size_limit, arena);
  Rng& random = draft.generator.random;
  draft.generator.fill_eighths = random.pick(fill_chances);
  const std::size_t max_budget = size_limit / typical_value_size + 2;
  const std::size_t budget =
      random.one_in(8) ? random.mostly_low(max_budget) : random.below(max_budget);
  if (budget != 0) draft.generator.fill(draft.root, budget - 1);
  // A budget that is divided at each level seldom reaches the bottom of a schema, so sometimes one
  // deep message is filled as well.
  if (budget > 8 && random.one_in(4)) {
    const TreeNode deep = draft.generator.descend(draft.root, 1 + random.below(8));
    draft.generator.fill(deep, budget / 4);
  }
  return draft.finish().status();
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
