// One input file with the memory that its messages point into, and what the loaders of binary,
// text, JSON and logs are given and return as they fill it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "formats/diagnose/wording.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/options.hpp"
#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

struct Input {
  // The profile of one of a log's dumps or reports.
  struct Logged {
    std::string name;  // the input's, followed by the dump's number if there are several
    Profile profile;
    bool is_shown = true;       // if not, only top's gates look at it
    std::string message_bytes;  // as in a Reading
  };

  std::string name;  // for messages: safe for a terminal, and "standard input" for "-"
  Form form = Form::binary;
  std::size_t size = 0;  // of the file, in bytes
  Doubts doubts;         // loading has already printed these
  Doubts losses;         // of a log's dumps; `doubts` has only those that concern what is shown
  // Files with the same --model share them, so that their rows have the same layers.
  std::shared_ptr<Models> models = std::make_shared<Models>();

  // A file of messages has at least one, and exactly one without --delimited.
  const KnownType* type = nullptr;
  std::vector<const void*> messages;
  std::uint32_t depth_bound = 0;  // no message is deeper
  // The dumps of a log, or of a binary unless it is to be converted. At least one is shown.
  std::vector<Logged> logged;
  // For a type of --schema: what the file holds, since `type` and `messages` may be those of the
  // profiles that were found in it. Each of them then has its dump_name() in `places`.
  struct Envelope {
    const KnownType* type = nullptr;
    std::vector<const void*> messages;
    std::size_t profile_count = 0;
  } envelope;
  std::vector<std::string> places;

  // What the messages point into.
  detail::HeapBuffer bytes;
  GrowingArena arena;

  // Returns "dump 2", or in an envelope "dump 2 (reports[1].profile)".
  std::string dump_name(std::size_t number) const {
    return places.empty() ? "dump " + std::to_string(number) : places[number - 1];
  }

  // Pre: `logged` is not empty.
  const Profile& first_shown() const {
    return find_where(logged, [](const Logged& one) { return one.is_shown; })->profile;
  }

  template <class Message>
  bool is() const {
    return type->tag == &type_tag<Message>;
  }

  // Pre: is<Message>() and index < messages.size().
  template <class Message>
  const Message& message(std::size_t index = 0) const {
    return *static_cast<const Message*>(messages[index]);
  }
};

inline constexpr detail::diagnose::OptionNames tool_option_names = {"--max-depth",
                                                                    "--max-memory",
                                                                    "--allow-partial",
                                                                    "--delimited"};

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

}  // namespace profwire::tool
