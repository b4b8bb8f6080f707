// What is done to every field of a stand-in, written once over the field list of its struct.
//
// A stand-in holds each field in an Optional (a number or an enum), an Owned (a string or a
// submessage), a RepeatedField or a RepeatedPtrField. It is filled from a decoded struct, and is
// encoded through a struct that points into it, which is called its view.
#pragma once

#include <profwire/compat/detail/repeated_ptr_field.hpp>

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <profwire/compat/detail/owned.hpp>
#include <profwire/fields/detail/features.hpp>
#include <profwire/hosted/growing_arena.hpp>

namespace profwire::detail::compat {

// Picks a field's overload of holder().
template <std::uint32_t Number>
using FieldNumber = std::integral_constant<std::uint32_t, Number>;

template <class Struct, std::uint32_t Number>
constexpr stl::string_view field_name() {
  return declaration_of<Struct>.field_names[Schema<Struct>::position_of(Number)];
}

// A struct, so that one name is every stand-in's friend, and users' calls never find these.
struct Walks {
  template <class Message>
  static void clear(Message& message) {
    for_each_field<Message>([&](auto field) { clear_field(message, field); });
    message.unknown_fields_.reset();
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
    std::swap(a.unknown_fields_, b.unknown_fields_);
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
    if (from.unknown_fields_.has_value()) *into.unknown_fields_.ensure() += *from.unknown_fields_;
  }

  template <class Message>
  static void merge_struct(const typename Message::Struct& from, Message& into) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      const auto& source = Field::in(from);
      auto& target = holder(into, field);
      if constexpr (Field::is_singular) {
        if (!Field::Slot::has(source)) return;
        if constexpr (Field::shape == Shape::oneof) make_way_for<Field::number>(into);
        if constexpr (Field::Encoding::is_scalar) {
          Slot<std::remove_reference_t<decltype(target)>>::set(target, Field::Slot::get(source));
        } else {
          merge_value(Field::Slot::get(source), *target.ensure());
        }
      } else if constexpr (Field::Encoding::is_scalar) {
        target.Add(source.begin(), source.end());
      } else {
        target.Reserve(target.size() + static_cast<int>(source.size()));
        for (const auto& element : source) merge_value(element, *target.Add());
      }
    });
    if (!from.unknown_fields.empty()) {
      const Bytes bytes = from.unknown_fields.bytes();
      into.unknown_fields_.ensure()->append(reinterpret_cast<const char*>(bytes.data()),
                                            bytes.size());
    }
  }

  // Fills in an empty `view`. It borrows the message's strings and lists of numbers, and must only
  // be read.
  template <class Message>
  static void make_view(const Message& message, typename Message::Struct& view, Arena& arena) {
    for_each_field<Message>([&](auto field) {
      using Field = decltype(field);
      using Value = typename Field::Value;
      const auto& source = holder(message, field);
      auto& target = Field::in(view);
      if constexpr (Field::is_singular) {
        if (!source.has_value()) return;
        if constexpr (Field::Encoding::is_message) {
          make_view(*source, or_abort(Field::Slot::ensure(target, arena)), arena);
        } else if constexpr (Field::Encoding::is_scalar) {
          Field::Slot::set(target, *source);
        } else {
          Field::Slot::set(target, borrow(*source));
        }
      } else if constexpr (Field::Encoding::is_scalar) {
        target = borrow(const_cast<Value*>(source.data()), static_cast<std::size_t>(source.size()));
      } else if (!source.empty()) {
        const auto count = static_cast<std::uint32_t>(source.size());
        auto* next =
            &or_abort(static_cast<Value*>(arena.allocate(array_bytes(count, sizeof(Value)))));
        target = borrow(next, count);
        for (const auto& element : source) {
          if constexpr (Field::Encoding::is_message) {
            make_view(element, *make_empty<Value>(next++), arena);
          } else {
            *make_empty<Value>(next++) = borrow(element);
          }
        }
      }
    });
    if (message.unknown_fields_.has_value() &&
        !append_unknown(view.unknown_fields, Bytes(*message.unknown_fields_), arena)) {
      abort_for_memory();
    }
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
    message.unknown_fields_.reset();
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
        return prefix + std::string(field_name<typename Message::Struct, Field::number>());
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
  template <class Message, class Visitor>
  PROFWIRE_DETAIL_INLINE static void for_each_field(const Visitor& visit) {
    visit_all(FieldsOf<typename Message::Struct>{}, visit);
  }
  template <class... Fields, class Visitor>
  PROFWIRE_DETAIL_INLINE static void visit_all(FieldList<Fields...> /*fields*/,
                                               const Visitor& visit) {
    (visit(Fields{}), ...);
  }

  // If this does not compile, the struct has a field that the stand-in lacks.
  template <class Message, class Field>
  static auto& holder(Message& message, Field /*field*/) {
    return Message::holder(message, FieldNumber<Field::number>{});
  }

  template <class Message, class Field>
  static constexpr bool are_in_one_oneof(Field /*field*/, std::uint32_t number) {
    return shares_member<Field>(FieldsOf<typename Message::Struct>{}, number);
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

  static void merge_value(Str from, std::string& into) { into.assign(from.data(), from.size()); }
  template <class Message>
  static void merge_value(const typename Message::Struct& from, Message& into) {
    merge_struct(from, into);
  }
};

}  // namespace profwire::detail::compat
