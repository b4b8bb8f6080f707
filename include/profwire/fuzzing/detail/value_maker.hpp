// Chooses the numbers and strings of one mutation.
//
// Code seldom depends on what a value is, but on whether it equals a constant or is related to
// another value. So many new values come from the fuzzer's words or from elsewhere in the tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/config.hpp>
#include <profwire/fuzzing/detail/scalars.hpp>
#include <profwire/fuzzing/detail/tree_index.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline constexpr std::size_t max_word_size = 64;  // in libFuzzer's dictionaries

// libFuzzer's "words" are the entries of its dictionary, and the constants that the code under test
// has compared values with. It exposes them only through LLVMFuzzerMutate, which on an empty buffer
// can only insert a word, one byte, or a run of one byte. The last two are easy to recognize.
class FuzzerWords {
 public:
  FuzzerWords(const Config& config, const TextMaker& texts) : config_(config), maker_(texts) {}

  // These two return false, and leave their output unchanged, if there is no such word.
  bool pick(std::uint64_t& number) { return pick_from(numbers_, number); }
  bool pick(Str& text) { return pick_from(texts_, text); }

 private:
  // About one sample in four is a word, and all of them together cost less than one decode.
  template <class T>
  bool pick_from(const ScratchList<T>& words, T& word) {
    for (; samples_left_ != 0 && config_.can_mutate_bytes(); --samples_left_) {
      std::uint8_t sample[max_word_size] = {};
      const std::size_t size = config_.mutate_bytes(sample, 0, max_word_size);
      if (size <= max_word_size) add_if_word(sample, size);
    }
    if (words.size() != 0) word = maker_.random.pick(words);
    return words.size() != 0;
  }

  void add_if_word(const std::uint8_t* word, std::size_t size) {
    bool is_run = true;
    bool is_printable = true;
    for (std::size_t i = 0; i != size; ++i) {
      is_run = is_run && word[i] == word[0];
      is_printable = is_printable && word[i] >= ' ' && word[i] <= '~';
    }
    // A short printable run may be a word, such as "..", and does no harm if it is not.
    if (is_run && !(is_printable && size >= 2 && size <= 3)) return;
    if (size == 4 || size == 8) {
      const std::uint64_t number = original_number(load_little<std::uint64_t>(word), size);
      // Skip -1, 0 and 1: the unused rows of libFuzzer's table of comparisons hold 0, and it may
      // add or subtract 1.
      if (number + 1 <= 2) return;
      numbers_.add(maker_.arena, number);
      if (!is_printable && !maker_.random.one_in(8)) return;
    }
    texts_.add(maker_.arena, maker_.join(make_str(word, size), {}));
  }

  // Reads the low 4 or 8 bytes as a signed number. libFuzzer reverses the bytes of half of its
  // numbers, for the sake of big-endian formats, and may then add or subtract 1. If undoing that
  // gives a number that fits in half the width, it is likely the original.
  std::uint64_t original_number(std::uint64_t bits, std::size_t size) const {
    const auto widened = [size](std::uint64_t value) {
      return size == 8 ? value : static_cast<std::uint64_t>(static_cast<std::int32_t>(value));
    };
    const std::uint64_t limit = std::uint64_t{1} << (4 * size);
    const auto is_small = [&](std::uint64_t value) { return widened(value) + limit < 2 * limit; };
    if (is_small(bits) || maker_.random.one_in(4)) return widened(bits);
    for (std::uint64_t reversed = bits - 1; reversed != bits + 2; ++reversed) {
      std::uint64_t number = 0;
      for (std::size_t i = 0; i != size; ++i) number = number << 8U | (reversed >> 8 * i & 0xFFU);
      if (is_small(number)) return widened(number);
    }
    return widened(bits);
  }

  const Config& config_;
  TextMaker maker_;
  int samples_left_ = 16;
  ScratchList<std::uint64_t> numbers_;
  ScratchList<Str> texts_;
};

class ValueMaker {
 public:
  ValueMaker(const Config& config, std::size_t max_size, Rng& random, GrowingArena& arena)
      : texts{random, arena}, words(config, texts), config_(config), max_size_(max_size) {
    choose_style();
  }

  const TextMaker texts;
  FuzzerWords words;
  // Unless `tree` is null, values are copied from it, most likely from at or around `nearby`.
  const TreeIndex* tree = nullptr;
  const Entry* nearby = nullptr;

  // An edit may take all its values from one source, or repeat one value. That makes common what
  // independent choices would make rare, such as every id being 0, 1 or 2.
  void choose_style() {
    constexpr std::size_t repeat_chances[] = {0, 0, 0, 2, 4, 8};
    repeat_eighths_ = random_.pick(repeat_chances);
    integer_source_ = random_.one_in(2) ? random_source() : any;
    text_source_ = random_.one_in(2) ? random_source() : any;
    similar_width_ = 3 + random_.below(random_.one_in(4) ? 61 : 21);
    prefers_ids_ = random_.one_in(2);
    has_last_integer_ = has_last_text_ = false;
    text_bytes_made_ = 0;
  }

