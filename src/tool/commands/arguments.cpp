#include "tool/commands/arguments.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <profwire/version.hpp>

#include "tool/commands/commands.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

using Words = std::vector<std::string>;

constexpr const char* version_text = "profwire " PROFWIRE_VERSION_STRING "\n";

constexpr const char* closing_help =
    "\n"
    "A FILE of - is standard input. The form of a file (binary, text, JSON or a\n"
    "console log) and its message type are worked out from its content.\n"
    "Exit status: 0 done, 1 bad input or I/O, 2 bad usage, 3 a gate failed.\n";

// The pages of --help fit in 80 columns.
std::string help_row(std::string_view name, std::string_view operand, std::string_view meaning) {
  constexpr std::size_t column = 24;
  std::string row = "  " + std::string(name) + (operand.empty() ? "" : " ") + std::string(operand);
  row += row.size() + 2 <= column ? std::string(column - row.size(), ' ')
                                  : '\n' + std::string(column, ' ');
  return row.append(meaning) + '\n';
}

std::string general_help() {
  std::string help =
      "Read, compare and convert the profiles of TFLite, TensorFlow, Caffe2 and\n"
      "microcontrollers.\n\n"
      "Usage: profwire COMMAND FILE... [OPTIONS]\n\n"
      "Commands:\n";
  for (const auto& one : command_specs()) help += help_row(one.name, one.operands, one.summary);
  help += "\nOptions:\n";
  help += help_row("-h, --help", "", "this page; after a command, that command's options");
  help += help_row("--version", "", "the version");
  return help + "\nExample:\n  profwire top profile.pb\n" + closing_help;
}

// A command that has --to requires it, and lists it first.
bool requires_to(const std::vector<Flag>& flags) {
  return !flags.empty() && flags[0].name == "--to";
}

std::string command_help(const CommandSpec& command, Options& options) {
  const std::vector<Flag> own = command_flags(options);
  std::string help = std::string(command.summary).append(".\n").append(command.details);
  help.append("\nUsage: profwire ").append(command.name).append(" ").append(command.operands);
  help += requires_to(own) ? " --to FORMAT [OPTIONS]\n" : " [OPTIONS]\n";
  if (!own.empty()) help += "\nOptions:\n";
  for (const Flag& flag : own) help += help_row(flag.name, flag.value.shown, flag.help);
  help += "\nInput options:\n";
  for (const Flag& flag : input_flags(options))
    help += help_row(flag.name, flag.value.shown, flag.help);
  return help.append("\nExamples:\n").append(command.examples) + closing_help;
}

bool is_help_flag(std::string_view word) { return word == "--help" || word == "-h"; }

// This and the next two return an error, or an empty string.
std::string check_files(const CommandSpec& command, const Options& options) {
  const Words& files = options.files;
  const std::string name(command.name);
  const std::string operands(command.operands);
  const std::size_t needed = contains(operands, " ") ? 2 : 1;
  if (files.size() < needed) return name + " needs " + operands + "; - is standard input";
  if (files.size() > needed && !ends_with(operands, "...")) {
    return name + " takes only " + operands + ", so '" + files[needed] + "' is one too many";
  }
  if (options.schema == "-") return "--schema takes a file, and not standard input";
  return std::count(files.begin(), files.end(), "-") > 1 ? "standard input can be read only once"
                                                         : "";
}

