// Rows for programs to read, as JSON or CSV, with every digit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tool/common/output.hpp"

namespace profwire::tool::report {

// Nothing is null in JSON and an empty cell in CSV. Pre: a number is finite.
using RecordValue = std::variant<std::monostate, bool, double, std::string_view>;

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

// Keeps each record on one line. Inside an array, keys are left out.
class JsonWriter {
 public:
  explicit JsonWriter(Output& output, JsonLayout layout = JsonLayout::indented)
      : output_(output), layout_(layout) {}

  void begin_object(std::string_view key = {}) { begin(key, '{', '}'); }
  void begin_array(std::string_view key) { begin(key, '[', ']'); }
  void end();

  // Into the open object.
  void add_entries(const Record& record);
  // As an object of its own.
  void add_record(const Record& record, std::string_view key = {});
  // The same, with one more record as its last value.
  void add_record_with(const Record& record, std::string_view inner_key, const Record& inner);

 private:
  void begin(std::string_view key, char opener, char closer);
  std::string start_item(std::string_view key);
  std::string line_break() const;

  Output& output_;
  JsonLayout layout_;
  std::string closers_;
  bool is_first_ = true;
};

}  // namespace profwire::tool::report
