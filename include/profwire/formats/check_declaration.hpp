// Holds a message's C++ declaration against its .proto file. Link profwire-formats.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <profwire/fields/detail/descriptor_of.hpp>

namespace profwire {
namespace detail {

std::vector<std::string> check_declaration(const MessageDescriptor& declared,
                                           std::string_view descriptor_set);

}  // namespace detail

// Every difference between the .proto and the declarations of Message and of all that it can hold,
// each as a line that says what to write. `descriptor_set` is the content of the file that
// `protoc --include_imports --descriptor_set_out` writes. A set that cannot be read, or that
// lacks the message, is a difference.
//
// It compares names, numbers, types, labels, presence, packing, defaults, oneofs, the syntax and
// enums, but not groups, extensions or options such as json_name. It cannot see the names of
// members, so it misses two of one type that are swapped, as in field<1,
// &Position::longitude>("latitude"). A message of an edition is declared as proto2 or proto3, and
// differs if it needs some of each.
template <class Message>
[[nodiscard]] std::vector<std::string> check_declaration(std::string_view descriptor_set) {
  return detail::check_declaration(detail::descriptor_of<Message>(), descriptor_set);
}

// The same for Bytes, or anything else that converts to them and is no string.
template <class Message, class Set,
          std::enable_if_t<!std::is_convertible_v<const Set&, std::string_view>, int> = 0>
[[nodiscard]] std::vector<std::string> check_declaration(const Set& descriptor_set) {
  const Bytes bytes(descriptor_set);
  const auto* const first = reinterpret_cast<const char*>(bytes.data());
  return profwire::check_declaration<Message>(std::string_view(first, bytes.size()));
}

}  // namespace profwire
