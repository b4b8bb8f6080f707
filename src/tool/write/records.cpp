#include "tool/write/records.hpp"

#include "formats/text/print/json_strings.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/safe_text.hpp"

namespace profwire::tool {
namespace {

// JSON allows DEL and the control characters above ASCII unescaped, but a terminal would obey them.
// safe_text() turns the latter into valid JSON escapes. Its spelling of DEL is not valid JSON, so
// DEL is escaped here first.
std::string json_text(std::string_view text) {
  std::string quoted;
  const auto keep = [&quoted](Bytes piece) {
    for (const std::uint8_t byte : piece) {
      if (byte == 0x7F) {
        quoted += "\\u007f";
      } else {
        quoted += static_cast<char>(byte);
      }
    }
    return true;
  };
  const auto sink = detail::erase_sink(keep);
  detail::textual::PrintBuffer out(sink);
  detail::textual::put_json_string(out, text);
  out.flush();
  return safe_text(quoted);
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string csv_text(std::string_view text) {
  std::string cell = safe_text(text);
  const std::size_t first = cell.find_first_not_of(' ');
  if (first != std::string::npos && cell.find_first_of("=+-@") == first) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string json_shapes(const Shapes& shapes) {
  std::string text = "[";
  for (const Shape* const shape : shapes) {
    text.append(text.size() == 1 ? "" : ", ").append(shape == nullptr ? "null" : "[");
    if (shape == nullptr) continue;
    for (const std::int32_t size : *shape) {
      text.append(text.back() == '[' ? "" : ", ").append(std::to_string(size));
    }
    text += ']';
  }
  return text + ']';
}

// Pre: it is not text.
std::string spell_value(const RecordValue& value, const char* nothing) {
  if (const auto* number = std::get_if<double>(&value)) return exact_number(*number);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* shapes = std::get_if<const Shapes*>(&value)) return json_shapes(**shapes);
  return nothing;
}

std::string json_value(const RecordValue& value) {
  const auto* const text = std::get_if<std::string_view>(&value);
  return text != nullptr ? json_text(*text) : spell_value(value, "null");
}

std::string csv_value(const RecordValue& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return csv_text(*text);
  const std::string cell = spell_value(value, "");
  return std::holds_alternative<const Shapes*>(value) ? csv_text(cell) : cell;
}

std::string csv_values(const Record& record) {
  std::string line;
  for (const KeyValue& entry : record) {
    line += csv_value(entry.value);
    line += &entry == &record.back() ? '\n' : ',';
  }
  return line;
}

// Returns the members of an object, without the braces around them.
std::string json_entries(const Record& record) {
  std::string text;
  for (const KeyValue& entry : record) {
    text.append(&entry == &record.front() ? "\"" : ", \"").append(entry.key).append("\": ");
    text += json_value(entry.value);
  }
  return text;
}

}  // namespace

std::string csv_keys(const Record& record) {
  Record keys;
  for (const KeyValue& entry : record) keys.push_back({{}, std::string_view(entry.key)});
  return csv_values(keys);
}

void write_csv_keys(const Record& record, Output& output) { output.write(csv_keys(record)); }
void write_csv_values(const Record& record, Output& output) { output.write(csv_values(record)); }

std::string JsonWriter::line_break() const {
  return layout_ == JsonLayout::indented ? '\n' + std::string(2 * closers_.size(), ' ') : "";
}

std::string JsonWriter::start_item(std::string_view key) {
  if (closers_.empty()) return {};
  const char* const comma = layout_ == JsonLayout::indented ? "," : ", ";
  const std::string text = (is_first_ ? "" : comma) + line_break();
  is_first_ = false;
  return closers_.back() == '}' ? text + json_text(key) + ": " : text;
}

void JsonWriter::begin(std::string_view key, char opener, char closer) {
  output_.write(start_item(key) + opener);
  closers_ += closer;
  is_first_ = true;
}

void JsonWriter::end() {
  const char closer = closers_.back();
  closers_.pop_back();
  const std::string text = (is_first_ ? "" : line_break()) + closer;
  is_first_ = false;
  output_.write(closers_.empty() ? text + '\n' : text);
}

void JsonWriter::add_entries(const Record& record) {
  for (const KeyValue& entry : record) {
    output_.write(start_item(entry.key) + json_value(entry.value));
  }
}

void JsonWriter::add_record(const Record& record, std::string_view key) {
  output_.write(start_item(key) + '{' + json_entries(record) + '}');
}

void JsonWriter::add_record_with(const Record& record, std::string_view inner_key,
                                 const Record& inner) {
  output_.write(start_item({}) + '{' + json_entries(record) + ", " + json_text(inner_key) + ": {" +
                json_entries(inner) + "}}");
}

}  // namespace profwire::tool
