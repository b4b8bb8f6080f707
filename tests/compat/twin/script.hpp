// Seeded choices, and the transcript that the two programs must agree on.
#pragma once

#include <cstdint>
#include <iostream>
#include <limits>
#include <random>
#include <string>
#include <type_traits>

namespace twin {

template <class... Values>
void say(const Values&... values) {
  ((std::cout << values << ' '), ...) << '\n';
}

inline std::string hex(const std::string& bytes) {
  std::string digits = "x";
  for (const char byte : bytes) {
    for (const unsigned shift : {4U, 0U}) {
      digits += "0123456789abcdef"[(static_cast<unsigned char>(byte) >> shift) & 15U];
    }
  }
  return digits;
}

class Script {
 public:
  explicit Script(std::uint64_t seed) : bits_(seed) {}

  int below(int count) { return static_cast<int>(bits_() % static_cast<unsigned>(count)); }

  // Like below(), but also prints the choice, so that the transcript shows which call came before a
  // difference.
  int choose(const char* what, int count) {
    const int choice = below(count);
    say(what, choice);
    return choice;
  }

  template <class T>
  T value() {
    if constexpr (std::is_same_v<T, std::string>) {
      // Short and long ones, since a std::string keeps the short ones within itself.
      std::string text(static_cast<std::size_t>(below(2) == 0 ? below(4) : below(40)), ' ');
      for (char& c : text) c = "ab_ \n\"\\{\0"[below(9)];
      return text;
    } else if constexpr (std::is_same_v<T, float>) {
      const float odd[] = {0.0F, -0.0F, 1e-30F, std::numeric_limits<float>::infinity()};
      return below(4) == 0 ? odd[below(4)] : static_cast<float>(below(20000) - 10000) / 7;
    } else {
      const std::uint64_t any = bits_();
      return static_cast<T>(any >> static_cast<unsigned>(below(64)));
    }
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace twin
