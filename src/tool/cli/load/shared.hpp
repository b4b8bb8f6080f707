// What the readers of the four forms share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnose/wording.hpp"
#include "tool/cli/commands.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

inline constexpr detail::diagnose::OptionNames tool_option_names = {"--max-depth",
                                                                    "--max-memory",
                                                                    "--allow-partial",
                                                                    "--delimited"};

inline constexpr std::string_view no_known_form =
    "this is not a profile in binary, text or JSON, nor a device log";

// A file that is being read.
struct LoadContext {
  const Options& options;
  Input& input;                // has its bytes, and the reader fills the rest
  std::string_view text;       // the bytes in plain UTF-8, as far as they are valid
  std::string encoding_error;  // why they are not valid to their end
};

// The outcome of reading a file in one form. On success the reader has filled the Input.
struct LoadResult {
  std::string error;  // empty on success
  // Whether the content showed itself to be a message in this form, readable or not.
  bool recognised = false;
  // Whether the error has no more to say than no_known_form and where reading stopped.
  bool is_generic_error = false;
  Doubts doubts = {};
  std::vector<std::string> warnings = {};  // of what does not bear on the figures
  std::vector<std::string> notes = {};

  bool ok() const { return error.empty(); }
};

// top, diff and export, which add up a message's figures and do not pass it on.
inline bool is_report(const Options& options) {
  return spec_of(options.command).purpose == Purpose::report;
}

// For all the messages of a file together.
std::size_t memory_budget_of(const InputOptions& options, const Input& input);

// "message 3, " in a stream, where messages count from 1, and otherwise nothing.
std::string message_prefix(bool is_stream, std::size_t index);

// The error for types that fit equally well.
std::string ambiguous_type_error(const std::vector<const KnownType*>& types);

// The error for a stream whose message at `index` is of another type than those before it.
std::string mixed_types_error(std::size_t index, std::string_view its_type,
                              std::string_view earlier_type);

// The error for one file that holds a message of each type.
std::string concatenated_types_error(std::string_view one, std::string_view other);

// What follows an error in a type that the tool chose, and one in a type that another would mend.
std::string read_as_suffix(const KnownType& type);
std::string better_type_suffix(const KnownType& type);

}  // namespace profwire::tool
