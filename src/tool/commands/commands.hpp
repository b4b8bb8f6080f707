// The commands, and their table, which parsing, --help and running all read.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/io/output.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

struct CommandContext {
  const Options& options;
  std::vector<Input>& inputs;  // empty for Purpose::inspect and for --follow
  Host& host;
  Output& output;
  Diagnostics& diagnostics;
};

// A gate that fails does not keep top or diff from writing its report.
ExitStatus run_top(const CommandContext& context);
ExitStatus run_diff(const CommandContext& context);
ExitStatus run_convert(const CommandContext& context);
ExitStatus run_export(const CommandContext& context);
ExitStatus run_check(const CommandContext& context);

struct CommandSpec {
  Command id;
  std::string_view name;
  std::string_view operands;  // one word for each file, or FILE... for any number from 1
  Purpose purpose;
  ExitStatus (&run)(const CommandContext& context);  // a row that lacks it does not compile
  std::string_view summary;
  std::string_view details;
  std::string_view examples;
};

detail::Span<CommandSpec> command_specs();
const CommandSpec& spec_of(Command command);

// Returns the format's name as --to spells it.
std::string_view export_format_name(ExportFormat format);
bool is_binary(ExportFormat format);

}  // namespace profwire::tool
