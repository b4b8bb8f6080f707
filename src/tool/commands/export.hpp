// `profwire export`, which writes a profile for another viewer.
#pragma once

#include <string_view>

#include "tool/commands/commands.hpp"

namespace profwire::tool {

// Returns the format's name as --to spells it.
std::string_view export_format_name(ExportFormat format);
bool is_binary(ExportFormat format);

ExitStatus run_export(const CommandContext& context);

}  // namespace profwire::tool
