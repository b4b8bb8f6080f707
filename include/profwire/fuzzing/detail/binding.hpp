// What the mutator must know of a message's C++ type. That is a declared struct, a stand-in, or,
// with libprotobuf.hpp, a class of protoc's.
#pragma once

#include <cstdint>

#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/fields/detail/features.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

namespace compat {
template <class Self, class Struct>
class StandIn;
}  // namespace compat

namespace mutation {

using TypeList = Span<const MessageDescriptor*>;

struct RootType {
  const MessageDescriptor& descriptor;
  bool reaches_required;
  TypeList related;  // what a google.protobuf.Any in it is likely to hold
  // Finds any other type that the program has, or gives null. It may be null itself.
  const MessageDescriptor* (*find)(Str full_name);
};

template <class... Messages>
TypeList descriptors_of(MessageList<Messages...> /*messages*/) {
  static const MessageDescriptor* const all[] = {&descriptor_of<Messages>()...};
  return {all, sizeof...(Messages)};
}

template <class Message, class = void>
struct Binding {
  static constexpr bool is_known = is_message<Message>;
  static RootType type() {
    return {descriptor_of<Message>(),
            reaches_required<Message>,
            descriptors_of(MessagesWithin<Message>{}),
            nullptr};
  }
};

template <class Self, class Struct>
Struct struct_behind(const compat::StandIn<Self, Struct>* stand_in);

// The Binding of a class also has complete(), which does to a parsed message what must be done
// before the harness's body sees it, and returns whether that may have changed it.
template <class Class>
struct Binding<Class, stl::void_t<decltype(struct_behind(static_cast<Class*>(nullptr)))>>
    : Binding<decltype(struct_behind(static_cast<Class*>(nullptr)))> {
  static bool complete(Class& /*message*/, std::uint64_t /*seed*/) { return false; }
  struct Quiet {};
};

}  // namespace mutation
}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
