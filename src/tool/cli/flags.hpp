// The commands and their flags, as tables that both parsing and --help read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

#include "tool/common/options.hpp"

namespace profwire::tool {

struct CommandSpec {
  Command command;
  std::string_view name;
  std::string_view operands;
  std::size_t least_files;
  std::size_t most_files;
  std::string_view summary;
  std::string_view details;
  std::string_view examples;
};

// A set of commands.
constexpr unsigned only(Command command) { return 1U << static_cast<unsigned>(command); }
inline constexpr unsigned every_command = ~0U;

struct Flag {
  std::string_view name;
  // Empty for a switch. Choices are written a|b|c, in the order of their enum.
  std::string_view value;
  unsigned commands;
  std::string_view help;
  // False if the value is not one that it takes.
  bool (*apply)(const Flag& flag, std::string_view value, Options& options);
  // What it takes, in words; empty for choices.
  std::string_view expects = {};

  bool is_for(Command command) const { return (commands & only(command)) != 0; }
  bool is_required() const { return name == "--to"; }
};

detail::Span<CommandSpec> command_specs();
detail::Span<Flag> flag_table();

}  // namespace profwire::tool
