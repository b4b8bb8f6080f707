// The well-known types that ProtoJSON does not write as objects of their fields. This holds for a
// type from a descriptor set; one that is declared in C++ under such a name is as any other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

enum class JsonForm : std::uint8_t { usual, wrapper, timestamp, duration, unsupported };

JsonForm json_form_of(const MessageDescriptor& type);

// The two fields of a Timestamp or a Duration.
struct TimeValue {
  std::int64_t seconds = 0;
  std::int64_t nanos = 0;
};
TimeValue time_value_of(const MessageDescriptor& type, const void* message);

// Convert to and from "2026-01-31T12:00:00.250Z" or "-1.500s". Both return nothing for a value that
// the type may not have.
std::optional<std::string> format_time(JsonForm form, TimeValue value);
std::optional<TimeValue> parse_time(JsonForm form, std::string_view text);

// Returns the name of the field's type if its form is not supported, and otherwise nothing. `owner`
// has the field.
std::string_view unsupported_type_of(const MessageDescriptor& owner, const FieldDescriptor& field);
std::string unsupported_form_cause(std::string_view type_name);
inline constexpr const char* shared_json_name_cause =
    "another field has the same name in JSON; give one a json_name, or use binary or text";

// Returns the path of the first value that write_json cannot write and the cause, or an empty
// string. A caller asks this first for a type from a descriptor set.
std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message);

}  // namespace profwire::detail::textual
