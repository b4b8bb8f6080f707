// The check for proto2's required fields.
#pragma once

#include <cstdint>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/schema.hpp>
#include <profwire/values/status.hpp>

namespace profwire {
namespace detail {

template <class Field>
PROFWIRE_DETAIL_INLINE bool is_missing([[maybe_unused]] const typename Field::Message& message) {
  if constexpr (Field::required) {
    return !Field::Slot::has(Field::in(message));
  } else {
    return false;
  }
}

// The lowest number among the message's own required fields that are unset, or 0.
template <class Message, class... Fields>
PROFWIRE_DETAIL_INLINE std::uint32_t first_missing([[maybe_unused]] const Message& message,
                                                   FieldList<Fields...> /*fields*/) {
  std::uint32_t number = 0;
  static_cast<void>(((is_missing<Fields>(message) && (number = Fields::number) != 0) || ...));
  return number;
}

template <class Message>
bool has_required(const Message& message, std::uint32_t depth_left, Status& status);

template <class Field>
bool has_required_below([[maybe_unused]] const typename Field::Member& member,
                        [[maybe_unused]] std::uint32_t depth_left,
                        [[maybe_unused]] Status& status) {
  if constexpr (Field::Encoding::is_message) {
    const auto visit = [&](const typename Field::Value& child) {
      constexpr std::uint32_t levels = Field::shape == Shape::map ? 2 : 1;
      if (depth_left >= levels) return detail::has_required(child, depth_left - levels, status);
      status = Status(StatusCode::too_deep, 0, Field::number);
      return false;
    };
    if constexpr (Field::is_singular) {
      return !Field::Slot::has(member) || visit(Field::Slot::get(member));
    } else if constexpr (Field::shape == Shape::map) {
      for (const auto& entry : member) {
        if (!visit(entry.value)) return false;
      }
    } else {
      for (const auto& child : member) {
        if (!visit(child)) return false;
      }
    }
  }
  return true;
}

template <class Message, class... Fields>
bool has_required_below(const Message& message, FieldList<Fields...> /*fields*/,
                        [[maybe_unused]] std::uint32_t depth_left,
                        [[maybe_unused]] Status& status) {
  static_cast<void>(message);
  return (has_required_below<Fields>(Fields::in(message), depth_left, status) && ...);
}

template <class Message>
bool has_required(const Message& message, std::uint32_t depth_left, Status& status) {
  if (const std::uint32_t number = first_missing(message, FieldsOf<Message>{})) {
    status = Status(StatusCode::missing_required, 0, number);
    return false;
  }
  return has_required_below(message, FieldsOf<Message>{}, depth_left, status);
}

// Whether a required field exists anywhere in or below Message. Path holds the types on the way
// there, to end the search in recursive schemas.
template <class Message, class... Path>
constexpr bool reaches_required();

template <class Field, class... Path>
constexpr bool field_reaches_required() {
  using Value = typename Field::Value;
  if constexpr (Field::required) {
    return true;
  } else if constexpr (Field::Encoding::is_message && !(std::is_same_v<Value, Path> || ...)) {
    return reaches_required<Value, Path...>();
  } else {
    return false;
  }
}

template <class... Path, class... Fields>
constexpr bool any_reaches_required(FieldList<Fields...> /*fields*/) {
  return (field_reaches_required<Fields, Path...>() || ...);
}

template <class Message, class... Path>
constexpr bool reaches_required() {
  // The paths through a tangle of recursive types multiply. Past this many, assuming the worst
  // costs only a check that never runs.
  if constexpr (sizeof...(Path) >= 5) {
    return true;
  } else {
    return any_reaches_required<Message, Path...>(FieldsOf<Message>{});
  }
}

}  // namespace detail

// missing_required with the field's number if a required field is unset at any depth.
template <class Message>
Status check_required(const Message& message, const WalkOptions& options = {}) {
  Status status;
  detail::has_required(message, options.max_depth, status);
  return status;
}

}  // namespace profwire
