// Generates the numbers and strings of one mutation.
//
// Code seldom depends on what a value is, but on whether it equals a constant or is related to
// another value. So many new values come from the fuzzer's words or from elsewhere in the tree.
//
// Each mutation also has a random "style": it may take all its values from one source, or repeat
// one value. That makes common what independent choices would make rare, such as every id being 0,
// 1 or 2.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/config.hpp>
#include <profwire/fuzzing/detail/fuzzer_words.hpp>
#include <profwire/fuzzing/detail/numbers.hpp>
#include <profwire/fuzzing/detail/text.hpp>
#include <profwire/fuzzing/detail/tree_index.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class ValueMaker {
 public:
  ValueMaker(const Config& config, std::size_t max_size, Rng& random, GrowingArena& arena)
      : config_(config),
        max_size_(max_size),
        random_(random),
        texts_(random, arena),
        words_(config) {
    choose_style();
  }

  void choose_style() {
    constexpr std::size_t repeat_chances[] = {0, 0, 0, 2, 4, 8};
    repeat_eighths_ = random_.pick(repeat_chances);
    integer_source_ = random_.one_in(2) ? any_source() : ValueSource::any;
    text_source_ = random_.one_in(2) ? any_source() : ValueSource::any;
    similar_width_ = 3 + random_.below(random_.one_in(4) ? 61 : 21);
    has_last_integer_ = has_last_text_ = false;
    prefers_ids_ = random_.one_in(2);
    text_bytes_made_ = 0;
  }

  // Lets later values be copied from `tree`, most likely from at or around `nearby`. Null turns
  // that off.
  void use_values_of(const TreeIndex* tree, const TreeIndex::Entry* nearby) {
    tree_ = tree;
    nearby_ = nearby;
  }

  // A mutation stops adding strings once their total size passes max_size. Otherwise a long string
  // that is copied to many fields could take a great deal of memory.
  bool has_room_for_text() const { return text_bytes_made_ <= max_size_; }
  void count_text(Str text) { text_bytes_made_ += text.size(); }

  // Returns a new value of this kind. It is an empty AnyValue for a submessage, and for the key of
  // a field that is not a map.
  AnyValue new_value(const ValueKind& kind) {
    AnyValue value;
    if (kind.is_integer()) {
      if (!has_last_integer_ || !repeats()) last_integer_ = new_integer(width_of(kind.type));
      has_last_integer_ = true;
      value.bits = last_integer_;
    } else if (kind.is_string_or_bytes()) {
      if (!has_room_for_text()) return value;
      if (!has_last_text_ || !repeats()) last_text_ = new_text();
      has_last_text_ = true;
      value = text_value(kind, last_text_);
    } else if (kind.is_float()) {
      value.bits = new_float(kind.type);
    } else if (kind.type == FieldType::enumeration &&
               (kind.enum_type->closed || !config_.unlisted_enum_numbers || !random_.one_in(8))) {
      value.bits = static_cast<std::uint64_t>(random_.pick(kind.enum_type->values).number);
    } else if (kind.type != FieldType::message && kind.type != FieldType::none) {
      value.bits = random_number(random_, kind.type);
    }
    return value;
  }

  // Returns a value that is similar to `value`, or about half of the time a new one.
  AnyValue changed(const ValueKind& kind, AnyValue value) {
    if (kind.type == FieldType::boolean) {
      value.bits ^= 1U;
      return value;
    }
    if (kind.is_string_or_bytes() && !has_room_for_text()) return value;
    if (kind.type == FieldType::enumeration || random_.one_in(2)) return new_value(kind);
    if (kind.is_string_or_bytes()) return text_value(kind, changed_text(value.text));
    const unsigned width = width_of(kind.type);
    if (!config_.can_mutate_bytes() || random_.one_in(2)) {
      value.bits = nearby_number(random_, value.bits, width);
      return value;
    }
    std::uint8_t bytes[sizeof value.bits];
    store_little(bytes, value.bits);
    config_.mutate_bytes(bytes, width / 8, width / 8);
    value.bits = load_little<std::uint64_t>(bytes);
    return value;
  }

  // Returns a value of another field, in a form that this kind can hold.
  AnyValue fitted(const ValueKind& kind, const AnyValue& value) {
    return kind.is_string_or_bytes() ? text_value(kind, value.text) : value;
  }

  // One of the fuzzer's words, or else nothing.
  Str fuzzers_word() {
    Str text;
    words_.pick_text(random_, text);
    return text;
  }

  // Returns a length of at most `max_length` for a list or a string. It prefers a number that the
  // fuzzer has seen compared, or one from the tree.
  std::size_t new_length(std::size_t max_length) {
    std::uint64_t length = 0;
    for (int tries = 0; tries != 4; ++tries) {
      const bool found =
          random_.one_in(3) ? pick_tree_integer(length) : words_.pick_number(random_, length);
      if (found && length <= max_length) return static_cast<std::size_t>(length);
    }
    return random_.mostly_low(max_length + 1);
  }

 private:
  // Where a new integer or string comes from.
  enum class ValueSource {
    any,      // a source is picked anew for each value
    tiny,     // an integer below 8, or one letter repeated
    random,   // random_integer() or TextMaker::random_text()
    similar,  // integers of one magnitude; a numeral, or a changed string of the tree
    fuzzer,   // one of the fuzzer's words
    tree,     // a copy of a value in the tree
    derived,  // arithmetic on integers of the tree, or several strings joined
  };

  // A source that is listed twice is twice as likely.
  ValueSource any_source() {
    constexpr ValueSource sources[] = {ValueSource::tiny,
                                       ValueSource::random,
                                       ValueSource::similar,
                                       ValueSource::random,
                                       ValueSource::fuzzer,
                                       ValueSource::fuzzer,
                                       ValueSource::tree,
                                       ValueSource::tree,
                                       ValueSource::derived};
    return random_.pick(sources);
  }

  bool repeats() { return random_.below(8) < repeat_eighths_; }

  // Picks a position in the tree's integers or texts, from the range of the nearby message or of
  // one of its ancestors. Returns false if there is no tree or it has no such value.
  bool pick_nearby(TreeIndex::Range TreeIndex::Entry::*list, std::size_t& position) {
    if (tree_ == nullptr) return false;
    for (const TreeIndex::Entry* entry = nearby_;; entry = &tree_->entries[entry->parent]) {
      const TreeIndex::Range range = entry->*list;
      const bool is_root = entry->field == nullptr;
      if (range.first != range.end && (is_root || random_.below(5) < 2)) {
        position = range.first + random_.below(range.end - range.first);
        return true;
      }
      if (is_root) return false;
    }
  }
  bool pick_tree_integer(std::uint64_t& number) {
    std::size_t position = 0;
    if (!pick_nearby(&TreeIndex::Entry::integers, position)) return false;
    number = tree_->integers[position];
    return true;
  }
  bool pick_tree_text(Str& text) {
    std::size_t position = 0;
    if (!pick_nearby(&TreeIndex::Entry::texts, position)) return false;
    text = tree_->texts[position];
    return true;
  }

  std::uint64_t new_integer(unsigned width) {
    std::uint64_t number = 0;
    switch (integer_source_ != ValueSource::any ? integer_source_ : any_source()) {
      case ValueSource::tiny: return random_.below(random_.one_in(2) ? 3 : 8);
      case ValueSource::similar: return random_.bits() >> (64 - similar_width_);
      case ValueSource::fuzzer:
        if (words_.pick_number(random_, number)) return number;
        break;
      case ValueSource::tree:
        if (prefers_ids_ && tree_ != nullptr && tree_->ids.size() != 0) {
          return tree_->ids[random_.below(tree_->ids.size())];
        }
        if (pick_tree_integer(number)) return number;
        break;
      case ValueSource::derived:
        if (pick_tree_integer(number)) return derived_from(number);
        break;
      default: break;
    }
    return random_integer(random_, width);
  }

  // Returns `number` off by one, its sum, difference or product with another integer of the tree,
  // or the length of one of the tree's strings.
  std::uint64_t derived_from(std::uint64_t number) {
    std::uint64_t other = 0;
    pick_tree_integer(other);
    Str text;
    switch (random_.below(8)) {
      case 0:
      case 1: return number + 1;
      case 2: return number - 1;
      case 3:
      case 4: return number + other;
      case 5: return number - other;
      case 6: return number * other;
      default: return pick_tree_text(text) ? text.size() : 0 - number;
    }
  }

  std::uint64_t new_float(FieldType type) {
    if (tree_ != nullptr && tree_->floats.size() != 0 && random_.one_in(4)) {
      const TreeIndex::Float& other = tree_->floats[random_.below(tree_->floats.size())];
      if (other.type == type) return other.bits;
    }
    return random_number(random_, type);
  }

  Str new_text() {
    Str known;
    switch (text_source_ != ValueSource::any ? text_source_ : any_source()) {
      case ValueSource::tiny:
        // The fuzzer sees what a string is compared with only when the two lengths are equal, so
        // this tries lengths.
        return texts_.repeated_letter(random_.one_in(4) ? random_.below(3)
                                                        : new_length(max_word_size),
                                      1);
      case ValueSource::fuzzer:
        if (!words_.pick_text(random_, known)) break;
        // The code may search for the word as a prefix, a suffix or a substring.
        if (!random_.one_in(4)) return known;
        return texts_.spliced(texts_.repeated_letter(1 + random_.below(8), 3), known);
      case ValueSource::tree:
        if (pick_tree_text(known)) return known;
        break;
      case ValueSource::similar:
        if (!random_.one_in(3) && pick_tree_text(known)) return changed_text(known);
        return texts_.decimal(random_.one_in(2) ? random_.below(8) : new_integer(64));
      case ValueSource::derived: return joined_text();
      default: break;
    }
    return texts_.random_text(max_size_);
  }

  // Joins a few parts into a string such as "scope/name" or "name:3".
  Str joined_text() {
    Str text = new_part(random_.one_in(2) ? 0 : random_.below(6));
    for (std::size_t left = 1 + random_.mostly_low(4); left != 0; --left) {
      const Str separator = random_.one_in(3) ? Str() : texts_.separator();
      text = texts_.join(text, separator, new_part(random_.below(6)));
    }
    return text;
  }

  // `roll` is below 6. For 0 and 1 this gives a string of the tree, and for 2 and 3 a word of the
  // fuzzer's. Otherwise, or if there is none, an even roll gives a numeral and an odd one letters.
  Str new_part(std::size_t roll) {
    Str known;
    if (roll < 2 ? pick_tree_text(known) : roll < 4 && words_.pick_text(random_, known))
      return known;
    return roll % 2 == 0 ? texts_.decimal(new_integer(64))
                         : texts_.repeated_letter(1 + random_.below(4), 3);
  }

  Str changed_text(Str text) {
    if (config_.can_mutate_bytes() && random_.below(5) < 2) {
      const Str buffer = texts_.resized(text, text.size() + max_word_size);
      auto* const data = const_cast<std::uint8_t*>(bytes_of(buffer));
      return TextMaker::slice(buffer, 0, config_.mutate_bytes(data, text.size(), buffer.size()));
    }
    const std::size_t roll = random_.below(7);
    if (roll < 3) {
      const Str separator = random_.one_in(4) ? texts_.separator() : Str();
      const Str part = new_part(random_.one_in(2) ? 2 : random_.below(6));
      return texts_.spliced(text, texts_.join(separator, part));
    }
    if (roll == 3) return texts_.resized(text, new_length(max_size_ < 1024 ? max_size_ : 1024));
    return texts_.edited(text);
  }

  // Copies `text` to the arena, and makes it valid UTF-8 if the field needs that.
  AnyValue text_value(const ValueKind& kind, Str text) {
    count_text(text);
    const bool raw =
        kind.type == FieldType::bytes || (!kind.checks_utf8 && config_.raw_proto2_strings);
    return {0, raw ? texts_.join(text, {}) : texts_.as_utf8(text), nullptr};
  }

  const Config& config_;
  std::size_t max_size_;
  Rng& random_;
  TextMaker texts_;
  FuzzerWords words_;
  const TreeIndex* tree_ = nullptr;
  const TreeIndex::Entry* nearby_ = nullptr;

  std::size_t repeat_eighths_ = 0;
  ValueSource integer_source_ = ValueSource::any;
  ValueSource text_source_ = ValueSource::any;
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
