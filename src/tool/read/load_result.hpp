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
inline std::size_t memory_budget_of(const InputOptions& options, const Input& input) {
  return options.max_memory.value_or(detail::memory_budget({}, input.size));
}

// Returns the limits of the flags, with that budget as the one on memory.
inline DecodeOptions decode_options_of(const InputOptions& options, const Input& input) {
  DecodeOptions limits;
  limits.max_depth = options.max_depth;
  limits.max_memory = memory_budget_of(options, input);
  limits.allow_partial = options.allow_partial;
  return limits;
}

inline std::string cause_of_failed_read(Status status) {
  if (status.code() == StatusCode::too_large) return "the input is larger than 2 GiB - 1";
  return detail::diagnose::cause_of_status(status);
}

// Returns the start of an error in a stream, "message 3, " for index 2. Outside a stream it is
// empty.
inline std::string message_prefix(bool is_stream, std::size_t index) {
  return is_stream ? "message " + std::to_string(index + 1) + ", " : "";
}

// The error for types that fit equally well.
inline std::string ambiguous_type_error(const std::vector<const KnownType*>& types) {
  std::string text = "it could be ";
  for (const KnownType* const type : types) {
    if (type != types.front()) text += type == types.back() ? " or " : ", ";
    text += type->name();
  }
  return text + "; choose one with --type";
}

// The error for a stream whose message at `index` is of another type than those before it.
inline std::string mixed_types_error(std::size_t index, std::string_view its_type,
                                     std::string_view earlier_type) {
  return "message " + std::to_string(index + 1) + " is a " + std::string(its_type) +
         ", and follows a " + std::string(earlier_type) +
         "; a stream holds messages of one type, so give each type a file of its own";
}

// The error for one file that holds a message of each type.
inline std::string concatenated_types_error(std::string_view one, std::string_view other) {
  return "the input holds a " + std::string(one) + " and a " + std::string(other) +
         ", as if several messages were joined; give each a file of its own";
}

// Returns " (read as T)", which follows an error in a type that the tool chose.
inline std::string read_as_suffix(const KnownType& type) {
  return " (read as " + std::string(type.name()) + ')';
}

// Returns "leave out --type", with more advice for a type of --schema.
inline std::string leave_out_type(const InputOptions& options) {
  if (options.schema == nullptr) return "leave out --type";
  return "leave out --schema and --type, or in diff give the envelope alone its type, with "
         "--old-type or --new-type";
}

// Returns the advice that follows an error in the type of --type, when `type` reads the file.
inline std::string better_type_suffix(const KnownType& type, const InputOptions& options) {
  return "; it reads as " + std::string(type.name()) + ", so " + leave_out_type(options);
}

}  // namespace profwire::tool
