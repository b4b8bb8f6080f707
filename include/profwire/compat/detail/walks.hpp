// What is done to every field of a stand-in with no bytes in sight: clearing, merging and checking.
#pragma once

#include <profwire/compat/detail/fields.hpp>

#include <cstdint>
#include <string>
#include <utility>

#include <profwire/fields/detail/features.hpp>

namespace profwire::detail::compat {

struct Walks : FieldAccess {
  template <class Message>
  static void clear(Message& message) {
    for_each_field<Message>([&](auto field) { clear_field(message, field); });
    unknown_fields(message).reset();
  }

  template <std::uint32_t Number, class Message>
  static void clear_one(Message& message) {
    for_each_field<Message>([&](auto field) {
      if constexpr (field.number == Number) clear_field(message, field);
    });
  }

  template <class Message>
  static void swap(Message& a, Message& b) {
    for_each_field<Message>([&](auto field) { std::swap(holder(a, field), holder(b, field)); });
    std::swap(unknown_fields(a), unknown_fields(b));
  }

  // Clears the other fields of the oneof that field `Number` is in, if it is in one.
  template <std::uint32_t Number, class Message>
  static void make_way_for(Message& message) {
    for_each_field<Message>([&](auto field) {
      if constexpr (are_in_one_oneof<Message>(field, Number) && field.number != Number) {
        clear_field(message, field);
      }
    });
  }

  // The number of the field that is set in the oneof of field `Number`, or 0.
  template <std::uint32_t Number, class Message>
  static std::uint32_t oneof_case(const Message& message) {
    std::uint32_t set = 0;
    for_each_field<Message>([&](auto field) {
      if constexpr (are_in_one_oneof<Message>(field, Number)) {
        if (holder(message, field).has_value()) set = field.number;
      }
    });
    return set;
  }

  template <class Message>
  static void merge(const Message& from, Message& into) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      const auto& source = holder(from, field);
      auto& target = holder(into, field);
      if constexpr (!Field::is_singular) {
        target.MergeFrom(source);
      } else if (source.has_value()) {
        if constexpr (Field::shape == Shape::oneof) make_way_for<Field::number>(into);
        if constexpr (Field::Encoding::is_scalar) {
          target = source;
        } else if constexpr (Field::Encoding::is_message) {
          merge(*source, *target.ensure());
        } else {
          *target.ensure() = *source;
        }
      }
    });
    if (unknown_fields(from).has_value()) *unknown_fields(into).ensure() += *unknown_fields(from);
  }

  template <class Message>
  static void discard_unknown(Message& message) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      [[maybe_unused]] auto& held = holder(message, field);
      if constexpr (Field::Encoding::is_message && Field::is_singular) {
        if (held.has_value()) discard_unknown(*held.ensure());
      } else if constexpr (Field::Encoding::is_message) {
        for (auto& element : held) discard_unknown(element);
      }
    });
    unknown_fields(message).reset();
  }

  // Whether every required field is set, at any depth.
  template <class Message>
  static bool is_complete(const Message& message) {
    bool complete = true;
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      [[maybe_unused]] const auto& held = holder(message, field);
      if constexpr (Field::required) complete = complete && held.has_value();
      if constexpr (reaches_required<typename Field::Value> && Field::is_singular) {
        complete = complete && (!held.has_value() || is_complete(*held));
      } else if constexpr (reaches_required<typename Field::Value>) {
        for (const auto& element : held) complete = complete && is_complete(element);
      }
    });
    return complete;
  }

  // Adds those that are not to `paths`, as in "stats[0].name, stats[2].mean".
  template <class Message>
  static void list_missing(const Message& message, const std::string& prefix, std::string& paths) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      [[maybe_unused]] const auto& held = holder(message, field);
      [[maybe_unused]] const auto path = [&] {
        return prefix + std::string(field_name<StructOf<Message>, Field::number>());
      };
      if constexpr (Field::required) {
        if (!held.has_value()) paths += (paths.empty() ? "" : ", ") + path();
      }
      if constexpr (reaches_required<typename Field::Value> && Field::is_singular) {
        if (held.has_value()) list_missing(*held, path() + ".", paths);
      } else if constexpr (reaches_required<typename Field::Value>) {
        for (int i = 0; i < held.size(); ++i) {
          list_missing(held[i], path() + "[" + std::to_string(i) + "].", paths);
        }
      }
    });
  }

 private:
  template <class Message, class Field>
  static constexpr bool are_in_one_oneof(Field /*field*/, std::uint32_t number) {
    return shares_member<Field>(FieldsOf<StructOf<Message>>{}, number);
  }
  template <class Field, class... Fields>
  static constexpr bool shares_member(FieldList<Fields...> /*fields*/, std::uint32_t number) {
    return ((Fields::number == number && same_member(Fields::pointer, Field::pointer)) || ...);
  }

  template <class Message, class Field>
  static void clear_field(Message& message, Field field) {
    auto& held = holder(message, field);
    if constexpr (Field::shape == Shape::oneof) {
      held = {};  // a oneof keeps nothing for later
    } else if constexpr (Field::is_singular) {
      held.reset();
    } else {
      held.Clear();
    }
  }
};

}  // namespace profwire::detail::compat
