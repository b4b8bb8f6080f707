// A command's exit status, and the errors, warnings and notes that it prints on standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tool/common/safe_text.hpp"
#include "tool/io/host.hpp"

namespace profwire::tool {

enum class ExitStatus : std::uint8_t {
  done = 0,
  failed = 1,  // bad input or I/O
  bad_usage = 2,
  over_threshold = 3,
};

// The advice to give for any output of benchmark_model that has no times for ops.
inline constexpr std::string_view how_to_profile_ops =
    "run benchmark_model with --enable_op_profiling=true (in LiteRT 2, --use_profiler), and give "
    "its console or its --op_profiling_output_file";

// Each call prints one line, such as `profwire: warning: FILE: text`. `file` may be empty. The
// text starts in lower case and has no final full stop; it is made safe for a terminal here.
class Diagnostics {
 public:
  explicit Diagnostics(Host& host) : host_(host) {}

  ExitStatus error(std::string_view file, std::string_view text) {
    print("error", file, text);
    return ExitStatus::failed;
  }
  // For a result that is not all that the user may expect.
  void warning(std::string_view file, std::string_view text) { print("warning", file, text); }
  // For a choice that the tool made.
  void note(std::string_view file, std::string_view text) { print("note", file, text); }

 private:
  void print(std::string_view kind, std::string_view file, std::string_view text) {
    std::string line = "profwire: " + std::string(kind) + ": ";
    if (!file.empty()) line.append(file).append(": ");
    host_.write_error(safe_text(line.append(text)) + '\n');
  }

  Host& host_;
};

}  // namespace profwire::tool
