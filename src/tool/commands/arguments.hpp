// Parses the command line into options, a text to print, or a usage error.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"

namespace profwire::tool {

// What a flag takes, and where it goes.
struct FlagValue {
  std::string shown;    // in --help, such as N or a|b|c; empty for a switch
  std::string expects;  // the valid values, for an error
  std::function<bool(std::string_view text)> store;  // returns false if the text is invalid
  bool may_repeat = false;
};

struct Flag {
  std::string name;
  FlagValue value;
  std::string_view help;
};

// Parsing and --help both read these: the flags of options.command, and those of every command.
// The flags store their values in `options`.
std::vector<Flag> command_flags(Options& options);
std::vector<Flag> input_flags(Options& options);

struct Request {
  std::string error;      // what is wrong with the usage, if anything
  std::string text = {};  // the advice that follows an error, or the answer to --help or --version
  Options options = {};   // what to run if both are empty
};

Request parse_arguments(const std::vector<std::string>& arguments);

}  // namespace profwire::tool
