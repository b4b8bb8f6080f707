#include "tool/write/records.hpp"

#include "formats/text/print/print_buffer.hpp"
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
    for (const auto byte : piece)
      quoted += byte == 0x7F ? "\\u007f" : std::string(1, static_cast<char>(byte));
    return true;
  };
  const auto sink = detail::erase_sink(keep);
  detail::textual::PrintBuffer out(sink);
  out.put_json_string(text);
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

std::string spelled(const RecordValue& value, bool is_json) {
  if (const auto* text = std::get_if<std::string_view>(&value))
    return is_json ? json_text(*text) : csv_text(*text);
  if (const auto* json = std::get_if<JsonText>(&value))
    return is_json ? json->text : csv_text(json->text);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  const std::optional<double> number = std::get<0>(value);
  return number ? exact_number(*number) : (is_json ? "null" : "");
}

}  // namespace

std::string csv_keys(const Record& record) {
  std::string line;
  for (const KeyValue& entry : record) line += entry.key + (&entry == &record.back() ? '\n' : ',');
  return line;
}

std::string csv_values(const Record& record) {
  std::string line;
  for (const KeyValue& entry : record) {
    line += spelled(entry.value, false) + (&entry == &record.back() ? '\n' : ',');
  }
  return line;
}

JsonText json_object(const Record& record) {
  std::string text = "{";
  for (const auto& [key, value] : record) {
    text += (text.size() == 1 ? "\"" : ", \"") + key + "\": " + spelled(value, true);
  }
  return {text + '}'};
}

std::string JsonWriter::line_break() const {
  return is_one_line_ ? "" : '\n' + std::string(2 * closers_.size(), ' ');
}

void JsonWriter::add(std::string_view key, const RecordValue& value) {
  if (!closers_.empty()) {
    output_.write((is_first_ ? "" : (is_one_line_ ? ", " : ",")) + line_break());
    if (closers_.back() == '}') output_.write(json_text(key) + ": ");
  }
  output_.write(spelled(value, true));
  is_first_ = false;
}

void JsonWriter::begin(std::string_view key, char opener, char closer) {
  add(key, JsonText{{opener}});
  closers_ += closer;
  is_first_ = true;
}

void JsonWriter::end() {
  const char closer = closers_.back();
  closers_.pop_back();
  output_.write((is_first_ ? "" : line_break()) + closer + (closers_.empty() ? "\n" : ""));
  is_first_ = false;
}

}  // namespace profwire::tool
