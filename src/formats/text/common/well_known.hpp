// The well-known types that ProtoJSON does not write as objects of their fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

// Only a loaded type is unsupported. A declared one is then written as any other message.
enum class JsonForm : std::uint8_t { usual, wrapper, timestamp, duration, unsupported };

JsonForm json_form_of(const MessageDescriptor& type);

// Whether the field holds the one enum that has a special form, which is unsupported too.
inline bool holds_null_value(const MessageDescriptor& owner, const FieldDescriptor& field) {
  return owner.is_loaded && field.enum_type != nullptr &&
         field.enum_type->full_name == "google.protobuf.NullValue";
}

std::string unsupported_form_cause(std::string_view type_name);
inline constexpr const char* shared_json_name_cause =
    "another field has the same name in JSON; give one another name, or use binary or text";

struct TimeValue {
  std::int64_t seconds;
  std::int64_t nanos;
};

// These convert to and from "2026-01-31T12:00:00.250Z" or "-1.500s". For a value that the type may
// not have, the first returns an empty string and the second nothing.
std::string format_time(JsonForm form, TimeValue time);
std::optional<TimeValue> parse_time(JsonForm form, std::string_view text);

// Returns the path of the value at which write_json would fail and the cause, or an empty string.
// A root that has a special form is refused too, since a file in JSON is known by its brace.
std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message);

}  // namespace profwire::detail::textual
