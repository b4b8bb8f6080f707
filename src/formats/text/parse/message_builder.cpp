#include "formats/text/parse/message_builder.hpp"

#include "formats/common/field_path.hpp"
#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {
namespace {

// Drops underscores and case, so that run_order, runOrder and RunOrder compare equal.
std::string normalized_name(std::string_view name) {
  std::string normalized;
  for (const char c : name) {
    if (c != '_') normalized += to_upper(c);
  }
  return normalized;
}

template <class Named>
std::string suggestion(std::string_view given, Span<Named> candidates) {
  const std::string normalized = normalized_name(given);
  for (const Named& candidate : candidates) {
    if (normalized_name(candidate.name) == normalized) {
      return "; did you mean " + quoted_excerpt(candidate.name) + '?';
    }
  }
  return {};
}

}  // namespace

bool MessageBuilder::check_unset(const char* where) {
  const OpenMessage& open = top();
  return open.field->count(open.message) == 0 || fail_twice(open.field->name, where);
}

bool MessageBuilder::fail_twice(std::string_view name, const char* where) {
  return in.fail(StatusCode::malformed, where, quoted_excerpt(name) + " is given twice");
}

bool MessageBuilder::check_oneof(const char* where) {
  const OpenMessage& open = top();
  if (open.field->shape != Shape::oneof) return true;
  for (const FieldDescriptor& other : open.type->fields) {
    if (other.shape == Shape::oneof && other.offset == open.field->offset &&
        other.count(open.message) != 0) {
      return in.fail(StatusCode::malformed,
                     where,
                     quoted_excerpt(open.field->name) + " and " + quoted_excerpt(other.name) +
                         " belong to one oneof, so only one may be given");
    }
  }
  return true;
}

bool MessageBuilder::check_depth(std::size_t levels, const char* where) {
  constexpr StatusCode code = StatusCode::too_deep;
  return levels <= top().depth_left ||
         in.fail(code, where, to_string(code) + (" (" + std::to_string(options_.max_depth) + ')'));
}

bool MessageBuilder::fail_to_allocate(const char* where) {
  const StatusCode code = MemoryLimit::failure(arena_);
  std::string cause = to_string(code);
  if (code == StatusCode::memory_limit) cause += " (" + std::to_string(max_memory_) + " bytes)";
  return in.fail(code, where, cause);
}

bool MessageBuilder::put(AnyValue& value, const char* where) {
  const OpenMessage& open = top();
  const FieldDescriptor& field = *open.field;
  if (!field.put(open.message, arena_, open.entry.key, value)) {
    return fail_to_allocate(where);
  }
  // A later entry replaces an earlier one with its key, as in the binary form.
  if (field.shape == Shape::map && field.type == FieldType::message) {
    zero_bytes(value.message, field.message_type().size());
  }
  return true;
}

bool MessageBuilder::make_message(AnyValue& value, const char* where) {
  value.message = top().field->message_type().create(arena_);
  return value.message != nullptr || fail_to_allocate(where);
}

void MessageBuilder::push(const MessageDescriptor& type, void* message, std::uint32_t depth_left) {
  OpenMessage& open = open_.emplace_back();
  open.type = &type;
  open.message = message;
  open.depth_left = depth_left;
}

void MessageBuilder::open_root(const MessageDescriptor& type, void* message) {
  open_.reserve(8);
  push(type, message, options_.max_depth);
  top().start = in.at;
}

void MessageBuilder::open_message(void* message, const char* start, char closer) {
  push(top().field->message_type(), message, top().depth_left - value_levels());
  top().start = start;
  top().closer = closer;
}

bool MessageBuilder::close_message() {
  const OpenMessage& open = top();
  if (open.type->table.has_required() && !options_.allow_partial) {
    for (const FieldDescriptor& field : open.type->fields) {
      if (!field.required || field.count(open.message) != 0) continue;
      begin_field(field);
      return in.fail(StatusCode::missing_required,
                     open.start,
                     "required field " + quoted_excerpt(field.name) + " of " +
                         std::string(open.type->full_name) + " is missing");
    }
  }
  open_.pop_back();
  return true;
}

