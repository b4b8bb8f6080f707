// Writes records, which are lists of keys and values, as JSON or CSV. Numbers keep every digit.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tool/io/output.hpp"

namespace profwire::tool {

// A list or an object, spelled as JSON. CSV has it as text.
struct JsonText {
  std::string text;
};

// An empty number is null in JSON, and an empty cell in CSV. A number must be finite.
using RecordValue = std::variant<std::optional<double>, bool, std::string_view, JsonText>;

inline RecordValue text_or_null(std::string_view text) {
  return text.empty() ? RecordValue() : RecordValue(text);
}

struct KeyValue {
  std::string key;
  RecordValue value;
};
using Record = std::vector<KeyValue>;

// Each of these two returns a line.
std::string csv_keys(const Record& record);
std::string csv_values(const Record& record);

JsonText json_object(const Record& record);

// Writes JSON as it goes, with each value on one line. A `key` is ignored inside an array and at
// the top level.
class JsonWriter {
 public:
  explicit JsonWriter(Output& output, bool is_one_line = false)
      : output_(output), is_one_line_(is_one_line) {}

  void begin_object(std::string_view key = {}) { begin(key, '{', '}'); }
  void begin_array(std::string_view key) { begin(key, '[', ']'); }
  void end();

  void add(std::string_view key, const RecordValue& value);
  // Adds the record's keys and values to the object that is open.
  void add_entries(const Record& record) {
    for (const KeyValue& entry : record) add(entry.key, entry.value);
  }
  // Adds the record as an object of its own.
  void add_record(const Record& record, std::string_view key = {}) {
    add(key, json_object(record));
  }

 private:
  void begin(std::string_view key, char opener, char closer);
  std::string line_break() const;

  Output& output_;
  bool is_one_line_;
  std::string closers_;   // the closing bracket of each open object or array
  bool is_first_ = true;  // whether the innermost of those is still empty
};

}  // namespace profwire::tool
