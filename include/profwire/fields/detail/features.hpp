// Which of protobuf's costlier features occur in a message or anywhere below it. A program links
// the code for a feature only if one of its messages reaches it.
#pragma once

#include <type_traits>

#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail {

// A set of these bits.
using Features = unsigned;

namespace feature {
inline constexpr Features maps = 1;
inline constexpr Features utf8 = 2;
inline constexpr Features number_lists = 4;
inline constexpr Features closed_enums = 8;
inline constexpr Features required = 16;
}  // namespace feature

constexpr bool includes(Features set, Features any_of) { return (set & any_of) != 0; }

template <class Field>
constexpr Features own_features() {
  return (Field::shape == Shape::map ? feature::maps : 0) |
         (Field::Encoding::checks_utf8 || Field::KeyEncoding::checks_utf8 ? feature::utf8 : 0) |
         (Field::packable ? feature::number_lists : 0) |
         (Field::Encoding::is_closed_enum ? feature::closed_enums : 0) |
         (Field::required ? feature::required : 0);
}

// The state of a depth-first search through message types. It derives from Type<Message> for each
// message that it has seen, which is what ends the search in a recursive schema.
struct NothingSeen {
  static constexpr Features features = 0;
};
template <class Before, class Message, Features Own>
struct Seen : Before, Type<Message> {
  static constexpr Features features = Before::features | Own;
};

// `search << Visit<T>{}` is the search after it has been through T.
template <class T>
struct Visit {};

template <class Before, class Message, class... Fields>
constexpr auto visit_message(FieldList<Fields...> /*fields*/) {
  using After = Seen<Before, Message, (0U | ... | own_features<Fields>())>;
  return (After{} << ... << Visit<typename Fields::Value>{});
}

template <class Search, class T>
constexpr auto operator<<(Search search, Visit<T> /*next*/) {
  if constexpr (natural_type<T>() == FieldType::message && !std::is_base_of_v<Type<T>, Search>) {
    return visit_message<Search, T>(FieldsOf<T>{});
  } else {
    return search;
  }
}

// Of any type that a field can hold.
template <class T>
inline constexpr Features features_of = decltype(NothingSeen{} << Visit<T>{})::features;

// Of one element of a list, or one entry of a map.
template <class Field>
inline constexpr Features features_of_element =
    (own_features<Field>() & ~feature::maps) | features_of<typename Field::Value>;

template <class T>
inline constexpr bool reaches_required = includes(features_of<T>, feature::required);

}  // namespace profwire::detail
