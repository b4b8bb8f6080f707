// Loads a file of messages in binary, text or JSON, and chooses their type unless --type gives it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnose/wire_stats.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

// The type of --type is used even if it fits badly. The result is then ok(), but not `recognised`.
LoadResult load_binary(LoadContext& context);
LoadResult load_textual(LoadContext& context, Form form);  // as Form::text or Form::json

// For a file that people mistake for a profile, such as a Chrome trace or a printed report: returns
// what it is and how to get a profile instead. For any other it returns an empty string.
std::string identify_other_output(std::string_view text);

// The descriptors of root_types().
detail::diagnose::Candidates root_descriptors();

// Binary messages that were joined parse as one, with their lists joined. What gives them away is a
// singular field that comes twice. Returns an error, or an empty string.
std::string detect_joined_messages(Bytes message, const detail::MessageDescriptor& type);

// A profile in an envelope, which is a message whose type comes from --schema. It is a message or
// an Any with the full name of a root type, or a `bytes` value that is a dump, and is decoded again
// as the tool's own type.
struct EnclosedProfile {
  std::string place;  // such as reports[2].profile; empty if it is the envelope itself
  const KnownType* type = nullptr;
  const void* message = nullptr;  // in the input's arena; not to be read if there is an error
  std::string error = {};
  bool has_unknown_facts = false;  // a dump's facts are among the envelope's unknown fields

  std::string located_error() const { return place.empty() ? error : "in " + place + ": " + error; }
};

struct EnvelopeContents {
  std::vector<EnclosedProfile> profiles;
  std::string unread;   // names the first value that may hide a profile; no gate passes over it
  std::string cut_off;  // names a `bytes` value that looks like the start of a profile
  std::string memory_error;  // if there is one, the search stopped there
};

// Pre: the input's type is one of options.schema.
EnvelopeContents find_profiles(const InputOptions& options, Input& input);

// Replaces the input's messages with the profiles in them, or with the one of options.dump, which
// it then resets. Of profiles of several types, `check` keeps those that may be dumps.
// `result` is that of loading the envelope.
void open_envelope(InputOptions& options, Input& input, LoadResult& result);

// The functions of outline.cpp scan text or JSON with no schema. They take UTF-8 with no BOM.

// libprotobuf 30 and later start a DebugString() with a link such as goo.gle/debugonly, to keep
// programs from parsing it. The rest is text format.
std::string_view without_debug_marker(std::string_view text);

// Returns Form::text or Form::json by the first tokens, or nullopt if they fit neither.
std::optional<Form> form_by_first_tokens(std::string_view text);

// Whether there is nothing but white space and comments.
bool is_blank(std::string_view text);

// Returns the greatest number of brackets that are open at once.
std::size_t bracket_depth(std::string_view text, Form form);

// Splits a stream into its messages: JSON objects one after another, or text under headings. The
// pieces cover all of `text`.
std::vector<std::string_view> split_messages(std::string_view text, Form form);

inline constexpr std::string_view own_type_advice =
    "; for a message of your own, give --schema FILE and --type NAME";

// The error for types that fit equally well.
inline std::string ambiguous_type_error(const std::vector<const KnownType*>& types) {
  std::string text = "it could be ";
  for (const KnownType* const type : types) {
    if (type != types.front()) text += type == types.back() ? " or " : ", ";
    text += type->name();
  }
  return text + "; choose one with --type";
}

// The error for a file that holds a message of each type, joined or in a stream.
inline std::string mixed_types_error(std::string_view one, std::string_view other) {
  return "the input holds a " + std::string(one) + " and a " + std::string(other) +
         "; give each type a file of its own";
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