bool MessageBuilder::copy_string(FieldType type, std::string_view text, const char* where,
                                 AnyValue& value) {
  if (type == FieldType::string && top().field->checks_utf8() && !is_valid_utf8(text)) {
    return in.fail(StatusCode::invalid_utf8, where, to_string(StatusCode::invalid_utf8));
  }
  value.text = Str();
  if (text.empty()) return true;
  void* const copy = top().type->allocate(arena_, text.size());
  if (copy == nullptr) return fail_to_allocate(where);
  copy_bytes(copy, text.data(), text.size());
  value.text = make_str(copy, text.size());
  return true;
}

bool MessageBuilder::find_enum(std::string_view name, const char* where, ParsedScalar& scalar) {
  const EnumDescriptor& type = *top().field->enum_type;
  for (const EnumValue& listed : type.values) {
    if (listed.name != name) continue;
    scalar.value.bits = to_wire<FieldType::int32>(listed.number);
    return true;
  }
  // A bare name that runs into the end of the input is reported as cut off, not as unknown.
  if (in.in_brackets && in.at_end() && is_word_character(*where)) {
    return in.fail_expected("a value of " + std::string(type.full_name), where);
  }
  return ignore_enum(quoted_excerpt(name) + suggestion(name, type.values), where, scalar);
}

bool MessageBuilder::check_enum_number(const char* where, ParsedScalar& scalar) {
  const EnumDescriptor& type = *top().field->enum_type;
  const auto number = static_cast<std::int32_t>(scalar.value.bits);
  return !type.closed || type.find(number) != nullptr ||
         ignore_enum(std::to_string(number), where, scalar);
}

bool MessageBuilder::ignore_enum(const std::string& shown, const char* where,
                                 ParsedScalar& scalar) {
  if (!options_.ignore_unknown) {
    const std::string type(top().field->enum_type->full_name);
    return in.fail(StatusCode::malformed, where, type + " has no value " + shown);
  }
  ++ignored_;
  scalar.ignored = true;
  return true;
}

bool MessageBuilder::ignore_field(std::string_view name, const char* where) {
  if (options_.ignore_unknown) {
    ++ignored_;
    return true;
  }
  const OpenMessage& open = top();
  std::string cause(open.type->full_name);
  if (open.field != nullptr) {
    cause = R"(a map entry has "key" and "value", but no field )" + quoted_excerpt(name);
  } else if (is_digit(*where)) {
    cause = "field " + quoted_excerpt(name) + " is given by number, as an unknown field of " +
            cause + " is printed; only the binary form can carry one";
  } else if (*where == '[' && cause == "google.protobuf.Any") {
    cause = "an expanded " + cause +
            " is not read; give its type_url and value, or use protoc --encode";
  } else if (*where == '[' && open.type->is_loaded) {
    cause = quoted_excerpt(name) + " is an extension, which only the binary form can carry";
  } else {
    cause += " has no field " + quoted_excerpt(name) + suggestion(name, open.type->fields);
  }
  return in.fail(StatusCode::malformed, where, cause);
}

std::string MessageBuilder::field_path() const {
  PathBuilder path;
  for (const OpenMessage& open : open_) {
    if (open.field == nullptr) break;
    const FieldDescriptor& field = *open.field;
    const bool holds_open_message = &open != &open_.back();
    if (field.shape == Shape::map && open.entry.has_key) {
      path.push_key(field, open.entry.key);
    } else if (field.shape == Shape::repeated &&
               (holds_open_message || open.next == ParseState::value)) {
      // An open submessage is already in its list, while a scalar that is being read is not yet.
      path.push(field.name, field.count(open.message) - (holds_open_message ? 1 : 0));
    } else {
      path.push(field.name);
    }
  }
  return path.to_string();
}

std::uint32_t MessageBuilder::field_number() const {
  return done() || open_.back().field == nullptr ? 0 : open_.back().field->number;
}

}  // namespace profwire::detail::textual
