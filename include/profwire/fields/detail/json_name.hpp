// A field's name in JSON, such as runOrder for run_order: each underscore is dropped, and a letter
// after one becomes a capital.
#pragma once

#include <profwire/wire/detail/standard.hpp>

namespace profwire::detail {

class JsonName {
 public:
  constexpr explicit JsonName(stl::string_view declared)
      : at_(declared.data()), end_(at_ + declared.size()) {}

  // Returns the next character, or NUL after the last.
  constexpr char next() {
    bool is_capital = false;
    for (; at_ != end_ && *at_ == '_'; ++at_) is_capital = true;
    const char c = at_ != end_ ? *at_++ : '\0';
    return is_capital && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }

  constexpr bool is(stl::string_view text) {
    for (const char c : text) {
      if (c == '\0' || next() != c) return false;
    }
    return next() == '\0';
  }

  constexpr bool is(JsonName other) {
    for (char c = next(); c == other.next(); c = next()) {
      if (c == '\0') return true;
    }
    return false;
  }

  constexpr std::uint32_t hash() {
    std::uint32_t mixed = 0;
    while (const char c = next()) mixed = (mixed + static_cast<unsigned char>(c)) * 0x9E3779B1U;
    return mixed;
  }

 private:
  const char* at_;
  const char* end_;
};

// Which of `Count` declared names have the JSON name of another. It hashes them, since comparing
// each pair of a long list would take a compiler many seconds.
template <std::size_t Count>
struct SharedJsonNames {
  bool is_shared[Count] = {};

  constexpr explicit SharedJsonNames(const stl::string_view* names) {
    constexpr std::size_t slots = 2 * Count + 1;
    std::size_t seen[slots] = {};  // positions in the list, counted from 1
    for (std::size_t i = 0; i != Count; ++i) {
      std::size_t at = JsonName(names[i]).hash() % slots;
      while (seen[at] != 0 && !JsonName(names[seen[at] - 1]).is(JsonName(names[i]))) {
        at = (at + 1) % slots;
      }
      if (seen[at] != 0) is_shared[seen[at] - 1] = is_shared[i] = true;
      seen[at] = i + 1;
    }
  }
};

}  // namespace profwire::detail
