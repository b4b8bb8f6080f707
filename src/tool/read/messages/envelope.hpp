// Finds the profiles inside an envelope, which is a message whose type comes from --schema. A
// profile is a message or an Any with the full name of a root type, or a `bytes` value that is a
// dump.
#pragma once

#include <string>
#include <vector>

#include "tool/read/input.hpp"

namespace profwire::tool {

// A profile in an envelope, decoded again as the tool's own type.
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

}  // namespace profwire::tool
