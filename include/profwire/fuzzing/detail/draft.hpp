// A message that is being generated or mutated. A Draft is decoded from any bytes, edited in place,
// and then made valid and encoded within a size limit.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/fix_ups.hpp>
#include <profwire/fuzzing/detail/generator.hpp>
#include <profwire/fuzzing/detail/pruning.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class Draft {
 public:
  // Pre: `message` is an empty message of the type `config.type`.
  Draft(void* message, std::uint64_t seed, const Config& config, std::size_t max_size,
        GrowingArena& arena)
      : root(config.root_of(message)), generator(seed, config, max_size, arena), config_(config) {}

  const TreeNode root;
  Generator generator;

  // Decodes as much of `input` as it can. Of malformed input it keeps the top-level fields before
  // the fault, and of input that is too deep the levels within max_depth. The strings of the
  // message point into `input`.
  void decode_leniently(Bytes input) {
    DecodeOptions lenient;
    lenient.allow_partial = true;
    lenient.max_depth = config_.max_depth;
    input_size_ = input.size();
    if (config_.decode(input, root.message, generator.arena, lenient).ok()) return;

    // The input may only be too deep. Allow more levels, and let repair() drop the excess.
    if (lenient.max_depth < default_max_depth) lenient.max_depth = default_max_depth;
    const Status status = config_.decode(input, root.message, generator.arena, lenient);
    if (!status.ok()) {
      const Bytes prefix = well_formed_prefix({input.data(), status.offset()}, lenient.max_depth);
      // If this fails too, the message is left empty.
      static_cast<void>(config_.decode(prefix, root.message, generator.arena, lenient));
    }
    generator.repair(root);
  }

  // Makes the message valid, runs the fix-ups, and drops random values until it encodes to at most
  // max_size bytes. Returns the encoded size.
  Result<std::size_t> finish() {
    const std::size_t max_size = generator.max_size;
    std::size_t odds = SIZE_MAX;
    for (int halvings_left = 32;;) {
      if (!make_valid()) return Status(StatusCode::too_deep);
      const Result<std::size_t> size = Config::encoded_size(root);
      if (!size.ok() || *size <= max_size) return size;
      if (odds == 1) return Status(StatusCode::buffer_too_small);
      // Each value is dropped with a chance of 1 in `odds`. The first chance is only half of the
      // excess's share of the size, since a submessage takes its contents with it. The chance at
      // least doubles in each round, up to 1 in 2. After some 30 such rounds, all that is optional
      // is dropped.
      const std::size_t by_excess = *size / (*size - max_size) * 2;
      odds = by_excess < odds / 2 ? by_excess : odds / 2;
      if (odds <= 2) odds = --halvings_left != 0 ? 2 : 1;
      drop_at_random(generator.random, root, {odds, odds});
    }
  }

  // Does what finish() does, and returns the encoded message, which is in the arena.
  Result<Bytes> finish_as_bytes() {
    // Most mutated messages are little larger than their input. Trying a buffer of that size first
    // saves the pass that computes the size.
    constexpr std::size_t usual_growth = 512;
    const std::size_t guess = input_size_ + usual_growth;
    const Result<Bytes> bytes =
        finish_if_it_fits(guess < generator.max_size ? guess : generator.max_size);
    if (bytes.ok()) return bytes;
    const Result<std::size_t> size = finish();
    return size.ok() ? encode(*size) : size.status();
  }

  // Like finish_as_bytes(), but fails if the message takes more than `capacity` bytes, instead of
  // dropping values.
  Result<Bytes> finish_if_it_fits(std::size_t capacity) {
    return make_valid() ? encode(capacity) : Status(StatusCode::too_deep);
  }

 private:
  bool make_valid() {
    if (config_.has_required && !generator.repair(root)) return false;
    if (config_.has_fix_up) fix_up(config_, root, generator.arena, generator.random.bits());
    return true;
  }

  Result<Bytes> encode(std::size_t capacity) const {
    auto* const buffer = static_cast<std::uint8_t*>(generator.arena.allocate(capacity + 1));
    if (buffer == nullptr) abort_for_memory();
    const Result<std::size_t> size = config_.encode(root.message, {buffer, capacity});
    return size.ok() ? Result<Bytes>({buffer, *size}) : size.status();
  }

  const Config& config_;
  std::size_t input_size_ = 0;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
