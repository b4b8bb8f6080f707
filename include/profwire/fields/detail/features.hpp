// Which of protobuf's costlier features occur in a message or anywhere below it. A program links
// the code for a feature only if one of its messages reaches it.
#pragma once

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
inline constexpr Features all = maps | utf8 | number_lists | closed_enums | required;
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

// is_among says whether T is one of Pack. A fold would be simpler, but Clang refuses one of more
// than 256 terms. So this compares <false, a, b, c> with <a, b, c, false>, which are the same type
// only if a, b and c are all false.
template <bool...>
struct Answers {};
template <class T, class... Pack>
inline constexpr bool is_among = !stl::is_same_v<Answers<false, stl::is_same<T, Pack>::value...>,
                                                 Answers<stl::is_same<T, Pack>::value..., false>>;

template <class... Messages>
struct MessageList {};

// The state of a depth-first search through message types, which runs in the type system: the
// features found so far, and the messages visited. Skipping those ends the search in a recursive
// schema.
template <Features Found, class... Seen>
struct Search {
  static constexpr Features features = Found;
  using Messages = MessageList<Seen...>;
  template <class Message>
  static constexpr bool has_seen = is_among<Message, Seen...>;
};

// `search << Visit<T>{}` is the search after it has been through T.
template <class T>
struct Visit {};

template <class Message, Features Found, class... Seen, class... Fields>
constexpr auto visit_message(Search<Found, Seen...> /*before*/, FieldList<Fields...> /*fields*/) {
  using After = Search<(Found | ... | own_features<Fields>()), Message, Seen...>;
  return (After{} << ... << Visit<typename Fields::Value>{});
}

template <Features Found, class... Seen, class T>
constexpr auto operator<<(Search<Found, Seen...> search, Visit<T> /*next*/) {
  if constexpr (natural_type<T>() != FieldType::message) {
    return search;
  } else if constexpr (is_among<T, Seen...>) {
    return search;
  } else {
    return detail::visit_message<T>(search, FieldsOf<T>{});
  }
}

// The features in T and everything below it. For a number, a string or an enum that is none.
template <class T>
inline constexpr Features features_of = decltype(Search<0>{} << Visit<T>{})::features;

// Whether `Inner` is the message itself, or can lie anywhere below it.
template <class Message, class Inner>
inline constexpr bool reaches_message = decltype(Search<0>{}
                                                 << Visit<Message>{})::template has_seen<Inner>;

// A MessageList of the roots and every message that can lie below them, each once.
template <class... Roots>
using MessagesWithin = typename decltype((Search<0>{} << ... << Visit<Roots>{}))::Messages;

// The features needed to decode one element of a list, or one entry of a map.
template <class Field>
inline constexpr Features features_of_element =
    (own_features<Field>() & ~feature::maps) | features_of<typename Field::Value>;

template <class T>
inline constexpr bool reaches_required = includes(features_of<T>, feature::required);

}  // namespace profwire::detail
