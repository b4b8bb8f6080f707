// What the readers of the four forms share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnose/wording.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

inline constexpr detail::diagnose::Vocabulary tool_words = {"--max-depth",
                                                            "--max-memory",
                                                            "--allow-partial",
                                                            "--delimited"};

inline constexpr std::string_view no_known_form =
    "this is not a profile in binary, text or JSON, nor a device log";

// The outcome of reading a file in one form. On success the reader has filled the Input.
struct Attempt {
  std::string error;  // empty on success
  // Whether the content showed itself to be a message in this form, readable or not.
  bool recognised = false;
  std::vector<std::string> warnings = {};

  bool ok() const { return error.empty(); }
};

// top, diff and export, which look at a message and do not pass it on.
inline bool is_report(Command command) {
  return command != Command::convert && command != Command::check;
}

// For all the messages of a file together.
std::size_t memory_budget_of(const InputOptions& options, const Input& input);

// "message 3, " in a stream, where messages count from 1, and otherwise nothing.
std::string which_message(bool is_stream, std::size_t index);

// The error for types that fit equally well.
std::string tie_between(const std::vector<const KnownType*>& types);

// What follows an error in a type that the tool chose, and one in a type that another would mend.
std::string read_as(const KnownType& type);
std::string but_it_reads_as(const KnownType& type);

}  // namespace profwire::tool
