// Makes up the numbers and strings of one mutation.
//
// Code seldom minds what a value is, but whether it equals a constant or stands in some relation
// to another value. So many new values come from the fuzzer's words or from elsewhere in the tree.
// Each mutation also has a style: it may take all its values from one source, or repeat one value.
// What would be rare among independent choices, such as every id being 0, 1 or 2, is then common.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/fuzzer_words.hpp>
#include <profwire/fuzzing/detail/numbers.hpp>
#include <profwire/fuzzing/detail/rules.hpp>
#include <profwire/fuzzing/detail/text.hpp>
#include <profwire/fuzzing/detail/tree_index.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class ValueMaker {
 public:
  ValueMaker(const Rules& rules, std::size_t max_size, Random& random, GrowingArena& arena)
      : rules_(rules), max_size_(max_size), random_(random), texts_(random, arena), words_(rules) {
    choose_style();
  }

  void choose_style() {
    constexpr std::size_t repeat_chances[] = {0, 0, 0, 2, 4, 8};
    repeats_in_eight_ = random_.pick(repeat_chances);
    integer_source_ = random_.one_in(2) ? any_source() : Source::any;
    text_source_ = random_.one_in(2) ? any_source() : Source::any;
    usual_bits_ = 3 + random_.below(random_.one_in(4) ? 61 : 21);
    has_last_integer_ = has_last_text_ = false;
    prefers_ids_ = random_.one_in(2);
    text_made_ = 0;
  }

  // From now on, values may come from this tree, and most likely from near this entry of it.
  void borrow_from(const TreeIndex* tree, const TreeIndex::Entry* nearby) {
    tree_ = tree;
    near_ = nearby;
  }

  // A mutation stops adding strings once it has made more than can fit. A long one that goes to
  // many fields would otherwise take their number times its length.
  bool has_room_for_text() const { return text_made_ <= max_size_; }
  void count_text(Str text) { text_made_ += text.size(); }

  // Nothing for a submessage, or for the key of what is no map.
  AnyValue new_value(const Kind& kind) {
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
    } else if (kind.type != FieldType::message && kind.type != FieldType::none) {
      value.bits = random_number(random_, kind.type, kind.enum_type);
    }
    return value;
  }

  // Something like `value`, or else a new one.
  AnyValue changed(const Kind& kind, AnyValue value) {
    if (kind.type == FieldType::boolean) {
      value.bits ^= 1U;
      return value;
    }
    if (kind.is_string_or_bytes() && !has_room_for_text()) return value;
    if (kind.type == FieldType::enumeration || random_.one_in(2)) return new_value(kind);
    if (kind.is_string_or_bytes()) return text_value(kind, changed_text(value.text));
    const unsigned width = width_of(kind.type);
    if (!rules_.can_mutate_bytes() || !random_.one_in(4)) {
      value.bits = nearby_number(random_, value.bits, width);
      return value;
    }
    std::uint8_t bytes[sizeof value.bits];
    store_little(bytes, value.bits);
    rules_.mutate_bytes(bytes, width / 8, width / 8);
    value.bits = load_little<std::uint64_t>(bytes);
    return value;
  }

  // For a list or a string. It is at most `most`.
  std::size_t new_length(std::size_t most) {
    std::uint64_t length = 0;
    for (int tries = 0; tries != 4; ++tries) {
      const bool found =
          random_.one_in(3) ? borrow_integer(length) : words_.pick_number(random_, length);
      if (found && length <= most) return static_cast<std::size_t>(length);
    }
    return random_.mostly_low(most + 1);
  }

 private:
  // `alike` is numbers of one magnitude, and numerals or strings much like those in the tree.
  enum class Source { any, tiny, blind, alike, fuzzer, tree, derived };

  Source any_source() {
    constexpr Source sources[] = {Source::tiny,
                                  Source::blind,
                                  Source::alike,
                                  Source::blind,
                                  Source::fuzzer,
                                  Source::fuzzer,
                                  Source::tree,
                                  Source::tree,
                                  Source::derived};
    return random_.pick(sources);
  }

  bool repeats() { return random_.below(8) < repeats_in_eight_; }

  // A position in the range of the near entry or of one above it. False if all of those are empty.
  bool pick_near(TreeIndex::Range TreeIndex::Entry::*list, std::size_t& position) {
    if (tree_ == nullptr) return false;
    for (const TreeIndex::Entry* entry = near_;; entry = &tree_->entries[entry->parent]) {
      const TreeIndex::Range range = entry->*list;
      const bool is_root = entry->field == nullptr;
      if (range.first != range.end && (is_root || random_.below(5) < 2)) {
        position = range.first + random_.below(range.end - range.first);
        return true;
      }
      if (is_root) return false;
    }
  }
  bool borrow_integer(std::uint64_t& number) {
    std::size_t position = 0;
    if (!pick_near(&TreeIndex::Entry::integers, position)) return false;
    number = tree_->integers[position];
    return true;
  }
  bool borrow_text(Str& text) {
    std::size_t position = 0;
    if (!pick_near(&TreeIndex::Entry::texts, position)) return false;
    text = tree_->texts[position];
    return true;
  }

  std::uint64_t new_integer(unsigned width) {
    std::uint64_t number = 0;
    switch (integer_source_ != Source::any ? integer_source_ : any_source()) {
      case Source::tiny: return random_.below(random_.one_in(2) ? 3 : 8);
      case Source::alike: return random_.bits() >> (64 - usual_bits_);
      case Source::fuzzer:
        if (words_.pick_number(random_, number)) return number;
        break;
      case Source::tree:
        if (prefers_ids_ && tree_ != nullptr && tree_->ids.size() != 0) {
          return tree_->ids[random_.below(tree_->ids.size())];
        }
        if (borrow_integer(number)) return number;
        break;
      case Source::derived:
        if (borrow_integer(number)) return derived_from(number);
        break;
      default: break;
    }
    return random_integer(random_, width);
  }

  // Off by one, or a total, a remainder or a product.
  std::uint64_t derived_from(std::uint64_t number) {
    std::uint64_t other = 0;
    borrow_integer(other);
    Str text;
    switch (random_.below(8)) {
      case 0:
      case 1: return number + 1;
      case 2: return number - 1;
      case 3:
      case 4: return number + other;
      case 5: return number - other;
      case 6: return number * other;
      default: return borrow_text(text) ? text.size() : 0 - number;
    }
  }

  std::uint64_t new_float(FieldType type) {
    if (tree_ != nullptr && tree_->floats.size() != 0 && random_.one_in(4)) {
      const TreeIndex::Float& other = tree_->floats[random_.below(tree_->floats.size())];
      if (other.type == type) return other.bits;
    }
    return random_number(random_, type, nullptr);
  }

  Str new_text() {
    Str known;
    switch (text_source_ != Source::any ? text_source_ : any_source()) {
      case Source::tiny:
        // The fuzzer sees what a string is compared with only once the lengths are the same.
        return texts_.run(random_.one_in(4) ? random_.below(3) : new_length(longest_word), 1);
      case Source::fuzzer:
        if (!words_.pick_text(random_, known)) break;
        // The code may have looked for it at the start, at the end or anywhere.
        if (!random_.one_in(4)) return known;
        return texts_.spliced(texts_.run(1 + random_.below(8), 3), known);
      case Source::tree:
        if (borrow_text(known)) return known;
        break;
      case Source::alike:
        if (!random_.one_in(3) && borrow_text(known)) return changed_text(known);
        return texts_.decimal(random_.one_in(2) ? random_.below(8) : new_integer(64));
      case Source::derived: return joined_text();
      default: break;
    }
    return texts_.random_text(max_size_);
  }

  // Such as "scope/name" or "name:3".
  Str joined_text() {
    Str text = new_part(random_.one_in(2) ? 0 : random_.below(6));
    for (std::size_t left = 1 + random_.mostly_low(4); left != 0; --left) {
      const Str separator = random_.one_in(3) ? Str() : texts_.separator();
      text = texts_.join(text, separator, new_part(random_.below(6)));
    }
    return text;
  }

  // By `roll`, of 6: a string from the tree, a word of the fuzzer's, a numeral or some letters.
  Str new_part(std::size_t roll) {
    Str known;
    if (roll < 2 ? borrow_text(known) : roll < 4 && words_.pick_text(random_, known)) return known;
    return roll % 2 == 0 ? texts_.decimal(new_integer(64)) : texts_.run(1 + random_.below(4), 3);
  }

  Str changed_text(Str text) {
    const std::size_t roll = random_.below(8);
    if (roll < 3) {
      const Str separator = random_.one_in(4) ? texts_.separator() : Str();
      const Str part = new_part(random_.one_in(2) ? 2 : random_.below(6));
      return texts_.spliced(text, texts_.join(separator, part));
    }
    if (roll == 3) return texts_.resized(text, new_length(max_size_ < 1024 ? max_size_ : 1024));
    if (roll != 4 || !rules_.can_mutate_bytes()) return texts_.edited(text);
    const Str room = texts_.resized(text, text.size() + longest_word);
    auto* const data = const_cast<std::uint8_t*>(bytes_of(room));
    return TextMaker::slice(room, 0, rules_.mutate_bytes(data, text.size(), room.size()));
  }

  // In the arena, wherever `text` is.
  AnyValue text_value(const Kind& kind, Str text) {
    count_text(text);
    const bool raw = kind.type == FieldType::bytes ||
                     (kind.syntax == Syntax::proto2 && rules_.raw_proto2_strings);
    return {0, raw ? texts_.join(text, {}) : texts_.as_utf8(text), nullptr};
  }

  const Rules& rules_;
  std::size_t max_size_;
  Random& random_;
  TextMaker texts_;
  FuzzerWords words_;
  const TreeIndex* tree_ = nullptr;
  const TreeIndex::Entry* near_ = nullptr;

  std::size_t repeats_in_eight_ = 0;
  Source integer_source_ = Source::any;
  Source text_source_ = Source::any;
  std::size_t usual_bits_ = 0;
  std::size_t text_made_ = 0;
  bool prefers_ids_ = false;
  bool has_last_integer_ = false;
  bool has_last_text_ = false;
  std::uint64_t last_integer_ = 0;
  Str last_text_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
