// What both parsers do with what they read: fill the message, within its rules and the limits. The
// open messages are a stack on the heap, which also gives an error its path; nothing recurses.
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

// The map entry that is being read. All but the key is for the text format, where an entry is a
// block whose key and value come in any order.
struct OpenEntry {
  AnyValue key;
  AnyValue value;
  const char* start = nullptr;
  char closer = 0;
  bool has_key = false;
  bool has_value = false;
  bool in_map = false;   // the value is a message that is already in its place
  bool ignored = false;  // the value is an unknown enum name
};

struct OpenMessage {
  const MessageDescriptor* type = nullptr;
  void* message = nullptr;
  const char* start = nullptr;
  std::uint32_t depth_left = 0;
  ParseState next = ParseState::field;
  char closer = 0;       // 0 for the outermost message of a text
  bool in_list = false;  // between the brackets of a list, or of a map in JSON

  const FieldDescriptor* field = nullptr;  // null between fields
  std::size_t last_found = 0;  // fields mostly come in order, so the next search starts here
  OpenEntry entry;
};

// A value that was read. An unknown enum name is `ignored` if the options allow that.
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
  // Valid until a message is opened or closed. Pre: !done().
  OpenMessage& top() { return open_.back(); }

  // The first field of top() for whose name `matches` is true, or null.
  template <class Matches>
  const FieldDescriptor* find_field(Matches matches) {
    OpenMessage& open = top();
    const Span<FieldDescriptor> fields = open.type->fields;
    for (std::size_t tried = 0, index = open.last_found; tried < fields.size(); ++tried) {
      if (matches(fields[index].name)) return &fields[open.last_found = index];
      if (++index == fields.size()) index = 0;
    }
    return nullptr;
  }

  // In all of these, `where` is the place to blame.

  void begin_field(const FieldDescriptor& field) { top().field = &field; }
  void end_field() { top().field = nullptr; }
  // The field must have no value yet, and no other field of its oneof.
  bool check_unset(const char* where);
  bool check_oneof(const char* where);
  bool fail_twice(std::string_view name, const char* where);

  // There must be room for `levels` more levels below top().
  bool check_depth(std::size_t levels, const char* where);
  // The levels between top() and a value of its field.
  std::uint32_t value_levels() { return top().field->levels_to_value(); }

  // Sets or appends a value of the field; in a map, under the entry's key. For a message, it gives
  // an empty one in value.message.
  bool put(AnyValue& value, const char* where);
  // The same for an empty message that is not yet a value of the field.
  bool make_message(AnyValue& value, const char* where);

  void open_root(const MessageDescriptor& type, void* message);
  // Opens a value of the field. Pre: check_depth(value_levels()) has passed.
  void open_message(void* message, const char* start, char closer);
  bool close_message();

  // Copies a string or bytes value into the arena.
  bool copy_string(FieldType type, std::string_view text, const char* where, AnyValue& value);
  bool find_enum(std::string_view name, const char* where, ParsedScalar& scalar);
  bool check_enum_number(const char* where, ParsedScalar& scalar);
  // Counts a field that top() lacks, if the options allow one.
  bool ignore_field(std::string_view name, const char* where);

  // The fault's path and field number, and the count of what was ignored.
  std::string field_path() const;
  std::uint32_t field_number() const;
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

// Runs `parse` on the text in plain UTF-8, with the root open and the memory limit set, and keeps
// the promises of parse_text and parse_json.
ParseResult run_parser(bool (*parse)(MessageBuilder&), std::string_view raw,
                       const MessageDescriptor& type, void* message, Arena& arena,
                       const ParseOptions& options);

}  // namespace profwire::detail::textual
