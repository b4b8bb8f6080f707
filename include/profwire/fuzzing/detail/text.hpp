// New and changed strings. They are any bytes until as_utf8 has seen them.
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

// Each result is a literal or lies in the arena. There is no std::string here: the ignore list
// cannot cover its code, whose comparisons would crowd those of the code under test out of
// libFuzzer's table.
class TextMaker {
 public:
  TextMaker(Random& random, GrowingArena& arena) : random_(random), arena_(arena) {}

  // Pre: first <= end <= text.size().
  static Str slice(Str text, std::size_t first, std::size_t end) {
    return make_str(text.data() + first, end - first);
  }

  Str join(Str first, Str second, Str third = {}) const {
    const std::size_t size = first.size() + second.size() + third.size();
    char* const joined = room(size);
    copy_bytes(joined, first.data(), first.size());
    copy_bytes(joined + first.size(), second.data(), second.size());
    copy_bytes(joined + size - third.size(), third.data(), third.size());
    return make_str(joined, size);
  }

  // One of the first few letters, `size` times.
  Str run(std::size_t size, std::size_t letters) const {
    char* const text = room(size);
    const auto letter = static_cast<char>('a' + random_.below(letters));
    for (std::size_t i = 0; i != size; ++i) text[i] = letter;
    return make_str(text, size);
  }

  Str resized(Str text, std::size_t size) const {
    return size <= text.size() ? slice(text, 0, size) : join(text, run(size - text.size(), 1));
  }

  Str decimal(std::uint64_t bits) const {
    constexpr std::size_t most = 21;
    char* const digits = room(most);
    const int size = std::snprintf(digits, most, "%lld", static_cast<long long>(bits));
    return make_str(digits, static_cast<std::size_t>(size));
  }

  // What stands between the parts of a name, a path or a list.
  Str separator() const {
    static constexpr char separators[] = "////:::..__-- ,,;=@#()[]\"\n";
    return make_str(&separators[random_.below(sizeof separators - 1)], 1);
  }

  Str character() const {
    // The first and last of each length, those around the surrogates, and what printers must
    // escape.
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
    char* const one = room(1);
    *one = static_cast<char>(roll == 2   ? random_.below(256)
                             : roll == 3 ? '0' + random_.below(10)
                                         : ' ' + random_.below(95));
    return make_str(one, 1);
  }

  // A string of about `most` bytes at most.
  Str random_text(std::size_t most) const {
    // Where the length's varint grows, and where fixed buffers tend to end.
    static constexpr std::size_t edges[] =
        {127, 128, 255, 256, 257, 1024, 4096, 16383, 16384, 65536};
    if (random_.one_in(20)) {
      const std::size_t size = edges[random_.mostly_low(std::size(edges))];
      if (size <= most) return run(size, 26);
    }
    constexpr std::size_t longest_character = 4;
    const std::size_t count = random_.below(random_.one_in(8) ? 32 : 10);
    char* const text = room(count * longest_character);
    std::size_t size = 0;
    for (std::size_t i = 0; i != count; ++i) {
      for (const char byte : character()) text[size++] = byte;
    }
    return make_str(text, size);
  }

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

  // With `part` at the start, at the end or anywhere, beside what is there or over it.
  Str spliced(Str text, Str part) const {
    const std::size_t covered = random_.one_in(2) && part.size() <= text.size() ? part.size() : 0;
    const std::size_t last = text.size() - covered;
    const std::size_t positions[] = {0, last, last, random_.below(last + 1)};
    const std::size_t at = random_.pick(positions);
    return join(slice(text, 0, at), part, slice(text, at + covered, text.size()));
  }

  // A copy in which each byte that is no part of a character is ASCII, which keeps the length.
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
  char* room(std::size_t size) const {
    return &or_abort(static_cast<char*>(arena_.allocate(size != 0 ? size : 1)));
  }

  Random& random_;
  GrowingArena& arena_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
