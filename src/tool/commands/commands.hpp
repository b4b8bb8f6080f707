// The commands, and their table, which parsing, --help and running all read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/io/output.hpp"
#include "tool/profile/gates.hpp"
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

// The rest is the step that top, diff and export share: from files to a profile for each model.

// Returns a profile for each model in the inputs from `first` up to `end`: the one that they hold,
// or the mean of several. The model that came last is the last. The profiles point into the inputs.
// If there is none, an error has been printed. `gates`, unless it is null, judges every file, dump
// and message by itself.
std::vector<Profile> profiles_of(Input* first, Input* end, const CommandContext& context,
                                 TopGates* gates = nullptr);

// For a format that holds one model. Warns of the other one, and notes it in the shown profile.
void leave_out_model(const Profile& other, Profile& shown, Diagnostics& diagnostics);

// Gives the profile the unit that was asked for. Returns why it cannot be shown with these options,
// or an empty string.
std::string prepare_for_report(const Options& options, Profile& profile);

// Returns the error for a benchmark of a whole model where `wanted_for` needs ops.
std::string lacks_ops_text(const Profile& profile, std::string_view wanted_for);

}  // namespace profwire::tool
