// What the fuzzer knows: its dictionary, and what the code under test has compared values with.
//
// libFuzzer gives that out only through LLVMFuzzerMutate, which mixes it with a dozen blind ways to
// change bytes. Given no bytes, though, it can only insert a word, one byte, or a run of one byte,
// and the last two are easy to tell. So this asks it to mutate nothing, and keeps the words.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/fuzzing/detail/rules.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline constexpr std::size_t longest_word = 64;  // in libFuzzer's dictionaries

class FuzzerWords {
 public:
  explicit FuzzerWords(const Rules& rules) : rules_(rules) {}

  // These leave the value alone, and give false, when the fuzzer has none to offer.
  bool pick_number(Random& random, std::uint64_t& number) {
    collect(random);
    if (number_count_ != 0) number = numbers_[random.below(number_count_)];
    return number_count_ != 0;
  }
  bool pick_text(Random& random, Str& text) {
    collect(random);
    if (text_count_ != 0) text = texts_[random.below(text_count_)];
    return text_count_ != 0;
  }

 private:
  // About one answer in four is a word, and all of them together cost less than a decode.
  static constexpr std::size_t questions = 16;

  void collect(Random& random) {
    if (has_asked_ || !rules_.can_mutate_bytes()) return;
    has_asked_ = true;
    for (std::uint8_t* const word : answers_) {
      zero_bytes(word, longest_word);
      const std::size_t size = rules_.mutate_bytes(word, 0, longest_word);
      if (size <= longest_word) keep(random, {word, size});
    }
  }

  void keep(Random& random, Bytes word) {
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
      const std::uint64_t number = number_in(random, word);
      // Unused rows of libFuzzer's table hold 0, and it adds or takes 1.
      if (number + 1 <= 2) return;
      numbers_[number_count_++] = number;
    }
    if (!may_be_number || is_printable || random.one_in(8)) {
      texts_[text_count_++] = make_str(word.data(), word.size());
    }
  }

  // libFuzzer reverses the bytes of half of the numbers, for the sake of big-endian formats, and
  // may then add or take 1. If undoing that gives a small number, that is the likely original.
  static std::uint64_t number_in(Random& random, Bytes word) {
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

  const Rules& rules_;
  std::uint8_t answers_[questions][longest_word];
  bool has_asked_ = false;
  std::size_t number_count_ = 0;
  std::size_t text_count_ = 0;
  std::uint64_t numbers_[questions] = {};
  Str texts_[questions];
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
