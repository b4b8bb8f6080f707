// The standard algorithms that C++17 has only for pairs of iterators, for a whole container.
#pragma once

#include <algorithm>
#include <cstddef>

namespace profwire::tool {

template <class Items, class Predicate>
bool has_any(const Items& items, Predicate holds) {
  return std::any_of(items.begin(), items.end(), holds);
}

template <class Items, class Predicate>
bool has_only(const Items& items, Predicate holds) {
  return std::all_of(items.begin(), items.end(), holds);
}

template <class Items, class Predicate>
auto find_where(Items& items, Predicate holds) {
  return std::find_if(items.begin(), items.end(), holds);
}

template <class Items, class Predicate>
std::size_t count_where(const Items& items, Predicate holds) {
  return static_cast<std::size_t>(std::count_if(items.begin(), items.end(), holds));
}

template <class Items, class Predicate>
void erase_where(Items& items, Predicate holds) {
  items.erase(std::remove_if(items.begin(), items.end(), holds), items.end());
}

}  // namespace profwire::tool
