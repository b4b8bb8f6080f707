#include "tool/commands/help.hpp"

#include "tool/commands/flags.hpp"

namespace profwire::tool {
namespace {

constexpr const char* closing_help =
    "\n"
    "A FILE of - is standard input. The form of a file (binary, text, JSON or a\n"
    "console log) and its message type are worked out from its content.\n"
    "Exit status: 0 done, 1 bad input or I/O, 2 bad usage, 3 a gate failed.\n";

std::string help_row(const std::string& term, std::string_view meaning) {
  constexpr std::size_t column = 24;
  std::string row = "  " + term;
  row += row.size() + 2 <= column ? std::string(column - row.size(), ' ')
                                  : '\n' + std::string(column, ' ');
  return row.append(meaning) + '\n';
}

std::string spelling_of(const Flag& flag) {
  return std::string(flag.name).append(flag.value.empty() ? "" : " ").append(flag.value);
}

}  // namespace

std::string general_help() {
  std::string help =
      "Read, compare and convert the profiles of TFLite, TensorFlow, Caffe2 and\n"
      "microcontrollers.\n\n"
      "Usage: profwire COMMAND FILE... [OPTIONS]\n\n"
      "Commands:\n";
  for (const CommandSpec& command : command_specs()) {
    help +=
        help_row(std::string(command.name).append(" ").append(command.operands), command.summary);
  }
  return help + "\nOptions:\n" +
         help_row("-h, --help", "this page; after a command, that command's options") +
         help_row("--version", "the version") + "\nExample:\n  profwire top profile.pb\n" +
         closing_help;
}

std::string command_help(const CommandSpec& command) {
  std::string usage = std::string(command.name).append(" ").append(command.operands);
  std::string own_flags;
  std::string input_flags;
  for (const Flag& flag : flag_table()) {
    if (!flag.is_for(command.id)) continue;
    // The only required flag is --to. Its choices would make the line too long, and follow below.
    if (flag.is_required()) usage.append(" ").append(flag.name).append(" FORMAT");
    (flag.commands == every_command ? input_flags : own_flags) +=
        help_row(spelling_of(flag), flag.help);
  }
  std::string help(command.summary);
  help.append(".\n").append(command.details);
  help += "\nUsage: profwire " + usage + " [OPTIONS]\n";
  if (!own_flags.empty()) help += "\nOptions:\n" + own_flags;
  help += "\nInput options:\n" + input_flags + "\nExamples:\n";
  return help.append(command.examples) + closing_help;
}

}  // namespace profwire::tool
