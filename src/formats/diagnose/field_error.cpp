#include "formats/diagnose/field_error.hpp"

#include <vector>

#include <profwire/wire/utf8.hpp>

#include "formats/common/field_path.hpp"

namespace profwire::detail::diagnose {
namespace {

// The value that the search has come to in one message.
struct Place {
  const MessageDescriptor* type;
  const void* message;
  std::uint64_t depth;
  std::size_t field_index = 0;
  std::size_t index = 0;

  const FieldDescriptor& field() const { return type->fields[field_index]; }
  std::size_t size() const { return field().count(message); }
};

std::string path_through(const std::vector<Place>& places) {
  PathBuilder path;
  for (const Place& place : places) {
    const FieldDescriptor& field = place.field();
    if (field.shape == Shape::map) {
      path.push_key(field, field.key(place.message, place.index));
    } else if (field.shape == Shape::repeated) {
      path.push(field.name, place.index);
    } else {
      path.push(field.name);
    }
  }
  return path.to_string();
}

// A map's key and value fail under their numbers in the entry, so the number is not compared.
std::optional<std::string> utf8_fault_at(const Place& place) {
  if (place.type->syntax != Syntax::proto3) return {};
  const FieldDescriptor& field = place.field();
  for (const bool is_key : {true, false}) {
    if ((is_key ? field.key_type : field.type) != FieldType::string) continue;
    const Str text =
        (is_key ? field.key(place.message, place.index) : field.get(place.message, place.index))
            .text;
    const Bytes bytes(text.data(), text.size());
    if (!is_valid_utf8(bytes)) return invalid_utf8_cause(end_of_valid_utf8(bytes));
  }
  return {};
}

}  // namespace

std::optional<FieldError> find_field_error(const MessageDescriptor& type, const void* message,
                                           Status status, std::uint32_t max_depth,
                                           const OptionNames& option_names) {
  std::vector<Place> places = {{&type, message, 0}};
  while (!places.empty()) {
    Place& place = places.back();
    if (place.field_index == place.type->fields.size()) {
      places.pop_back();
      if (!places.empty()) ++places.back().index;
      continue;
    }
    const FieldDescriptor& field = place.field();
    if (place.index == place.size()) {
      if (status.code() == StatusCode::missing_required && status.field_number() == field.number &&
          field.required && place.index == 0) {
        return FieldError{path_through(places), missing_required_cause(option_names)};
      }
      ++place.field_index;
      place.index = 0;
      continue;
    }
    const std::uint64_t depth = place.depth + field.levels_to_value();
    if (depth > max_depth) {
      return FieldError{path_through(places), too_deep_cause(max_depth, option_names)};
    }
    if (status.code() == StatusCode::invalid_utf8) {
      if (const auto cause = utf8_fault_at(place)) {
        return FieldError{path_through(places), *cause};
      }
    }
    if (field.type == FieldType::message) {
      const void* const child = field.get(place.message, place.index).message;
      places.push_back({&field.message_type(), child, depth});
    } else {
      ++place.index;
    }
  }
  return {};
}

}  // namespace profwire::detail::diagnose
