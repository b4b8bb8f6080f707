// What differs between systems. posix.cpp and windows.cpp each define all of it. On Windows the
// tool uses UTF-8 and the system UTF-16, and std::filesystem::u8path turns a file's name back.
#pragma once

#include <csignal>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/io/host.hpp"

namespace profwire::tool {

#if defined(_WIN32)
inline constexpr int ending_signals[] = {SIGINT, SIGBREAK};
#else
inline constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
#endif
// The width to assume for a terminal that does not tell its own.
inline constexpr int default_terminal_width = 80;

// Makes the standard streams binary, and a failed write an error in place of a signal.
void prepare_streams();
// Returns the arguments after the program's name, or nullopt if one cannot be converted.
std::optional<std::vector<std::string>> arguments_of(int argc, char** argv);
void end_by_signal(int number);

Display query_display(std::FILE* stream);
// Shows UTF-8 text and removes it, except for what may be an incomplete character at its end.
bool show_on_terminal(std::FILE* stream, std::string& text);

bool is_a_regular_file(std::FILE* file);
// Implements Host::read_as_it_comes, without the buffering of stdio.
Status read_live_stream(const std::string& path, Interrupt interrupt,
                        const std::function<bool(std::string_view)>& take);

// Runs `work` on a new thread and waits for it. Returns false if the thread did not start.
bool run_on_thread(std::function<void()> work, std::size_t stack_size);

}  // namespace profwire::tool
