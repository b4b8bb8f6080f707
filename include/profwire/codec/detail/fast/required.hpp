// The fast engine's check for required fields. The table engine's takes 50 times the instructions.
#pragma once

#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::fast {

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
  static_cast<void>((((number = is_missing<Fields>(message) ? Fields::number : 0) != 0) || ...));
  return number;
}

template <class Message, class... Fields>
bool has_required(const Message& message, FieldList<Fields...> fields, std::uint32_t depth_left,
                  Status& status);

template <class Field>
bool has_required_below([[maybe_unused]] const typename Field::Member& member,
                        [[maybe_unused]] std::uint32_t depth_left,
                        [[maybe_unused]] Status& status) {
  using Child = typename Field::Value;
  if constexpr (Field::Encoding::is_message) {
    const auto visit = [&](const Child& child) {
      constexpr std::uint32_t levels = Field::shape == Shape::map ? 2 : 1;
      if (depth_left < levels) {
        status = Status(StatusCode::too_deep, 0, Field::number);
        return false;
      }
      return fast::has_required(child, FieldsOf<Child>{}, depth_left - levels, status);
    };
    if constexpr (Field::is_singular) {
      return !Field::Slot::has(member) || visit(Field::Slot::get(member));
    } else if constexpr (Field::shape == Shape::map) {
      for (const auto& entry : member) {
        if (!visit(entry.value)) return false;
      }
    } else {
      for (const Child& child : member) {
        if (!visit(child)) return false;
      }
    }
  }
  return true;
}

template <class Message, class... Fields>
bool has_required(const Message& message, FieldList<Fields...> fields,
                  [[maybe_unused]] std::uint32_t depth_left, Status& status) {
  if (const std::uint32_t number = fast::first_missing(message, fields)) {
    status = Status(StatusCode::missing_required, 0, number);
    return false;
  }
  return (has_required_below<Fields>(Fields::in(message), depth_left, status) && ...);
}

template <class Message>
Status check_required(const Message& message, std::uint32_t max_depth) {
  Status status;
  fast::has_required(message, FieldsOf<Message>{}, max_depth, status);
  return status;
}

}  // namespace profwire::detail::fast
