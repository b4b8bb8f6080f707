// ProtoJSON has special forms for the well-known types, which are refused here by name. This holds
// for a type from a descriptor set; one that is declared in C++ under such a name is as any other.
#pragma once

#include <string>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

bool has_special_form(const MessageDescriptor& type);

// Returns the name of the field's type if its form is not supported, and otherwise nothing. `owner`
// has the field.
std::string_view unsupported_type_of(const MessageDescriptor& owner, const FieldDescriptor& field);
std::string unsupported_form_cause(std::string_view type_name);

// Returns the path of the first value that write_json cannot write and the cause, or an empty
// string. A caller asks this first for a type from a descriptor set.
std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message);

}  // namespace profwire::detail::textual
