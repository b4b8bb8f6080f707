// Writes records, which are lists of keys and values, as JSON or CSV. Numbers keep every digit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tool/io/output.hpp"
#include "tool/profile/layer.hpp"

namespace profwire::tool {

// std::monostate is written as null in JSON and as an empty cell in CSV. A number must be finite.
// Shapes are lists of lists in both.
using RecordValue = std::variant<std::monostate, bool, double, std::string_view, const Shapes*>;

inline RecordValue value_or_null(std::optional<double> number) {
  return number ? RecordValue(*number) : RecordValue();
}
inline RecordValue count_or_null(std::uint64_t count) {
  return count != 0 ? RecordValue(static_cast<double>(count)) : RecordValue();
}
inline RecordValue text_or_null(std::string_view text) {
  return text.empty() ? RecordValue() : RecordValue(text);
}

struct KeyValue {
  std::string key;
  RecordValue value;
};
using Record = std::vector<KeyValue>;

std::string csv_keys(const Record& record);
void write_csv_keys(const Record& record, Output& output);
void write_csv_values(const Record& record, Output& output);

enum class JsonLayout : std::uint8_t { indented, one_line };

// Writes JSON as it goes, with each record on one line. A `key` is ignored inside an array and at
// the top level.
class JsonWriter {
 public:
  explicit JsonWriter(Output& output, JsonLayout layout = JsonLayout::indented)
      : output_(output), layout_(layout) {}

  void begin_object(std::string_view key = {}) { begin(key, '{', '}'); }
  void begin_array(std::string_view key) { begin(key, '[', ']'); }
  void end();

  // Adds the record's keys and values to the object that is open.
  void add_entries(const Record& record);
  // Adds the record as an object of its own.
  void add_record(const Record& record, std::string_view key = {});
  // Adds the record to the open array, with `inner` as a nested object after its other values.
  void add_record_with(const Record& record, std::string_view inner_key, const Record& inner);

 private:
  void begin(std::string_view key, char opener, char closer);
  std::string start_item(std::string_view key);
  std::string line_break() const;

  Output& output_;
  JsonLayout layout_;
  std::string closers_;   // the closing bracket of each open object or array
  bool is_first_ = true;  // whether the innermost of those is still empty
};

}  // namespace profwire::tool
