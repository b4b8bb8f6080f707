// What the text parser and the JSON parser share: the loop over blocks, fields and lists, the rules
// of the schema, and the limits on depth and memory. The open blocks form a stack on the heap, so
// nothing recurses. That stack also gives an error its field path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <profwire/formats/detail/erased.hpp>

#include "formats/text/parse/scanner.hpp"

namespace profwire::detail::textual {

// A message, a map's entry in the text format, or a part of an unknown value that is being skipped.
// A reference to one is valid until the next is opened.
struct Block {
  const MessageDescriptor* type;  // null unless it is a message
  void* message;
  const char* start;
  std::uint32_t depth_left;
  char closer;  // the bracket that will close it; 0 for the root of a text
  bool is_entry = false;

  const FieldDescriptor* field = nullptr;  // null between fields, and in an unknown one
  std::size_t last_found = 0;  // fields mostly come in order, so the next search starts here
  char list_closer = 0;        // set between the brackets of a list, or of a map in JSON
  bool in_value = false;
  bool has_key = false;
  AnyValue key = {};

  // Sets `field` to one for which `matches` is true, and returns whether there is one.
  template <class Matches>
  bool find_field(Matches matches) {
    for (std::size_t left = type != nullptr ? type->fields.size() : 0; left != 0; --left) {
      if (matches(type->fields[last_found])) {
        field = &type->fields[last_found];
        return true;
      }
      if (++last_found == type->fields.size()) last_found = 0;
    }
    return false;
  }
};

struct ParsedValue : AnyValue {
  bool is_ignored = false;  // an unknown enum value, under ignore_unknown
};

// In each function, `start` is the place that an error is reported at.
class Parser {
 public:
  Parser(bool is_json, Arena& given_arena, const ParseOptions& options)
      : in(is_json), arena(given_arena), options_(options) {}

  // After a failure, the message is empty and the arena is rewound.
  ParseResult run(std::string_view raw, const MessageDescriptor& type, void* message);

 protected:
  ~Parser() = default;

  // Reads what stands before the root's first field.
  virtual bool begin_root() { return true; }
  // Reads a field's name and what opens its list, and goes on with begin_values().
  virtual bool read_field(Block& block) = 0;
  // Reads one value of the block's field, or only opens it if it is a block.
  virtual bool read_value(Block& block) = 0;
  // Checks the required fields of the innermost block, and pops it.
  virtual bool close_block();

  // `list_closer` is 0 unless a list has been opened.
  bool begin_values(Block& block, char list_closer);
  // Reads a number, or a name that has no quotes. The result may be empty.
  bool read_bare(std::string_view& text);

  // Pushes a block that lies `levels` below the innermost one.
  bool open_block(char closer, const char* start, std::uint32_t levels = 1);
  // Pushes a message as a value of the owner's field. `apart` is the place for one that is not yet
  // to be added to the field.
  bool open_message(Block& owner, char closer, const char* start, void* apart = nullptr);
  // Sets the block's field, appends to its list, or stores under the block's key in its map.
  bool put(const Block& block, ParsedValue& value, const char* start);

  // These give `value` what was read, if a value of `field` or of its keys' `type` may be that.
  bool set_string(std::string_view text, const char* start, AnyValue& value);
  bool set_integer(const FieldDescriptor& field, FieldType type, bool negative,
                   std::uint64_t magnitude, const char* start, ParsedValue& value);
  bool set_enum(const EnumDescriptor& type, std::string_view name, const char* start,
                ParsedValue& value);

  // Counts a name that the block's type lacks under ignore_unknown, and otherwise fails.
  bool ignore_field(const Block& block, std::string_view name, const char* start);
  // Fails if another field of the same oneof as the block's has a value.
  bool check_oneof(const Block& block, const char* start);
  bool fail_twice(std::string_view name, const char* start);
  bool fail_range(FieldType type, const char* start);
  bool fail_to_allocate(const char* start);

  Scanner in;
  Arena& arena;
  std::vector<Block> blocks;

 private:
  bool read_root(const MessageDescriptor& type, void* message);
  bool end_value(Block& block);
  bool ignore_enum(const EnumDescriptor& type, const std::string& shown, const char* start,
                   ParsedValue& value);
  ParseResult failure(std::string_view raw, std::string_view text) const;

  const ParseOptions& options_;
  std::size_t max_memory_ = 0;
  std::size_t ignored_ = 0;
};

}  // namespace profwire::detail::textual
