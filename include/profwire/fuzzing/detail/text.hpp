// New and changed strings. They are any bytes until make_utf8 has seen them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::mutation {

inline std::string random_character(Random& random) {
  // The first and last of each length, those around the surrogates, and what printers must escape.
  constexpr std::string_view edges[] = {{"\0", 1},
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
                                        "/",
                                        ":",
                                        "%"};
  switch (random.below(8)) {
    case 0: return std::string(random.pick(edges));
    case 1: return std::string(1, static_cast<char>(random.below(256)));
    default: return std::string(1, static_cast<char>(' ' + random.below(95)));
  }
}

// A string of about `room` bytes at most.
inline std::string random_text(Random& random, std::size_t room) {
  // Where the length's varint grows, and where fixed buffers tend to end.
  constexpr std::size_t edges[] = {127, 128, 255, 256, 257, 1024, 4096, 16383, 16384, 65536};
  if (random.one_in(32)) {
    const std::size_t size = edges[random.mostly_low(std::size(edges))];
    if (size <= room) return std::string(size, static_cast<char>('a' + random.below(26)));
  }
  std::string text;
  for (std::size_t left = random.below(random.one_in(4) ? 32 : 10); left != 0; --left) {
    text += random_character(random);
  }
  return text;
}

inline void edit_text(Random& random, std::string& text) {
  const std::size_t at = random.below(text.size() + 1);
  const std::size_t count = 1 + random.mostly_low(text.size() - at + 1);
  switch (random.below(5)) {
    case 0: text.erase(at, count); break;
    case 1: text.insert(at, text.substr(at, count)); break;
    case 2: text.insert(at, random_character(random)); break;
    default: text.replace(at, 1, random_character(random)); break;
  }
}

// Turns each byte that is no part of a character into ASCII, which keeps the length.
inline void make_utf8(std::string& text) {
  auto* at = reinterpret_cast<std::uint8_t*>(text.data());
  for (const std::uint8_t* const end = at + text.size(); at != end;) {
    if (utf8_character_size(at, end) == 0) *at &= 0x7FU;
    at += utf8_character_size(at, end);
  }
}

}  // namespace profwire::detail::mutation