  // A mutation stops adding strings once their total size passes max_size. Otherwise a long string
  // that is copied to many fields could take a great deal of memory.
  bool has_room_for_text() const { return text_bytes_made_ <= max_size_; }
  void count_text(Str text) { text_bytes_made_ += text.size(); }

  // The value is empty for a submessage, and for the key of a field that is not a map.
  AnyValue new_value(const ValueKind& kind) {
    if (!kind.is_text()) return number_value(new_number(kind));
    if (!has_room_for_text()) return {};
    if (!repeats(has_last_text_)) last_text_ = new_text();
    return fitted(kind, text_value(last_text_));
  }

  // Returns a value that is similar to `value`, or about half of the time a new one.
  AnyValue changed(const ValueKind& kind, const AnyValue& value) {
    if (kind.type == FieldType::boolean) return number_value(value.bits ^ 1U);
    if (kind.is_text() && !has_room_for_text()) return value;
    if (kind.type == FieldType::enumeration || random_.one_in(2)) return new_value(kind);
    if (kind.is_text()) return fitted(kind, text_value(changed_text(value.text)));
    const unsigned width = width_of(kind.type);
    if (!config_.can_mutate_bytes() || random_.one_in(2))
      return number_value(nearby_number(random_, value.bits, width));
    std::uint8_t bytes[sizeof value.bits];
    store_little(bytes, value.bits);
    config_.mutate_bytes(bytes, width / 8, width / 8);
    return number_value(load_little<std::uint64_t>(bytes));
  }

  // Returns the value in a form that this kind can hold. A string is copied to the arena.
  AnyValue fitted(const ValueKind& kind, const AnyValue& value) {
    if (!kind.is_text()) return value;
    count_text(value.text);
    const bool is_raw =
        kind.type == FieldType::bytes || (!kind.checks_utf8 && config_.options.raw_proto2_strings);
    return text_value(is_raw ? texts.join(value.text, {}) : texts.as_utf8(value.text));
  }

  // Returns a length of at most `max_length` for a list or a string. It prefers a number that the
  // fuzzer has seen compared, or one from the tree.
  std::size_t new_length(std::size_t max_length) {
    std::uint64_t length = 0;
    for (int tries = 0; tries != 4; ++tries) {
      const bool found = random_.one_in(3) ? pick_nearby(length) : words.pick(length);
      if (found && length <= max_length) return static_cast<std::size_t>(length);
    }
    return random_.mostly_low(max_length + 1);
  }

 private:
  // Where a new integer or string comes from.
  enum Source {
    any,      // a source is picked anew for each value
    tiny,     // an integer below 8, or one letter repeated
    fresh,    // random_integer() or TextMaker::random_text()
    similar,  // integers of one magnitude; a numeral, or a changed string of the tree
    word,     // one of the fuzzer's words
    copied,   // a value of the tree
    derived,  // arithmetic on integers of the tree, or several strings joined
  };

  Source random_source() {
    constexpr Source sources[] = {tiny, fresh, similar, fresh, word, word, copied, copied, derived};
    return random_.pick(sources);
  }

  // Whether to give the last value again. Either way there is a last value afterwards.
  bool repeats(bool& has_last) {
    const bool is_repeat = has_last && random_.below(8) < repeat_eighths_;
    has_last = true;
    return is_repeat;
  }

  // Picks a value at or below the nearby message or one of its ancestors, if the tree has one.
  template <class T>
  bool pick_in(Range Entry::*range, ScratchList<T> TreeIndex::*list, T& value) {
    for (const Entry* entry = nearby; tree != nullptr; entry = &tree->entries[entry->parent]) {
      const auto [first, end] = entry->*range;
      const bool is_root = entry->field == nullptr;
      if (first != end && (is_root || random_.below(5) < 2)) {
        value = (tree->*list)[first + random_.below(end - first)];
        return true;
      }
      if (is_root) break;
    }
    return false;
  }
  bool pick_nearby(std::uint64_t& n) { return pick_in(&Entry::integers, &TreeIndex::integers, n); }
  bool pick_nearby(Str& text) { return pick_in(&Entry::texts, &TreeIndex::texts, text); }

  std::uint64_t new_number(const ValueKind& kind) {
    if (kind.is_integer()) {
      if (!repeats(has_last_integer_)) last_integer_ = new_integer(width_of(kind.type));
      return last_integer_;
    }
    if (kind.is_float() && tree != nullptr && tree->floats.size() != 0 && random_.one_in(4)) {
      const TreeIndex::Float& other = random_.pick(tree->floats);
      if (other.type == kind.type) return other.bits;
    }
    if (kind.type == FieldType::float32) return random_float<float, std::uint32_t>(random_);
    if (kind.type == FieldType::float64) return random_float<double, std::uint64_t>(random_);
    if (kind.type == FieldType::boolean) return random_.below(2);
    if (kind.type != FieldType::enumeration) return 0;
    const bool is_open = !kind.enum_type->closed && config_.options.unlisted_enum_numbers;
    if (is_open && random_.one_in(8)) return random_integer(random_, 32);
    return static_cast<std::uint64_t>(random_.pick(kind.enum_type->values).number);
  }

