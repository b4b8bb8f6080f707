#include "tool/io/diagnostics.hpp"

#include <string>

#include "tool/common/safe_text.hpp"

namespace profwire::tool {

ExitStatus Diagnostics::error(std::string_view file, std::string_view text) {
  print("error", file, text);
  return ExitStatus::failed;
}

void Diagnostics::warning(std::string_view file, std::string_view text) {
  print("warning", file, text);
}

void Diagnostics::note(std::string_view file, std::string_view text) { print("note", file, text); }

void Diagnostics::print(std::string_view kind, std::string_view file, std::string_view text) {
  std::string line = "profwire: ";
  line.append(kind).append(": ");
  if (!file.empty()) line.append(file).append(": ");
  host_.write_error(safe_text(line.append(text)) + '\n');
}

}  // namespace profwire::tool
