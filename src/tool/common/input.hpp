// One file, read and decoded.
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
  std::optional<LogFacts> log;
  std::optional<BenchmarkRuns> benchmark_runs;  // also beside a logged message, which has no `log`
  // For a dump whose message holds ticks: the same in microseconds, as the device rounded it.
  const tflite_profiling::BenchmarkProfilingData* rounded_by_device = nullptr;
  Doubts doubts;  // which loading has printed
  // With --dump all, this is the log's last dump, and these are those before it.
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
