// One input file after it has been loaded, with the memory that its messages point into.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/known_types.hpp"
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
    const auto is_shown = [](const Logged& one) { return one.is_shown; };
    return std::find_if(logged.begin(), logged.end(), is_shown)->profile;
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

}  // namespace profwire::tool
