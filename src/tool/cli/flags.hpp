// The table of flags, which both parsing and --help read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"

namespace profwire::tool {

// A set of commands.
constexpr unsigned command_bit(Command command) { return 1U << static_cast<unsigned>(command); }
inline constexpr unsigned every_command = ~0U;

struct Flag {
  std::string_view name;
  std::string value;  // empty for a switch; choices are written a|b|c
  unsigned commands;
  std::string_view help;
  // False if the value is not one that it takes.
  bool (*apply)(const Flag& flag, std::string_view value, Options& options);
  // What it takes, in words; empty for choices.
  std::string_view expects = {};

  bool is_for(Command command) const { return (commands & command_bit(command)) != 0; }
  bool is_required() const { return name == "--to"; }
};

std::vector<Flag> flag_table();

}  // namespace profwire::tool