// Reads the words after a command's name. A flag has any of the forms --name, --name VALUE,
// --name=VALUE, -x VALUE and -xVALUE.
std::string read_words(const Words& words, const CommandSpec& command, Options& options) {
  std::vector<Flag> flags = command_flags(options);
  for (Flag& flag : input_flags(options)) flags.push_back(std::move(flag));
  std::set<std::string> given;
  bool takes_flags = true;
  for (std::size_t i = 1; i != words.size(); ++i) {
    const std::string& word = words[i];
    if (takes_flags && word == "--") {
      takes_flags = false;
      continue;
    }
    if (!takes_flags || word.size() < 2 || word[0] != '-') {
      options.files.push_back(word);
      continue;
    }
    const bool is_long = word[1] == '-';
    std::string name = word.substr(0, is_long ? word.find('=') : 2);
    const auto flag = find_where(flags, [&](const Flag& one) { return one.name == name; });
    if (flag == flags.end()) return words[0] + " has no option '" + (is_long ? name : word) + "'";
    const FlagValue& value = flag->value;
    std::string text;
    if (name.size() != word.size()) {
      if (value.shown.empty()) return name + " takes no value";
      text = word.substr(name.size() + (is_long ? 1 : 0));
    } else if (!value.shown.empty()) {
      if (++i == words.size()) return name + " takes " + value.expects;
      text = words[i];
    }
    if (!given.insert(name).second && !value.may_repeat) return name + " is given twice";
    if (!value.store(text))
      return name.append(" takes " + value.expects).append(", not '" + text + "'");
  }
  std::string error = check_files(command, options);
  if (!error.empty() || !requires_to(flags) || given.count("--to") != 0) return error;
  return words[0] + " needs --to " + flags[0].value.shown;
}

// For flags that are each valid but do not go together.
std::string check_together(const Options& options) {
  const InputOptions& input = options.input;
  const ReportOptions& report = options.report;
  if (options.convert.proto_names && options.convert.to != Form::json) {
    return "--proto-names goes only with --to json";
  }
  if (report.depth && report.by != Grouping::scope) return "--depth goes only with --by scope";
  if (input.dump == every_dump && input.purpose != Purpose::report) {
    return "--dump all gives a mean, which only top, diff and export take";
  }
  if (!options.schema.empty() && input.type_name.empty() && options.old_side.type_name.empty() &&
      options.new_side.type_name.empty()) {
    return "--schema needs --type NAME, since a file does not say which message it holds";
  }
  if (!report.follow) return {};
  if (options.files.size() > 1) return "--follow takes one FILE";
  if (input.dump) return "--follow reports every dump, so leave out --dump";
  if (!input.type_name.empty() || input.delimited || input.from.value_or(Form::log) != Form::log) {
    return "--follow reads a console, so leave out --type, --from and --delimited";
  }
  return {};
}

Request parse_command(const CommandSpec& command, const Words& words) {
  Options options;
  options.command = command.id;
  options.input.purpose = command.purpose;
  const auto end_of_flags = std::find(words.begin(), words.end(), "--");
  if (words[0] == "help" || std::any_of(words.begin(), end_of_flags, is_help_flag)) {
    return {"", command_help(command, options)};
  }
  if (std::count(words.begin(), end_of_flags, "--version") != 0) return {"", version_text};

  std::string error = read_words(words, command, options);
  if (error.empty()) error = check_together(options);
  if (!error.empty()) return {error, "See 'profwire " + words[0] + " --help'.\n"};
  // --delimited applies to the output too, and so is how a user puts a length before a message.
  options.input.may_lack_its_length = options.input.delimited && command.id == Command::convert &&
                                      options.convert.to == Form::binary;
  return {"", "", std::move(options)};
}

}  // namespace

Request parse_arguments(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return {"no command was given", '\n' + general_help()};
  const std::string& name = arguments[arguments[0] == "help" && arguments.size() > 1 ? 1 : 0];
  if (name == "--version") return {"", version_text};
  if (name == "help" || is_help_flag(name)) return {"", general_help()};
  std::string names;
  for (const CommandSpec& command : command_specs()) {
    if (command.name == name) return parse_command(command, arguments);
    names.append(names.empty() ? "" : ", ").append(command.name);
  }
  const char* const cause =
      starts_with(name, "-") ? "a command must come before '" : "there is no command '";
  return {cause + name + "'; the commands are " + names, "See 'profwire --help'.\n"};
}

}  // namespace profwire::tool
