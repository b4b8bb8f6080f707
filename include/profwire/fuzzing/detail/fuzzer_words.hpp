// Collects libFuzzer's "words": the entries of its dictionary, and the constants that the code
// under test has compared values with.
//
// libFuzzer exposes them only through LLVMFuzzerMutate, which picks among a dozen ways to change
// bytes, most of them random. On an empty buffer, though, it can only insert a word, one byte, or a
// run of one byte, and the last two are easy to recognize. So this class has it mutate an empty
// buffer several times, and keeps the results that are words.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/config.hpp>
#include <profwire/fuzzing/detail/random.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline constexpr std::size_t max_word_size = 64;  // in libFuzzer's dictionaries

class FuzzerWords {
 public:
  explicit FuzzerWords(const Config& config) : config_(config) {}

  // These two return false, and leave their output unchanged, if no such word was collected.
  bool pick_number(Rng& random, std::uint64_t& number) {
    collect(random);
    if (number_count_ != 0) number = numbers_[random.below(number_count_)];
    return number_count_ != 0;
  }
  bool pick_text(Rng& random, Str& text) {
    collect(random);
    if (text_count_ != 0) text = texts_[random.below(text_count_)];
    return text_count_ != 0;
  }

 private:
  // How often the byte mutator is called in one mutation. About one call in four gives a word, and
  // all the calls together cost less than one decode.
  static constexpr std::size_t sample_count = 16;

  void collect(Rng& random) {
    if (has_collected_ || !config_.can_mutate_bytes()) return;
    has_collected_ = true;
    for (std::uint8_t* const word : samples_) {
      zero_bytes(word, max_word_size);
      const std::size_t size = config_.mutate_bytes(word, 0, max_word_size);
      if (size <= max_word_size) add_if_word(random, {word, size});
    }
  }

  void add_if_word(Rng& random, Bytes word) {
    bool is_run = true;
    bool is_printable = true;
    for (const std::uint8_t byte : word) {
      is_run = is_run && byte == *word.data();
      is_printable = is_printable && byte >= ' ' && byte <= '~';
    }
    // A short printable run may be a word, such as "..", and does no harm if it is not.
    if (is_run && !(is_printable && word.size() >= 2 && word.size() <= 3)) return;
    const bool may_be_number = word.size() == 4 || word.size() == 8;
    if (may_be_number) {
      const std::uint64_t number = decode_number(random, word);
      // Skip -1, 0 and 1: the unused rows of libFuzzer's table of comparisons hold 0, and it may
      // add or subtract 1.
      if (number + 1 <= 2) return;
      numbers_[number_count_++] = number;
    }
    if (!may_be_number || is_printable || random.one_in(8)) {
      texts_[text_count_++] = make_str(word.data(), word.size());
    }
  }

  // Reads a word of 4 or 8 bytes as a signed little-endian number. libFuzzer reverses the bytes of
  // half of its numbers, for the sake of big-endian formats, and may then add or subtract 1. If
  // undoing that gives a number that fits in half the width, it is likely the original.
  static std::uint64_t decode_number(Rng& random, Bytes word) {
    const std::size_t size = word.size();
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i != size; ++i) bits |= std::uint64_t{word[i]} << (8 * i);
    const auto widened = [size](std::uint64_t value) {
      return size == 8 ? value : static_cast<std::uint64_t>(static_cast<std::int32_t>(value));
    };
    const auto is_small = [size](std::uint64_t value) {
      const std::uint64_t limit = std::uint64_t{1} << (4 * size);
      return value + limit < 2 * limit;
    };
    if (is_small(widened(bits)) || random.one_in(4)) return widened(bits);
    for (std::uint64_t reversed = bits - 1; reversed != bits + 2; ++reversed) {
      std::uint64_t original = 0;
      for (std::size_t i = 0; i != size; ++i)
        original = original << 8U | (reversed >> 8 * i & 0xFFU);
      if (is_small(widened(original))) return widened(original);
    }
    return widened(bits);
  }

  const Config& config_;
  std::uint8_t samples_[sample_count][max_word_size];
  bool has_collected_ = false;
  std::size_t number_count_ = 0;
  std::size_t text_count_ = 0;
  std::uint64_t numbers_[sample_count] = {};
  Str texts_[sample_count];
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