  std::uint64_t new_integer(unsigned width) {
    const Source source = integer_source_ != any ? integer_source_ : random_source();
    std::uint64_t number = 0;
    if (source == tiny) return random_.below(random_.one_in(2) ? 3 : 8);
    if (source == similar) return random_.bits() >> (64 - similar_width_);
    if (source == word && words.pick(number)) return number;
    if (source == copied && prefers_ids_ && tree != nullptr && tree->ids.size() != 0)
      return random_.pick(tree->ids);
    if (source == copied && pick_nearby(number)) return number;
    if (source == derived && pick_nearby(number)) return derived_from(number);
    return random_integer(random_, width);
  }

  // Returns `number` off by one, its sum, difference or product with another integer of the tree,
  // or the length of one of the tree's strings.
  std::uint64_t derived_from(std::uint64_t number) {
    std::uint64_t other = 0;
    pick_nearby(other);
    const std::uint64_t sum = number + other;
    const std::uint64_t results[] =
        {number + 1, number + 1, number - 1, sum, sum, number - other, number * other};
    const std::size_t roll = random_.below(8);
    if (roll != 7) return results[roll];
    Str text;
    return pick_nearby(text) ? text.size() : 0 - number;
  }

  Str new_text() {
    const Source source = text_source_ != any ? text_source_ : random_source();
    Str known;
    // The fuzzer sees what a string is compared with only when the two lengths are equal, so this
    // tries lengths.
    if (source == tiny) {
      const std::size_t size = random_.one_in(4) ? random_.below(3) : new_length(max_word_size);
      return texts.repeated_letter(size, 1);
    }
    // The code may search for the word as a prefix, a suffix or a substring.
    if (source == word && words.pick(known)) {
      if (!random_.one_in(4)) return known;
      return texts.spliced(texts.repeated_letter(1 + random_.below(8), 3), known);
    }
    if (source == similar) {
      if (!random_.one_in(3) && pick_nearby(known)) return changed_text(known);
      return texts.decimal(random_.one_in(2) ? random_.below(8) : new_integer(64));
    }
    if (source == copied && pick_nearby(known)) return known;
    return source == derived ? joined_text() : texts.random_text(max_size_);
  }

  // Joins a few parts into a string such as "scope/name" or "name:3".
  Str joined_text() {
    Str text = new_part(random_.one_in(2) ? 0 : random_.below(6));
    for (std::size_t left = 1 + random_.mostly_low(4); left != 0; --left) {
      const Str separator = random_.one_in(3) ? Str() : texts.separator();
      text = texts.join(text, separator, new_part(random_.below(6)));
    }
    return text;
  }

  // `roll` is below 6. For 0 and 1 this gives a string of the tree, and for 2 and 3 a word of the
  // fuzzer's. Otherwise, or if there is none, an even roll gives a numeral and an odd one letters.
  Str new_part(std::size_t roll) {
    Str known;
    if (roll < 2 ? pick_nearby(known) : roll < 4 && words.pick(known)) return known;
    if (roll % 2 == 0) return texts.decimal(new_integer(64));
    return texts.repeated_letter(1 + random_.below(4), 3);
  }

  Str changed_text(Str text) {
    if (config_.can_mutate_bytes() && random_.below(5) < 2) {
      const Str buffer = texts.resized(text, text.size() + max_word_size);
      auto* const data = const_cast<std::uint8_t*>(bytes_of(buffer));
      return slice(buffer, 0, config_.mutate_bytes(data, text.size(), buffer.size()));
    }
    const std::size_t roll = random_.below(7);
    if (roll > 3) return texts.edited(text);
    if (roll == 3) return texts.resized(text, new_length(lesser(max_size_, 1024)));
    const Str separator = random_.one_in(4) ? texts.separator() : Str();
    const Str part = new_part(random_.one_in(2) ? 2 : random_.below(6));
    return texts.spliced(text, texts.join(separator, part));
  }

  const Config& config_;
  std::size_t max_size_;
  Rng& random_ = texts.random;

  std::size_t repeat_eighths_ = 0;
  Source integer_source_ = any;
  Source text_source_ = any;
  std::size_t similar_width_ = 0;
  std::size_t text_bytes_made_ = 0;
  bool prefers_ids_ = false;
  bool has_last_integer_ = false;
  bool has_last_text_ = false;
  std::uint64_t last_integer_ = 0;
  Str last_text_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
