// Parses the text format's messages, lists and map entries, as `protoc --encode` does.
#include "formats/text/parse/text_tokens.hpp"

namespace profwire::detail {
namespace textual {
namespace {

// A state machine. Each step reads a few tokens, and sets top().next to the step that follows.
class TextParser {
 public:
  explicit TextParser(MessageBuilder& builder) : builder_(builder), in_(builder.in) {}

  bool run() {
    skip_text_space(in_);
    bool ok = true;
    while (ok && !builder_.done()) {
      OpenMessage& open = builder_.top();
      in_.in_brackets = open.closer != 0 || open.in_list || open.next == ParseState::entry_part;
      switch (open.next) {
        case ParseState::field: ok = field(open); break;
        case ParseState::value: ok = value(open); break;
        case ParseState::entry_part: ok = entry_part(open); break;
        default: ok = after_value(open);
      }
    }
    return ok;
  }

 private:
  bool field(OpenMessage& open) {
    if (open.closer == 0 ? in_.at_end() : in_.take(open.closer)) {
      skip_text_space(in_);
      if (!builder_.close_message()) return false;
      if (!builder_.done() && builder_.top().next == ParseState::entry_part) {
        take_text_separator(in_);
      }
      return true;
    }
    const char* const start = in_.at;
    std::string_view name;
    if (!read_text_name(in_, open.closer, name)) return false;
    const FieldDescriptor* const found =
        builder_.find_field([name](const FieldDescriptor& field) { return field.name == name; });
    if (found == nullptr) return builder_.ignore_field(name, start) && skip_text_field(builder_, 0);

    builder_.begin_field(*found);
    if (found->is_singular() && !(builder_.check_unset(start) && builder_.check_oneof(start))) {
      return false;
    }
    if (!read_colon(found->type == FieldType::message || found->shape == Shape::map)) return false;
    open.in_list = !found->is_singular() && take_text_symbol(in_, '[');
    open.next = open.in_list && in_.peek() == ']' ? ParseState::after_value : ParseState::value;
    return true;
  }

  bool read_colon(bool optional) {
    return take_text_symbol(in_, ':') || optional || in_.fail_expected("\":\"");
  }

  // Takes the bracket that opens a message or an entry.
  bool open_block(char& closer) {
    const char* const start = in_.at;
    closer = take_text_opener(in_);
    if (closer == 0) return in_.fail_expected("\"{\"");
    return builder_.check_depth(builder_.value_levels(), start);
  }

  bool value(OpenMessage& open) {
    const char* const start = in_.at;
    if (open.field->shape == Shape::map) {
      open.entry.start = start;
      open.next = ParseState::entry_part;
      return open_block(open.entry.closer);
    }
    ParsedScalar scalar;
    if (open.field->type == FieldType::message) {
      char closer = 0;
      if (!open_block(closer) || !builder_.put(scalar.value, start)) return false;
      open.next = ParseState::after_value;
      builder_.open_message(scalar.value.message, start, closer);
      return true;
    }
    if (!read_text_scalar(builder_, open.field->type, scalar)) return false;
    if (!scalar.ignored && !builder_.put(scalar.value, start)) return false;
    open.next = ParseState::after_value;
    return after_value(open);
  }

  bool after_value(OpenMessage& open) {
    if (open.field->shape == Shape::map) open.entry = {};
    if (open.in_list) {
      if (take_text_symbol(in_, ',')) {
        open.next = ParseState::value;
        return true;
      }
      if (!take_text_symbol(in_, ']')) return in_.fail_expected(R"("," or "]")");
      open.in_list = false;
    }
    take_text_separator(in_);
    builder_.end_field();
    open.next = ParseState::field;
    return true;
  }

  // protoc reads a map entry as a message of two fields, and refuses a field that is given twice.
  // In proto3 a zero leaves the field unset, so `key: 0 key: 5` is accepted.
  static bool counts_as_given(const OpenMessage& open, const AnyValue& value) {
    return open.type->syntax == Syntax::proto2 || value.bits != 0 || !value.text.empty() ||
           value.message != nullptr;
  }
  static bool key_is_final(const OpenMessage& open) {
    return open.entry.has_key && counts_as_given(open, open.entry.key);
  }

  bool entry_part(OpenMessage& open) {
    OpenEntry& entry = open.entry;
    if (take_text_symbol(in_, entry.closer)) return close_entry(open);
    const char* const start = in_.at;
    std::string_view name;
    if (!read_text_name(in_, entry.closer, name)) return false;
    ParsedScalar scalar;
    if (name == "key") {
      if (key_is_final(open)) return builder_.fail_twice(name, start);
      if (!read_colon(false) || !read_text_scalar(builder_, open.field->key_type, scalar)) {
        return false;
      }
      entry.key = scalar.value;
      entry.has_key = true;
    } else if (name == "value") {
      if (entry.has_value && counts_as_given(open, entry.value)) {
        return builder_.fail_twice(name, start);
      }
      entry.has_value = true;
      if (open.field->type == FieldType::message) return open_entry_value(open);
      if (!read_colon(false) || !read_text_scalar(builder_, open.field->type, scalar)) return false;
      entry.value = scalar.value;
      entry.ignored = scalar.ignored;
    } else {
      return builder_.ignore_field(name, start) && skip_text_field(builder_, 1);
    }
    take_text_separator(in_);
    return true;
  }

  // Opens a message that is the value of a map entry. If the key is final, the message is built in
  // the map. Otherwise it is built separately, and close_entry copies it in.
  bool open_entry_value(OpenMessage& open) {
    OpenEntry& entry = open.entry;
    read_colon(true);
    const char* const start = in_.at;
    char closer = 0;
    if (!open_block(closer)) return false;
    entry.in_map = key_is_final(open);
    if (!(entry.in_map ? builder_.put(entry.value, start)
                       : builder_.make_message(entry.value, start))) {
      return false;
    }
    builder_.open_message(entry.value.message, start, closer);
    return true;
  }

  bool close_entry(OpenMessage& open) {
    OpenEntry& entry = open.entry;
    open.next = ParseState::after_value;
    entry.has_key = true;  // A key that was left out is zero.
    if (entry.in_map || entry.ignored) return true;
    AnyValue placed = entry.value;
    if (!builder_.put(placed, entry.start)) return false;
    if (open.field->type != FieldType::message) return true;
    if (entry.has_value) {
      copy_bytes(placed.message, entry.value.message, open.field->message_type().size());
      return true;
    }
    // A value that was left out is an empty message. Opening and closing it checks its required
    // fields.
    builder_.open_message(placed.message, entry.start, entry.closer);
    return builder_.close_message();
  }

  MessageBuilder& builder_;
  TextCursor& in_;
};

}  // namespace
}  // namespace textual

ParseResult parse_text(std::string_view text, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options) {
  const auto parse = [](textual::MessageBuilder& builder) {
    return textual::TextParser(builder).run();
  };
  return textual::run_parser(parse, text, type, message, arena, options);
}

}  // namespace profwire::detail
