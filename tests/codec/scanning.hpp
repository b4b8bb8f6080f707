// Small TFLite profiles, and scanning one from a buffer and from sources at once.
#pragma once

#include <cstddef>
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "support/streams.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {

namespace tfl = tflite_profiling;

using RuntimeOps = FieldPath<&tfl::BenchmarkProfilingData::runtime_profile,
                             &tfl::ModelProfilingData::subgraph_profiles,
                             &tfl::SubGraphProfilingData::per_op_profiles>;

// A profile with one subgraph that has these fields.
inline std::string profile_with(const std::string& subgraph) {
  return payload_field(3, payload_field(1, subgraph));
}

inline std::string op_named(const std::string& name) {
  return payload_field(3, payload_field(5, name));
}

inline std::string text_of(Status status) {
  return std::string(status.message()) + " at " + std::to_string(status.offset()) + " in field " +
         std::to_string(status.field_number());
}

// What a scan gave: what `note` made of each call, and the status.
struct Scanned {
  std::string notes;
  Status status;
};

// Scans the buffer, and sources of several kinds, which must all give the same.
template <class ThePath, class Note>
Scanned scan_every_way(const std::string& input, Note note, const ScanOptions& options = {}) {
  std::string notes;
  const auto visit = [&](const auto&... arguments) -> decltype(void(note(arguments...))) {
    notes += note(arguments...) + ";";
  };
  GrowingArena arena;
  const Str held = arena.copy("the caller's own");
  const std::size_t used = arena.used();
  const Status status = scan<ThePath>(input, arena, visit, options);
  Scanned expected{notes, status};

  for (const std::size_t buffer_size : {16U, 256U}) {
    for (const std::size_t step : {1U, 7U, 1000U}) {
      notes.clear();
      std::string buffer(buffer_size, '\0');
      Trickle source{input, step};
      CHECK(text_of(scan<ThePath>(source, buffer, arena, visit, options)) == text_of(status));
      CHECK((notes == expected.notes));
      CHECK(source.calls_at_end <= 1);
    }
  }
  CHECK(arena.used() == used);
  CHECK((held == "the caller's own"));
  return expected;
}

inline Scanned scan_names(const std::string& input, const ScanOptions& options = {}) {
  const auto name = [](const tfl::OpProfileData& op) { return std::string(*op.name); };
  return scan_every_way<RuntimeOps>(input, name, options);
}

}  // namespace profwire::test
