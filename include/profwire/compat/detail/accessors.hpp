// The macros that write a stand-in, one line for each field. They are macros because protoc's
// accessors have the field's name in theirs. Each takes that name, its CamelCase form and the
// number, and for most the C++ type comes first, as in the .proto file.
#pragma once

#include <profwire/compat/detail/stand_in.hpp>

#include <cstdint>
#include <string>
#include <utility>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

// Opens the body of each class. As in protoc's, a move is a swap.
#define PROFWIRE_DETAIL_MESSAGE(Class)                      \
  friend struct ::profwire::detail::compat::FieldAccess;    \
  using Walks = ::profwire::detail::compat::Walks;          \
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

// What all fields have. The last arguments are the type that holds it.
#define PROFWIRE_DETAIL_FIELD(name, Name, number, ...)                                     \
 private:                                                                                  \
  static_assert(::profwire::detail::compat::field_name<Struct, number>() == #name,         \
                "The struct's field of this number has another name");                     \
  __VA_ARGS__ name##_;                                                                     \
  template <class Message>                                                                 \
  static auto& holder(Message& message, ::profwire::detail::compat::FieldNumber<number>) { \
    return message.name##_;                                                                \
  }                                                                                        \
                                                                                           \
 public:                                                                                   \
  enum : int { k##Name##FieldNumber = number }

#define PROFWIRE_DETAIL_SINGULAR(name, Name, number, ...) \
  PROFWIRE_DETAIL_FIELD(name, Name, number, __VA_ARGS__); \
  bool has_##name() const { return name##_.has_value(); } \
  void clear_##name() { Walks::clear_one<number>(*this); }

#define PROFWIRE_DETAIL_NUMBER(Type, name, Name, number)                   \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::Optional<Type>) \
  Type name() const { return *name##_; }                                   \
  void set_##name(Type value) {                                            \
    Walks::make_way_for<number>(*this);                                    \
    name##_ = value;                                                       \
  }                                                                        \
  static_assert(true)

// `Type` is an enum of this class, and its struct's enum has the same name.
#define PROFWIRE_DETAIL_ENUM(Type, name, Name, number)                             \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::Optional<Struct::Type>) \
  Type name() const { return static_cast<Type>(*name##_); }                        \
  void set_##name(Type value) {                                                    \
    PROFWIRE_ASSERT(Type##_IsValid(value));                                        \
    Walks::make_way_for<number>(*this);                                            \
    name##_ = static_cast<Struct::Type>(value);                                    \
  }                                                                                \
  static_assert(true)

#define PROFWIRE_DETAIL_SUBMESSAGE(Type, name, Name, number)                            \
  PROFWIRE_DETAIL_SINGULAR(name, Name, number, ::profwire::detail::compat::Owned<Type>) \
  const Type& name() const { return *name##_; }                                         \
  Type* mutable_##name() {                                                              \
    Walks::make_way_for<number>(*this);                                                 \
    return name##_.ensure();                                                            \
  }                                                                                     \
  Type* release_##name() { return name##_.release(); }                                  \
  void set_allocated_##name(Type* value) {                                              \
    Walks::make_way_for<number>(*this);                                                 \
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

// Follows the enum `Name##Case`. `first` is the name of any one of its fields, and `First` that in
// CamelCase.
#define PROFWIRE_DETAIL_ONEOF(name, Name, first, First)                 \
  Name##Case name##_case() const {                                      \
    return static_cast<Name##Case>(Walks::oneof_case<k##First>(*this)); \
  }                                                                     \
  void clear_##name() {                                                 \
    Walks::make_way_for<k##First>(*this);                               \
    clear_##first();                                                    \
  }                                                                     \
  static_assert(true)

// NOLINTEND(bugprone-macro-parentheses)
