// The frames of one dump, which are checked as a whole and then read. See docs/console-frames.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "tool/read/console/reading.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {

// What every frame of a dump repeats.
struct DumpId {
  std::uint64_t version = 0;
  std::uint32_t crc = 0;
  std::uint64_t total = 0;  // of its frames

  bool operator==(const DumpId& other) const {
    return version == other.version && crc == other.crc && total == other.total;
  }
};

struct Dump {
  DumpId id;
  std::size_t number = 0;      // from 1, in the order in which the log's dumps start
  std::size_t first_line = 0;  // in the log
  std::size_t last_line = 0;
  std::map<std::uint64_t, std::string> bodies = {};  // by the frame's number

  bool is_whole() const { return bodies.size() == id.total; }
  bool has_its_end() const { return bodies.count(id.total) != 0; }
};

// If the dump is not whole, the error starts with a name such as "dump 2 (log lines 7 to 9)".
Reading read_frames_of(const Dump& dump, const Models& models);

// In version 1 the facts are in the body of the first frame, such as `runs=2 dropped=0 hz=8000`,
// and in fields of their own. Returns an error, or an empty string.
// Pre: `message` was decoded from `payload`, which the reading's profile owns.
std::string read_version_1(std::string_view header, std::string_view payload,
                           TfliteMessage& message, const Models& models, Reading& reading);

}  // namespace profwire::tool
