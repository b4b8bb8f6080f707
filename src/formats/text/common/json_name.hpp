// Maps a field's declared name to its JSON name, as from run_order to runOrder: each underscore is
// dropped, and a letter after one becomes a capital.
#pragma once

#include <string_view>

#include "formats/common/characters.hpp"

namespace profwire::detail::textual {

// Pre: `to` has room for name.size(). Returns the end of what it wrote.
inline char* write_json_name(char* to, std::string_view name) {
  bool capital = false;
  for (const char c : name) {
    if (c != '_') *to++ = capital ? to_upper(c) : c;
    capital = c == '_';
  }
  return to;
}

// Whether `given` is the JSON name of the field that is declared as `name`.
inline bool is_json_name_of(std::string_view name, std::string_view given) {
  std::size_t matched = 0;
  bool capital = false;
  for (const char c : name) {
    if (c != '_' && (matched == given.size() || given[matched++] != (capital ? to_upper(c) : c))) {
      return false;
    }
    capital = c == '_';
  }
  return matched == given.size();
}

}  // namespace profwire::detail::textual
