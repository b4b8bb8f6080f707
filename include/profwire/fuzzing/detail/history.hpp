// What a harness remembers between libFuzzer's calls, and how that chooses the input to mutate.
//
// libFuzzer mutates an input up to five times in a row, each time from the last result, and it
// shares its time among all that it has kept. Where the code under test checks its input first,
// most results are turned away, and so would be all that is made from them. So a mutation often
// starts again from where the row began, or from one of the user's seeds.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// A copy of some bytes, whose memory is kept for the next.
struct SavedBytes {
  GrowingArena arena;
  Bytes bytes;

  void set(Bytes given) {
    arena.reset();
    const MutableBytes copy = new_bytes(given.size(), arena);
    if (!given.empty()) copy_bytes(copy.data(), given.data(), given.size());
    bytes = copy;
  }
};

// Whether the body has called fuzzing::reject_input() for the latest input.
inline bool is_input_rejected = false;

// All its bytes are encoded messages of one type.
class History {
 public:
  // The user's seeds are taken to be the inputs that run before the first mutation.
  bool is_reading_seeds() const { return mutations_ == 0; }

  // Whether there are seeds, and so few that a person has chosen them.
  bool has_few_seeds() const { return seed_count_ != 0 && !has_many_seeds_; }

  // Call this for each input, and note_accepted() too if the body has taken it.
  void note_input(Bytes input) {
    if (!is_reading_seeds()) return;
    has_run_ = true;
    if (input.size() > largest_seed_) largest_seed_ = input.size();
  }

  // It takes nothing from the heap, which libFuzzer would investigate as a leak.
  void note_accepted(Bytes input) {
    if (!is_reading_seeds() || input.empty()) return;
    // libFuzzer runs an input again when it suspects a leak.
    if (seed_count_ != 0 && same_bytes(input, seeds_[seed_count_ - 1])) return;
    has_many_seeds_ = has_many_seeds_ || seed_count_ == max_seeds ||
                      input.size() > sizeof seed_bytes_ - seed_bytes_used_;
    if (has_many_seeds_) return;
    copy_bytes(seed_bytes_ + seed_bytes_used_, input.data(), input.size());
    seeds_[seed_count_++] = {seed_bytes_ + seed_bytes_used_, input.size()};
    seed_bytes_used_ += input.size();
  }

  void note_output(Bytes output) { output_.set(output); }

  // What to mutate in place of `input`. A fuzzer that minimizes a crash gives less room than the
  // input takes, and that one must stay.
  Bytes parent_for(Bytes input, bool must_shrink, std::uint64_t seed) {
    Rng random(seed);
    const bool continues_row = mutations_++ != 0 && same_bytes(input, output_.bytes);
    if (must_shrink) return input;
    if (!continues_row) row_start_.set(input);
    // The seeds get a share that falls as they are used up, and none if they are a grown corpus.
    if (has_few_seeds() && random.one_in(2 + mutations_ / (seed_count_ * mutations_per_seed)))
      return seeds_[random.below(seed_count_)];
    return is_input_rejected || random.one_in(2) ? row_start_.bytes : input;
  }

  // A fuzzer keeps a long input for each loop that it has run often, and would then spend most of
  // its time on those. Trimmed, they run quickly and an edit more often hits what matters. The
  // user's seeds must stay whole, so only inputs of over twice their size are trimmed, and none
  // where the user's own entry point runs the seeds unseen.
  std::size_t trim_above() const { return has_run_ ? 2 * largest_seed_ : SIZE_MAX; }

 private:
  static constexpr std::size_t max_seeds = 32;
  static constexpr std::size_t mutations_per_seed = 50000;

  std::size_t mutations_ = 0;
  bool has_run_ = false;
  std::size_t largest_seed_ = 0;
  std::size_t seed_count_ = 0;
  bool has_many_seeds_ = false;
  Bytes seeds_[max_seeds];
  std::size_t seed_bytes_used_ = 0;
  std::uint8_t seed_bytes_[1U << 20U];
  SavedBytes row_start_;
  SavedBytes output_;
};

template <class Message>
History& history_of() {
  static History history;
  return history;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
