// One file, read and decoded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/known_types.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

// What a device's log tells that a BenchmarkProfilingData has no field for.
struct LogFacts {
  std::uint64_t run_count = 0;
  std::uint64_t dropped_events = 0;
  // 0 when the rate is not known: the message's "microseconds" are then ticks.
  std::uint64_t tick_hz = 0;
  bool lost_later_dump = false;
};

struct Input {
  std::string name;  // for messages: safe for a terminal, and "standard input" for "-"
  const KnownType* type = nullptr;
  Form form = Form::binary;
  std::size_t size = 0;  // of the file, in bytes
  // At least one, and exactly one without --delimited.
  std::vector<const void*> messages;
  std::uint32_t depth_bound = 0;  // no message is deeper
  std::optional<LogFacts> log;

  // What the messages point into.
  detail::HeapBuffer bytes;
  GrowingArena arena;

  template <class Message>
  bool is() const {
    return type->tag == &type_tag<Message>;
  }

  // Pre: is<Message>() and index < messages.size().
  template <class Message>
  const Message& message(std::size_t index = 0) const {
    return *static_cast<const Message*>(messages[index]);
  }

  bool values_are_ticks() const { return log && log->tick_hz == 0; }
};

}  // namespace profwire::tool
