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

 private:
  const char* at_;
  const char* end_;
};

// Whether two of the declared names have the JSON name of the one at `position`.
constexpr bool is_json_name_shared(const stl::string_view* names, std::size_t count,
                                   std::size_t position) {
  for (std::size_t i = 0; i != count; ++i) {
    if (i != position && JsonName(names[i]).is(JsonName(names[position]))) return true;
  }
  return false;
}

}  // namespace profwire::detail
