// The macros that declare a stand-in's enums. protoc declares a nested enum twice: as Outer_Enum
// beside the class, and as Outer::Enum within it. The numbers here come from the enum of profwire's
// struct.
//
// VALUES is an X macro that lists the names: VALUES(X, Full) expands to X(Full, FIRST) X(Full,
// SECOND) and so on, where Full is Outer_Enum.
#pragma once

#include <profwire/compat/detail/owned.hpp>
#include <profwire/compat/detail/symbols.hpp>

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/fields/enum_names.hpp>

namespace profwire::detail::compat {

// Returns the name of an enum's value, or an empty string for a number that the enum does not list.
// The strings are never destroyed.
template <class Enum>
const std::string& name_as_string(int number) {
  static const auto& names = *[] {
    auto* const all = new std::vector<std::string>;
    for (const EnumValue& listed : declaration_of<Enum>.values) all->emplace_back(listed.name);
    return all;
  }();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (declaration_of<Enum>.values[i].number == number) return names[i];
  }
  return compat::empty_instance<std::string>();
}

}  // namespace profwire::detail::compat

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define PROFWIRE_DETAIL_ENUMERATOR(Full, NAME) Full##_##NAME = ProfwireDetail##Full::NAME,
#define PROFWIRE_DETAIL_QUALIFIED(Full, NAME) Full##_##NAME,
#define PROFWIRE_DETAIL_CONSTANT(Full, NAME) static constexpr Full NAME = Full##_##NAME;

// Declares Outer_Enum and its functions, before the class. `Source` is the struct's enum.
// _Parse has two overloads, as ParseFromString() has.
#define PROFWIRE_DETAIL_DEFINE_ENUM(Outer, Enum, Source, VALUES) \
  PROFWIRE_DETAIL_DEFINE_ENUM_AS(Outer##_##Enum, Enum, Source, VALUES)

#define PROFWIRE_DETAIL_DEFINE_ENUM_AS(Full, Enum, Source, VALUES)                               \
  inline namespace profwire_stand_in PROFWIRE_DETAIL_STAND_IN {                                  \
  using ProfwireDetail##Full = Source;                                                           \
  enum Full : int { VALUES(PROFWIRE_DETAIL_ENUMERATOR, Full) };                                  \
  constexpr Full Full##_##Enum##_MIN = (::std::min)({VALUES(PROFWIRE_DETAIL_QUALIFIED, Full)});  \
  constexpr Full Full##_##Enum##_MAX = (::std::max)({VALUES(PROFWIRE_DETAIL_QUALIFIED, Full)});  \
  constexpr int Full##_##Enum##_ARRAYSIZE = Full##_##Enum##_MAX + 1;                             \
  inline bool Full##_IsValid(int value) {                                                        \
    return ::profwire::detail::is_known_enum_value(static_cast<Source>(value));                  \
  }                                                                                              \
  inline const ::std::string& Full##_Name(int value) {                                           \
    return ::profwire::detail::compat::name_as_string<Source>(value);                            \
  }                                                                                              \
  inline bool Full##_Parse(::std::string_view text, Full* value) {                               \
    const auto found = ::profwire::enum_from_name<Source>(text);                                 \
    if (found.has_value()) *value = static_cast<Full>(*found);                                   \
    return found.has_value();                                                                    \
  }                                                                                              \
  template <class = void>                                                                        \
  bool Full##_Parse(const ::std::string& text, Full* value) {                                    \
    return Full##_Parse(::std::string_view(text), value);                                        \
  }                                                                                              \
  }                                                                                              \
  static_assert(::std::initializer_list<Full>{VALUES(PROFWIRE_DETAIL_QUALIFIED, Full)}.size() == \
                    ::profwire::detail::DeclarationOf<Source>::count,                            \
                "The struct's enum has values that are not listed here")

// Declares Outer::Enum, its constants and its functions, within the class.
#define PROFWIRE_DETAIL_NESTED_ENUM(Outer, Enum, VALUES) \
  PROFWIRE_DETAIL_NESTED_ENUM_AS(Outer##_##Enum, Enum, VALUES)

#define PROFWIRE_DETAIL_NESTED_ENUM_AS(Full, Enum, VALUES)                          \
  using Enum = Full;                                                                \
  VALUES(PROFWIRE_DETAIL_CONSTANT, Full)                                            \
  static bool Enum##_IsValid(int value) { return Full##_IsValid(value); }           \
  static const ::std::string& Enum##_Name(int value) { return Full##_Name(value); } \
  static bool Enum##_Parse(::std::string_view text, Enum* value) {                  \
    return Full##_Parse(text, value);                                               \
  }                                                                                 \
  template <class = void>                                                           \
  static bool Enum##_Parse(const ::std::string& text, Enum* value) {                \
    return Full##_Parse(text, value);                                               \
  }                                                                                 \
  static constexpr Enum Enum##_MIN = Full##_##Enum##_MIN;                           \
  static constexpr Enum Enum##_MAX = Full##_##Enum##_MAX;                           \
  static constexpr int Enum##_ARRAYSIZE = Full##_##Enum##_ARRAYSIZE
// NOLINTEND(bugprone-macro-parentheses)
