// Generates and mutates strings. They may hold any bytes; as_utf8() makes one valid UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/values/borrow.hpp>
#include <profwire/wire/utf8.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// A string that this class creates is in static storage or in the arena. It avoids std::string,
// whose code cannot be kept out of coverage: its comparisons would crowd those of the code
// under test out of libFuzzer's table.
class TextMaker {
 public:
  TextMaker(Rng& random, GrowingArena& arena) : random_(random), arena_(arena) {}

  // Pre: first <= end <= text.size().
  static Str slice(Str text, std::size_t first, std::size_t end) {
    return make_str(text.data() + first, end - first);
  }

  Str join(Str first, Str second, Str third = {}) const {
    const std::size_t size = first.size() + second.size() + third.size();
    char* const joined = allocate(size);
    copy_bytes(joined, first.data(), first.size());
    copy_bytes(joined + first.size(), second.data(), second.size());
    copy_bytes(joined + size - third.size(), third.data(), third.size());
    return make_str(joined, size);
  }

  // Repeats one letter `size` times. It is chosen among the first `letters` of the alphabet.
  Str repeated_letter(std::size_t size, std::size_t letters) const {
    char* const text = allocate(size);
    const auto letter = static_cast<char>('a' + random_.below(letters));
    for (std::size_t i = 0; i != size; ++i) text[i] = letter;
    return make_str(text, size);
  }

  Str resized(Str text, std::size_t size) const {
    return size <= text.size() ? slice(text, 0, size)
                               : join(text, repeated_letter(size - text.size(), 1));
  }

  Str decimal(std::uint64_t bits) const {
    constexpr std::size_t capacity = sizeof "-9223372036854775808";
    char* const digits = allocate(capacity);
    const int size = std::snprintf(digits, capacity, "%lld", static_cast<long long>(bits));
    return make_str(digits, static_cast<std::size_t>(size));
  }

  // Returns a character that separates the parts of a name, a path or a list.
  Str separator() const {
    static constexpr char separators[] = "////:::..__-- ,,;=@#()[]\"\n";
    return make_str(&separators[random_.below(sizeof separators - 1)], 1);
  }

  Str character() const {
    // These are the first and last code point of each UTF-8 length, those on either side of the
    // surrogates, and characters that printers must escape.
    static constexpr Str edges[] = {borrow("\0", 1),
                                    "\x7F",
                                    "\xC2\x80",
                                    "\xDF\xBF",
                                    "\xE0\xA0\x80",
                                    "\xED\x9F\xBF",
                                    "\xEE\x80\x80",
                                    "\xEF\xBF\xBF",
                                    "\xF0\x90\x80\x80",
                                    "\xF4\x8F\xBF\xBF",
                                    "\n",
                                    "\"",
                                    "\\",
                                    "%"};
    const std::size_t roll = random_.below(8);
    if (roll == 0) return random_.pick(edges);
    if (roll == 1) return separator();
    char* const one = allocate(1);
    *one = static_cast<char>(roll == 2   ? random_.below(256)
                             : roll == 3 ? '0' + random_.below(10)
                                         : ' ' + random_.below(95));
    return make_str(one, 1);
  }

  // Returns up to 31 random characters, or now and then a long string. Only the long one is limited
  // to `max_size` bytes.
  Str random_text(std::size_t max_size) const {
    // At these sizes the length prefix grows by a byte, or a fixed buffer tends to end.
    static constexpr std::size_t edges[] =
        {127, 128, 255, 256, 257, 1024, 4096, 16383, 16384, 65536};
    if (random_.one_in(20)) {
      const std::size_t size = edges[random_.mostly_low(std::size(edges))];
      if (size <= max_size) return repeated_letter(size, 26);
    }
    constexpr std::size_t longest_character = 4;
    const std::size_t count = random_.below(random_.one_in(8) ? 32 : 10);
    char* const text = allocate(count * longest_character);
    std::size_t size = 0;
    for (std::size_t i = 0; i != count; ++i) {
      for (const char byte : character()) text[size++] = byte;
    }
    return make_str(text, size);
  }

  // Makes one small edit: it cuts off an end, removes or repeats a part, or inserts or replaces a
  // character.
  Str edited(Str text) const {
    const std::size_t at = random_.below(text.size() + 1);
    const std::size_t end = at + (at != text.size() ? 1 + random_.mostly_low(text.size() - at) : 0);
    const Str head = slice(text, 0, at);
    const Str tail = slice(text, at, text.size());
    switch (random_.below(8)) {
      case 0: return head;
      case 1: return tail;
      case 2: return join(head, slice(text, end, text.size()));
      case 3: return join(slice(text, 0, end), tail);
      case 4:
      case 5: return join(head, character(), tail);
      default: return join(head, character(), slice(tail, tail.empty() ? 0 : 1, tail.size()));
    }
  }

  // Inserts `part` into `text`, or overwrites with it, at the start, at the end or anywhere.
  Str spliced(Str text, Str part) const {
    const std::size_t covered = random_.one_in(2) && part.size() <= text.size() ? part.size() : 0;
    const std::size_t last = text.size() - covered;
    const std::size_t positions[] = {0, last, last, random_.below(last + 1)};
    const std::size_t at = random_.pick(positions);
    return join(slice(text, 0, at), part, slice(text, at + covered, text.size()));
  }

  // Returns a copy that is valid UTF-8 and has the same length: each invalid byte loses its top
  // bit.
  Str as_utf8(Str text) const {
    const Str copy = join(text, {});
    auto* at = const_cast<std::uint8_t*>(bytes_of(copy));
    for (const std::uint8_t* const end = at + copy.size(); at != end;) {
      const std::size_t size = *at < 0x80 ? 1 : utf8_character_size(at, end);
      if (size == 0) *at &= 0x7FU;
      at += size;
    }
    return copy;
  }

 private:
  char* allocate(std::size_t size) const {
    return &or_abort(static_cast<char*>(arena_.allocate(size != 0 ? size : 1)));
  }

  Rng& random_;
  GrowingArena& arena_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
