#include "tool/io/system_text.hpp"

#if defined(_WIN32)
#include <utility>

#include "formats/common/text_encoding.hpp"
#include "tool/io/windows_api.hpp"
#endif

namespace profwire::tool {

#if defined(_WIN32)
// argv has lost any character that the ANSI code page lacks, so this reads the wide command line.
std::optional<std::vector<std::string>> arguments_of(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  if (words == nullptr) return std::nullopt;
  std::optional<std::vector<std::string>> arguments(std::in_place);
  for (int i = 1; i < count && arguments; ++i) {
    if (std::optional<std::string> word = detail::wide_to_utf8(words[i])) {
      arguments->push_back(std::move(*word));
    } else {
      arguments.reset();
    }
  }
  LocalFree(words);
  return arguments;
}
#else
std::optional<std::vector<std::string>> arguments_of(int argc, char** argv) {
  return std::vector<std::string>(argv + (argc != 0 ? 1 : 0), argv + argc);
}
#endif

}  // namespace profwire::tool
