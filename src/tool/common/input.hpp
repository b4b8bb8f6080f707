// One input file after it has been read and decoded, with the memory that its messages point into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/common/doubts.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/log_facts.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

struct Input {
  std::string name;  // for messages: safe for a terminal, and "standard input" for "-"
  const KnownType* type = nullptr;
  Form form = Form::binary;
  std::size_t size = 0;  // of the file, in bytes
  // At least one, and exactly one without --delimited.
  std::vector<const void*> messages;
  std::uint32_t depth_bound = 0;  // no message is deeper
  std::optional<LogFacts> log;    // set for a console log, unless its message was in text format
  // From benchmark_model's console, whether its profile was a table or a message in text format.
  std::optional<BenchmarkRuns> benchmark_runs;
  // If a dump's message holds ticks, this is the same profile in microseconds, as the device
  // rounded it. Otherwise it is null.
  const tflite_profiling::BenchmarkProfilingData* rounded_by_device = nullptr;
  Doubts doubts;  // loading has already printed these
  // With --dump all, this Input is the log's last dump, and these are the dumps before it.
  std::vector<Input> earlier_dumps;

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

  bool values_are_ticks() const { return log && log->units_per_second == 0; }
};

}  // namespace profwire::tool
