// The table of flags, which both parsing and --help read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {

// A set of commands is a mask with one bit for each.
constexpr unsigned command_bit(Command command) { return 1U << static_cast<unsigned>(command); }
inline constexpr unsigned every_command = ~0U;

struct Flag {
  std::string_view name;
  std::string value;  // as --help shows it, such as N or a|b|c; empty for a switch
  unsigned commands;
  std::string_view help;
  // Stores the value in `options`. Returns false if the value is invalid.
  bool (*apply)(const Flag& flag, std::string_view value, Options& options);
  // The valid values in words, for an error message. It is empty if `value` lists the choices.
  std::string_view expects = {};

  bool is_for(Command command) const { return (commands & command_bit(command)) != 0; }
  bool is_required() const { return name == "--to"; }
  bool may_repeat() const { return is_one_of(name, "--model --old-model --new-model --around"); }
};

std::vector<Flag> flag_table();

}  // namespace profwire::tool
