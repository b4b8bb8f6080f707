// The message in text format, which benchmark_model logs in proto mode when it has no file for it.
#pragma once

#include <string_view>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

// Sets log.message_text. False if the text is no console with such a message.
bool read_logged_message(std::string_view text, DumpNumber dump, ConsoleLog& log);
bool read_every_logged_message(std::string_view text, const TakeDump& take);

}  // namespace profwire::tool::logs
