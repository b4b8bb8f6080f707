// A doubt says that some of a profile's figures were lost, damaged, cut off or unusable. Every
// command prints doubts as warnings, and no gate (a flag such as --budget, which sets the exit
// status) passes a profile that has one.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace profwire::tool {

// Each is in lower case, with no file name and no final full stop.
using Doubts = std::vector<std::string>;

// Adds only the last few of `texts`, since a long, noisy log can have thousands of faults of one
// kind. If any are left out, it first adds their number and `summary`, as in "12 lines are damaged,
// such as these 5".
inline void add_last_few(std::vector<std::string>& list, std::vector<std::string> texts,
                         const char* summary) {
  constexpr std::size_t most = 5;
  const std::size_t omitted = texts.size() > most ? texts.size() - most : 0;
  if (omitted != 0) {
    list.push_back(std::to_string(texts.size()) + " " + summary + ", such as these " +
                   std::to_string(most));
  }
  for (std::size_t i = omitted; i < texts.size(); ++i) list.push_back(std::move(texts[i]));
}

}  // namespace profwire::tool
