// Fills a message with what the text parser or the JSON parser reads, and enforces the rules of the
// schema and the limits on depth and memory. The messages that are open form a stack on the heap,
// so nothing recurses. That stack also gives an error its field path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <profwire/formats/detail/erased.hpp>

#include "formats/text/parse/text_cursor.hpp"

namespace profwire::detail::textual {

// What a parser reads next in an open message.
enum class ParseState : std::uint8_t { field, value, after_value, entry_part, after_field };

// The map entry that is being read. JSON uses only `key` and `has_key`. In the text format an entry
// is a block whose key and value may come in either order, which needs the rest.
struct OpenEntry {
  AnyValue key;
  AnyValue value;
  const char* start = nullptr;
  char closer = 0;
  bool has_key = false;
  bool has_value = false;
  bool in_map = false;   // the value is a message that is being built inside the map
  bool ignored = false;  // the value is an unknown enum name
};

// A message whose closing bracket has not been read yet.
struct OpenMessage {
  const MessageDescriptor* type = nullptr;
  void* message = nullptr;
  const char* start = nullptr;
  std::uint32_t depth_left = 0;
  ParseState next = ParseState::field;
  char closer = 0;       // the bracket that will close it; 0 for the root
  bool in_list = false;  // between the brackets of a list, or of a map in JSON

  const FieldDescriptor* field = nullptr;  // null between fields
  std::size_t last_found = 0;  // fields mostly come in order, so the next search starts here
  OpenEntry entry;
};

// A scalar value that was read. `ignored` is set for an unknown enum value that the options allow.
struct ParsedScalar {
  AnyValue value;
  bool ignored = false;
};

class MessageBuilder {
 public:
  MessageBuilder(std::string_view text, Arena& arena, const ParseOptions& options,
                 std::size_t max_memory)
      : in(text), arena_(arena), options_(options), max_memory_(max_memory) {}

  TextCursor in;

  bool done() const { return open_.empty(); }
  // The innermost open message. The reference is valid until a message is opened or closed. Pre:
  // !done().
  OpenMessage& top() { return open_.back(); }

  // Returns a field of top() for which `matches` is true, or null.
  template <class Matches>
  const FieldDescriptor* find_field(Matches matches) {
    OpenMessage& open = top();
    const Span<FieldDescriptor> fields = open.type->fields;
    for (std::size_t tried = 0, index = open.last_found; tried < fields.size(); ++tried) {
      if (matches(fields[index])) return &fields[open.last_found = index];
      if (++index == fields.size()) index = 0;
    }
    return nullptr;
  }

  // Below, "the field" is top().field. A function that returns false has recorded an error in `in`,
  // at the position `where`.

  void begin_field(const FieldDescriptor& field) { top().field = &field; }
  void end_field() { top().field = nullptr; }
  // Fails if the field already has a value.
  bool check_unset(const char* where);
  // Fails if a field of the same oneof already has a value.
  bool check_oneof(const char* where);
  bool fail_twice(std::string_view name, const char* where);

  // Fails if `levels` more levels below top() would exceed the limit on depth.
  bool check_depth(std::size_t levels, const char* where);
  // How many levels below top() a value of the field is.
  std::uint32_t value_levels() { return top().field->levels_to_value(); }

  // Sets the field to `value`, appends it to a list, or stores it in a map under top().entry.key.
  // For a field of message type it adds an empty message, and returns that in value.message.
  bool put(AnyValue& value, const char* where);
  // Returns an empty message of the field's type in value.message, without adding it to the field.
  bool make_message(AnyValue& value, const char* where);

  void open_root(const MessageDescriptor& type, void* message);
  // Makes `message`, a value of the field, the new top(). Pre: check_depth(value_levels()) has
  // passed.
  void open_message(void* message, const char* start, char closer);
  // Checks the required fields of top(), and pops it.
  bool close_message();

  // Copies a string or bytes value into the arena.
  bool copy_string(FieldType type, std::string_view text, const char* where, AnyValue& value);
  bool find_enum(std::string_view name, const char* where, ParsedScalar& scalar);
  bool check_enum_number(const char* where, ParsedScalar& scalar);
  // Handles a name that top() does not declare: counts it under ignore_unknown, and otherwise
  // fails.
  bool ignore_field(std::string_view name, const char* where);

  // After an error, these two tell which field was being read.
  std::string field_path() const;
  std::uint32_t field_number() const;
  // How many unknown fields and enum values were skipped.
  std::size_t ignored() const { return ignored_; }

 private:
  void push(const MessageDescriptor& type, void* message, std::uint32_t depth_left);
  bool fail_to_allocate(const char* where);
  bool ignore_enum(const std::string& shown, const char* where, ParsedScalar& scalar);

  Arena& arena_;
  const ParseOptions& options_;
  std::size_t max_memory_;
  std::vector<OpenMessage> open_;
  std::size_t ignored_ = 0;
};

// The part that parse_text and parse_json share. It converts `raw` to UTF-8, sets the memory limit,
// opens the root message and calls `parse`. If that fails, it clears the message, rewinds the arena
// and returns the error with its position.
ParseResult run_parser(bool (*parse)(MessageBuilder&), std::string_view raw,
                       const MessageDescriptor& type, void* message, Arena& arena,
                       const ParseOptions& options);

}  // namespace profwire::detail::textual
