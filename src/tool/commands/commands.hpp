// The table of commands, which parsing, --help and running all read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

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

struct CommandSpec {
  Command id;
  std::string_view name;
  std::string_view operands;
  std::size_t least_files;
  std::size_t most_files;
  std::string_view summary;
  std::string_view details;
  std::string_view examples;
  Purpose purpose;
  // These are references and not pointers, so that a row that leaves one out does not compile.
  bool (&writes_binary)(const Options& options);
  ExitStatus (&run)(const CommandContext& context);
};

detail::Span<CommandSpec> command_specs();
const CommandSpec& spec_of(Command command);

}  // namespace profwire::tool
