// The operations on a stand-in's fields that need no encoding: clearing, swapping, merging, and
// checking required fields.
#pragma once

#include <profwire/compat/detail/fields.hpp>

#include <cstdint>
#include <string>
#include <utility>

#include <profwire/fields/detail/features.hpp>

namespace profwire::detail::compat {

struct FieldOps : FieldAccess {
  // As in libprotobuf, this passes over the strings and submessages that are unset, and frees the
  // unknown fields.
  template <class Message>
  static void clear(Message& message) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      if constexpr (Field::is_singular && !Field::Encoding::is_scalar) {
        if (!storage_of(message, field).has_value()) return;
      }
      clear_field(message, field);
    });
    unknown_fields(message).adopt(nullptr);
  }

  template <std::uint32_t Number, class Message>
  static void clear_by_number(Message& message) {
    for_each_field<Message>([&](auto field) {
      if constexpr (field.number == Number) clear_field(message, field);
    });
  }

  template <class Message>
  static void swap(Message& a, Message& b) {
    for_each_field<Message>(
        [&](auto field) { std::swap(storage_of(a, field), storage_of(b, field)); });
    std::swap(unknown_fields(a), unknown_fields(b));
  }

  // Clears the other fields of the oneof that field `Number` is in, if it is in one.
  template <std::uint32_t Number, class Message>
  static void clear_other_cases(Message& message) {
    for_each_field<Message>([&](auto field) {
      if constexpr (in_oneof_of<Message, Number>(decltype(field){}) && field.number != Number) {
        clear_field(message, field);
      }
    });
  }

  // The number of the field that is set in the oneof of field `Number`, or 0.
  template <std::uint32_t Number, class Message>
  static std::uint32_t oneof_case(const Message& message) {
    std::uint32_t set = 0;
    for_each_field<Message>([&](auto field) {
      if constexpr (in_oneof_of<Message, Number>(decltype(field){})) {
        if (storage_of(message, field).has_value()) set = field.number;
      }
    });
    return set;
  }

  template <class Message>
  static void merge(const Message& from, Message& into) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      const auto& source = storage_of(from, field);
      auto& target = storage_of(into, field);
      if constexpr (Field::shape == Shape::map) {
        for (const auto& [key, value] : source) target[key] = value;
      } else if constexpr (!Field::is_singular) {
        target.MergeFrom(source);
      } else if (source.has_value()) {
        if constexpr (Field::shape == Shape::oneof) clear_other_cases<Field::number>(into);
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
      [[maybe_unused]] auto& storage = storage_of(message, field);
      if constexpr (Field::Encoding::is_message && Field::is_singular) {
        if (storage.has_value()) discard_unknown(*storage.ensure());
      } else if constexpr (Field::shape == Shape::map) {
        for (auto& entry : storage) discard_unknown(entry.second);
      } else if constexpr (Field::Encoding::is_message) {
        for (auto& element : storage) discard_unknown(element);
      }
    });
    unknown_fields(message).adopt(nullptr);
  }

  // Calls `report` for each required field that is unset, at any depth. Its argument, like
  // `prefix`, is a function that spells out a path such as "stats[0].name", so that only its reader
  // pays.
  template <class Message, class Prefix, class Report>
  static void for_each_missing(const Message& message, const Prefix& prefix, const Report& report) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      [[maybe_unused]] const auto& storage = storage_of(message, field);
      [[maybe_unused]] const auto path = [&] {
        return prefix() + std::string(field_name<StructOf<Message>, Field::number>());
      };
      if constexpr (Field::required) {
        if (!storage.has_value()) report(path);
      }
      if constexpr (reaches_required<typename Field::Value> && Field::is_singular) {
        const auto member = [&] { return path() + "."; };
        if (storage.has_value()) for_each_missing(*storage, member, report);
      } else if constexpr (reaches_required<typename Field::Value>) {
        for (int i = 0; i < storage.size(); ++i) {
          const auto element = [&] { return path() + "[" + std::to_string(i) + "]."; };
          for_each_missing(storage[i], element, report);
        }
      }
    });
  }

 private:
  // Whether `Field` is field `Number`, or is in a oneof with it. The fields of a oneof share one
  // member of the struct.
  template <class Message, std::uint32_t Number, class Field>
  static constexpr bool in_oneof_of(Field /*field*/) {
    return shares_member<Field>(FieldsOf<StructOf<Message>>{}, Number);
  }
  template <class Field, class... Fields>
  static constexpr bool shares_member(FieldList<Fields...> /*fields*/, std::uint32_t number) {
    return (bool{Fields::number == number && same_member(Fields::pointer, Field::pointer)} || ...);
  }

  template <class Message, class Field>
  static void clear_field(Message& message, Field field) {
    auto& storage = storage_of(message, field);
    if constexpr (Field::shape == Shape::oneof) {
      storage = {};  // libprotobuf frees a oneof's value, and does not keep it for reuse
    } else if constexpr (Field::is_singular) {
      storage.reset();
    } else if constexpr (Field::shape == Shape::map) {
      storage.clear();
    } else {
      storage.Clear();
    }
  }
};

}  // namespace profwire::detail::compat
