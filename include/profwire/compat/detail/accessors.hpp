// The macros that declare a stand-in: a class with the same accessors as the one that protoc
// generates. They must be macros because each accessor's name contains the field's. A field takes
// one line, with its C++ type (except for strings), its name, that name in CamelCase, and its
// number. For `optional float mean = 1;` it is
//
//   PROFWIRE_DETAIL_NUMBER(float, mean, Mean, 1);
//
// which declares mean(), has_mean(), set_mean(), clear_mean() and kMeanFieldNumber. The macros with
// plural names are for repeated fields. A final `static_assert(true)` takes the semicolon.
#pragma once

#include <profwire/compat/detail/stand_in.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace profwire::detail::compat {

// These implement a string field's setter, which takes a string, a view of any library's type, or a
// pointer and a size.
template <class Text>
void assign_text(std::string* to, Text&& text) {
  if constexpr (std::is_convertible_v<Text, std::string> ||
                std::is_convertible_v<Text, std::string_view>) {
    to->assign(std::forward<Text>(text));
  } else {
    to->assign(text.data(), text.size());
  }
}

template <class Size>
void assign_text(std::string* to, const void* data, Size size) {
  to->assign(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

}  // namespace profwire::detail::compat

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

// Comes first in the body of each class. As in protoc's classes, a move is a swap.
#define PROFWIRE_DETAIL_MESSAGE(Class)                      \
  friend struct ::profwire::detail::compat::FieldAccess;    \
  using FieldOps = ::profwire::detail::compat::FieldOps;    \
                                                            \
 public:                                                    \
  Class() = default;                                        \
  Class(const Class& other) : Class() { MergeFrom(other); } \
  Class(Class&& other) noexcept : Class() { Swap(&other); } \
  Class& operator=(const Class& other) {                    \
    CopyFrom(other);                                        \
    return *this;                                           \
  }                                                         \
  Class& operator=(Class&& other) noexcept {                \
    Swap(&other);                                           \
    return *this;                                           \
  }                                                         \
  ~Class() = default

// Declares what every field has: its member, the overload of storage_of() by which generic code
// finds that member, and its number. The last arguments are the member's type.
#define PROFWIRE_DETAIL_FIELD(name, Name, number, ...)                                         \
 private:                                                                                      \
  static_assert(::profwire::detail::compat::field_name<Struct, number>() == #name,             \
                "The struct's field of this number has another name");                         \
  __VA_ARGS__ name##_;                                                                         \
  template <class Message>                                                                     \
  static auto& storage_of(Message& message, ::profwire::detail::compat::FieldNumber<number>) { \
    return message.name##_;                                                                    \
  }                                                                                            \
                                                                                               \
 public:                                                                                       \
  static constexpr int k##Name##FieldNumber = number

#define PROFWIRE_DETAIL_SINGULAR(name, Name, number, ...) \
  PROFWIRE_DETAIL_FIELD(name, Name, number, __VA_ARGS__); \
  bool has_##name() const { return name##_.has_value(); } \
  void clear_##name() { FieldOps::clear_by_number<number>(*this); }

// The getter's name is in parentheses because fields are called min and max, which <windows.h>
// defines as function-like macros.
#define PROFWIRE_DETAIL_NUMBER(Type, name, Name, number)                   \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::Optional<Type>) \
  Type(name)() const { return *name##_; }                                  \
  void set_##name(Type value) {                                            \
    FieldOps::clear_other_cases<number>(*this);                            \
    name##_ = value;                                                       \
  }                                                                        \
  static_assert(true)

// `Type` is an enum that is nested in this class. The struct has an enum of the same name.
#define PROFWIRE_DETAIL_ENUM(Type, name, Name, number)                             \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::Optional<Struct::Type>) \
  Type name() const { return static_cast<Type>(*name##_); }                        \
  void set_##name(Type value) {                                                    \
    PROFWIRE_ASSERT(Type##_IsValid(value));                                        \
    FieldOps::clear_other_cases<number>(*this);                                    \
    name##_ = static_cast<Struct::Type>(value);                                    \
  }                                                                                \
  static_assert(true)

#define PROFWIRE_DETAIL_SUBMESSAGE(Type, name, Name, number)                            \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::detail::compat::Owned<Type>) \
  const Type& name() const { return *name##_; }                                         \
  Type* mutable_##name() {                                                              \
    FieldOps::clear_other_cases<number>(*this);                                         \
    return name##_.ensure();                                                            \
  }                                                                                     \
  Type* release_##name() { return name##_.release(is_proto3); }                         \
  void set_allocated_##name(Type* value) {                                              \
    FieldOps::clear_other_cases<number>(*this);                                         \
    name##_.adopt(value);                                                               \
  }                                                                                     \
  static_assert(true)

#define PROFWIRE_DETAIL_STRING(name, Name, number)                      \
  PROFWIRE_DETAIL_SUBMESSAGE(::std::string, name, Name, number);        \
  template <class Text = const ::std::string&, class... Size>           \
  void set_##name(Text&& text, Size... length) {                        \
    ::profwire::detail::compat::assign_text(mutable_##name(),           \
                                            ::std::forward<Text>(text), \
                                            length...);                 \
  }                                                                     \
  static_assert(true)

#define PROFWIRE_DETAIL_LIST(List, name, Name, number) \
  PROFWIRE_DETAIL_FIELD(name, Name, number, List);     \
  int name##_size() const { return name##_.size(); }   \
  void clear_##name() { name##_.Clear(); }             \
  const List& name() const { return name##_; }         \
  List* mutable_##name() { return &name##_; }

#define PROFWIRE_DETAIL_NUMBERS(Type, name, Name, number)                           \
  PROFWIRE_DETAIL_LIST(::google::protobuf::RepeatedField<Type>, name, Name, number) \
  Type name(int index) const { return name##_.Get(index); }                         \
  void set_##name(int index, Type value) { name##_.Set(index, value); }             \
  void add_##name(Type value) { name##_.Add(value); }                               \
  static_assert(true)

#define PROFWIRE_DETAIL_SUBMESSAGES(Type, name, Name, number)                          \
  PROFWIRE_DETAIL_LIST(::google::protobuf::RepeatedPtrField<Type>, name, Name, number) \
  const Type& name(int index) const { return name##_.Get(index); }                     \
  Type* mutable_##name(int index) { return name##_.Mutable(index); }                   \
  Type* add_##name() { return name##_.Add(); }                                         \
  static_assert(true)

#define PROFWIRE_DETAIL_STRINGS(name, Name, number)                                               \
  PROFWIRE_DETAIL_SUBMESSAGES(::std::string, name, Name, number);                                 \
  template <class Text = const ::std::string&, class... Size>                                     \
  void set_##name(int index, Text&& text, Size... length) {                                       \
    ::profwire::detail::compat::assign_text(mutable_##name(index),                                \
                                            ::std::forward<Text>(text),                           \
                                            length...);                                           \
  }                                                                                               \
  template <class Text = const ::std::string&, class... Size>                                     \
  void add_##name(Text&& text, Size... length) {                                                  \
    ::profwire::detail::compat::assign_text(add_##name(), ::std::forward<Text>(text), length...); \
  }                                                                                               \
  static_assert(true)

// A map from strings to messages of this type.
#define PROFWIRE_DETAIL_MAP(Type, name, Name, number)                                      \
  PROFWIRE_DETAIL_FIELD(name, Name, number, ::google::protobuf::Map<::std::string, Type>); \
  int name##_size() const { return static_cast<int>(name##_.size()); }                     \
  void clear_##name() { name##_.clear(); }                                                 \
  const ::google::protobuf::Map<::std::string, Type>& name() const { return name##_; }     \
  ::google::protobuf::Map<::std::string, Type>* mutable_##name() { return &name##_; }      \
  static_assert(true)

// Declares name_case() and clear_name() for a oneof. It comes after the enum `Name##Case`. `first`
// is the name of any one field of the oneof, and `First` is that name in CamelCase.
#define PROFWIRE_DETAIL_ONEOF(name, Name, first, First)                    \
  Name##Case name##_case() const {                                         \
    return static_cast<Name##Case>(FieldOps::oneof_case<k##First>(*this)); \
  }                                                                        \
  void clear_##name() {                                                    \
    FieldOps::clear_other_cases<k##First>(*this);                          \
    clear_##first();                                                       \
  }                                                                        \
  static_assert(true)

// NOLINTEND(bugprone-macro-parentheses)
