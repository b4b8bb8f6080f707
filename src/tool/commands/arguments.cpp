#include "tool/commands/arguments.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include <profwire/version.hpp>

#include "tool/commands/commands.hpp"
#include "tool/commands/flags.hpp"
#include "tool/commands/help.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

std::string in_quotes(std::string_view word) { return std::string("'").append(word).append("'"); }

bool is_help_flag(std::string_view word) { return word == "--help" || word == "-h"; }

InfoText version_text() { return {"profwire " PROFWIRE_VERSION_STRING "\n"}; }

const CommandSpec* find_command(std::string_view name) {
  for (const CommandSpec& command : command_specs()) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

UsageError unknown_command(std::string_view word) {
  std::string cause =
      starts_with(word, "-") ? "a command must come before " : "there is no command ";
  cause += in_quotes(word) + "; the commands are";
  for (const CommandSpec& command : command_specs()) {
    cause.append(&command == command_specs().begin() ? " " : ", ").append(command.name);
  }
  return {cause, "See 'profwire --help'.\n"};
}

// Returns the error for flags that are each valid but do not go together, or an empty string.
std::string_view conflict_in(const Options& options) {
  const InputOptions& input = options.input;
  const ReportOptions& report = options.report;
  if (options.convert.proto_names && options.convert.to != Form::json) {
    return "--proto-names goes only with --to json";
  }
  if (report.depth && report.by != Grouping::scope) return "--depth goes only with --by scope";
  if (input.dump == every_dump && input.purpose != Purpose::report) {
    return "--dump all gives a mean, which only top, diff and export take";
  }
  if (!options.schema.empty() && input.type_name.empty() && report.old_type_name.empty() &&
      report.new_type_name.empty()) {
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

// Reads the words after a command's name.
class CommandParser {
 public:
  CommandParser(const CommandSpec& command, const std::vector<std::string>& words)
      : command_(command), words_(words) {
    options_.command = command.id;
    options_.input.purpose = command.purpose;
  }

  Request parse() {
    const auto end_of_flags = std::find(words_.begin(), words_.end(), "--");
    if (std::any_of(words_.begin(), end_of_flags, is_help_flag)) {
      return InfoText{command_help(command_)};
    }
    if (std::count(words_.begin(), end_of_flags, "--version") != 0) return version_text();

    for (bool takes_flags = true; next_ != words_.size();) {
      const std::string& word = words_[next_++];
      if (!takes_flags || word.size() < 2 || word[0] != '-') {
        options_.files.push_back(word);
      } else if (word == "--") {
        takes_flags = false;
      } else if (std::optional<UsageError> error = read_flag(word)) {
        return *error;
      }
    }
    if (std::optional<UsageError> error = check_whole()) return *error;
    // --delimited applies to the output too, and so is how a user puts a length before a message.
    options_.input.may_lack_its_length = options_.input.delimited &&
                                         command_.id == Command::convert &&
                                         options_.convert.to == Form::binary;
    return options_;
  }

 private:
  UsageError usage_error(const std::string& cause) const {
    return {cause, "See 'profwire " + std::string(command_.name) + " --help'.\n"};
  }

  const Flag* find_flag(std::string_view name) const {
    for (const Flag& flag : flags_) {
      if (flag.name == name && flag.is_for(command_.id)) return &flag;
    }
    return nullptr;
  }

  // Reads a flag in any of the forms --name, --name VALUE, --name=VALUE, -x VALUE and -xVALUE.
  std::optional<UsageError> read_flag(const std::string& word) {
    const bool is_long = word[1] == '-';
    const std::string name = word.substr(0, is_long ? word.find('=') : 2);
    const Flag* const flag = find_flag(name);
    if (flag == nullptr) {
      return usage_error(std::string(command_.name) + " has no option " +
                         in_quotes(is_long ? name : word));
    }
    const std::string takes =
        name + " takes " + (flag->expects.empty() ? flag->value : std::string(flag->expects));
    std::string value;
    if (name.size() != word.size()) {
      if (flag->value.empty()) return usage_error(name + " takes no value");
      value = word.substr(name.size() + (is_long ? 1 : 0));
    } else if (!flag->value.empty()) {
      if (next_ == words_.size()) return usage_error(takes);
      value = words_[next_++];
    }
    if (!given_.insert(flag).second && !flag->may_repeat())
      return usage_error(name + " is given twice");
    if (flag->apply(*flag, value, options_)) return {};
    return usage_error(takes + ", not " + in_quotes(value));
  }

  std::optional<UsageError> check_whole() const {
    const std::string name(command_.name);
    const std::vector<std::string>& files = options_.files;
    if (files.size() < command_.least_files) {
      return usage_error(name + " needs " + std::string(command_.operands) +
                         "; - is standard input");
    }
    if (files.size() > command_.most_files) {
      return usage_error(name + " takes only " + std::string(command_.operands) + ", so " +
                         in_quotes(files[command_.most_files]) + " is one too many");
    }
    if (std::count(files.begin(), files.end(), "-") > 1) {
      return usage_error("standard input can be read only once");
    }
    if (const Flag* const to = find_flag("--to"); to != nullptr && given_.count(to) == 0) {
      return usage_error(name + " needs --to " + to->value);
    }
    const std::string_view conflict = conflict_in(options_);
    if (conflict.empty()) return {};
    return usage_error(std::string(conflict));
  }

  const CommandSpec& command_;
  const std::vector<std::string>& words_;
  std::vector<Flag> flags_ = flag_table();
  std::size_t next_ = 1;
  Options options_;
  std::set<const Flag*> given_;
};

}  // namespace

Request parse_arguments(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return UsageError{"no command was given", '\n' + general_help()};
  const std::string& first = arguments[0];
  if (first == "--version") return version_text();
  if (first == "help" && arguments.size() > 1) {
    const CommandSpec* const command = find_command(arguments[1]);
    if (command == nullptr) return unknown_command(arguments[1]);
    return InfoText{command_help(*command)};
  }
  if (first == "help" || is_help_flag(first)) return InfoText{general_help()};
  const CommandSpec* const command = find_command(first);
  if (command == nullptr) return unknown_command(first);
  return CommandParser(*command, arguments).parse();
}

}  // namespace profwire::tool
