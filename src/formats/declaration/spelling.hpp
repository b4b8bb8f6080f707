// How a field is spelled in a .proto file, and in a C++ declaration.
#pragma once

#include <string>
#include <string_view>

#include <profwire/dynamic/detail/descriptor_proto.hpp>
#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::declaration {

// A default as the .proto has it.
std::string default_text(FieldType type, std::string_view text);

// "Report" for "acme.Report".
std::string short_name(std::string_view full_name);

// The full name of the field's message or enum, or nothing if it has neither.
std::string_view held_type_name(const FieldDescriptor& field);

// Such as `repeated sint32 offsets [packed = true]`.
std::string proto_line(const FieldDescriptor& field, const loading::FieldProto& proto,
                       Syntax syntax);

// What follows the member in field<>, such as ", as::sint32, as::packed".
std::string field_options(const FieldDescriptor& field, Syntax syntax);

// The template argument that gives the field the default of its .proto, with the comma before it.
std::string default_argument(const FieldDescriptor& field, const loading::FieldProto& proto);

// Such as "Optional<std::int32_t, 3>". `type_name` stands for held_type_name().
std::string member_type(const FieldDescriptor& field, std::string_view type_name,
                        const std::string& default_argument = "");

}  // namespace profwire::detail::declaration
