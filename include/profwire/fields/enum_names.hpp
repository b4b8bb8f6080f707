// An enum's values by their declared names.
#pragma once

#include <profwire/fields/detail/types.hpp>

namespace profwire {

// Empty for a number that the enum does not list.
template <class Enum>
constexpr detail::stl::string_view enum_name(Enum value) {
  for (const detail::EnumValue& listed : detail::declaration_of<Enum>.values) {
    if (listed.number == static_cast<std::int32_t>(value)) return listed.name;
  }
  return {};
}

// Unset for a name that the enum does not list.
template <class Enum>
constexpr Optional<Enum> enum_from_name(detail::stl::string_view name) {
  for (const detail::EnumValue& listed : detail::declaration_of<Enum>.values) {
    if (listed.name == name) return static_cast<Enum>(listed.number);
  }
  return {};
}

}  // namespace profwire
