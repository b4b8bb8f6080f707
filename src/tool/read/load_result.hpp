// What the loaders of binary, text, JSON and logs share: their argument, their result, and the
// wording of common errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnose/wording.hpp"
#include "tool/common/options.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

inline constexpr detail::diagnose::OptionNames tool_option_names = {"--max-depth",
                                                                    "--max-memory",
                                                                    "--allow-partial",
                                                                    "--delimited"};

inline constexpr std::string_view no_known_form =
    "this is not a profile in binary, text or JSON, nor a device log";

inline constexpr std::string_view own_type_advice =
    "; for a message of your own, give --schema FILE and --type NAME";

// The file that is being loaded.
struct LoadContext {
  const InputOptions& options;
  Input& input;                // the loader reads `bytes`, and fills in the rest
  std::string_view text;       // the bytes in plain UTF-8, as far as they are valid
  std::string encoding_error;  // why `text` stops early; empty if it does not
  std::size_t first_line = 1;  // where `text` starts in the file
};

// The outcome of loading a file in one form. On success the loader has filled the Input.
struct LoadResult {
  std::string error;  // empty on success
  // Whether the file is evidently in this form, even if it has an error. If so, no other form need
  // be tried.
  bool recognised = false;
  // Whether the error says only that no type fits and where reading stopped, so that a better one
  // may replace it.
  bool is_generic_error = false;
  Doubts doubts = {};
  std::vector<std::string> warnings = {};  // unlike doubts, these do not concern the figures
  std::vector<std::string> notes = {};

  bool ok() const { return error.empty(); }
};

// Returns the limit on memory for all the messages of a file together.
std::size_t memory_budget_of(const InputOptions& options, const Input& input);

// Returns the limits of the flags, with that budget as the one on memory.
DecodeOptions decode_options_of(const InputOptions& options, const Input& input);

std::string cause_of_failed_read(Status status);

// Returns the start of an error in a stream, "message 3, " for index 2. Outside a stream it is
// empty.
std::string message_prefix(bool is_stream, std::size_t index);

// The error for types that fit equally well.
std::string ambiguous_type_error(const std::vector<const KnownType*>& types);

// The error for a stream whose message at `index` is of another type than those before it.
std::string mixed_types_error(std::size_t index, std::string_view its_type,
                              std::string_view earlier_type);

// The error for one file that holds a message of each type.
std::string concatenated_types_error(std::string_view one, std::string_view other);

// Returns " (read as T)", which follows an error in a type that the tool chose.
std::string read_as_suffix(const KnownType& type);
// Returns the advice that follows an error in the type of --type, when `type` reads the file.
std::string better_type_suffix(const KnownType& type, const InputOptions& options);
// Returns "leave out --type", with more advice for a type of --schema.
std::string leave_out_type(const InputOptions& options);

}  // namespace profwire::tool
