// Tables with a row for each value of an enum, so that a value without its row does not compile.
#pragma once

#include <cstddef>

namespace profwire::tool {

// The enum's last value must be `count`. Each row has its enum value as `id`, and the rows are in
// the enum's order.
template <class Row, std::size_t Size>
constexpr bool has_a_row_for_each_value(const Row (&rows)[Size]) {
  for (std::size_t i = 0; i != Size; ++i) {
    if (static_cast<std::size_t>(rows[i].id) != i) return false;
  }
  return Size == static_cast<std::size_t>(decltype(Row::id)::count);
}

template <const auto& Rows, class Enum>
constexpr const auto& row_for(Enum id) {
  static_assert(has_a_row_for_each_value(Rows), "each value of the enum needs its row, in order");
  return Rows[static_cast<std::size_t>(id)];
}

}  // namespace profwire::tool
