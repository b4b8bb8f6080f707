// Sources and sinks over memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::test {

// Delivers at most `step` bytes at a time, and then ends or gives `failure`.
struct Trickle {
  std::string_view left;
  std::size_t step = 1;
  Status failure = Status();
  int calls_at_end = 0;

  Result<std::size_t> operator()(MutableBytes room) {
    if (left.empty()) ++calls_at_end;
    if (left.empty() && !failure.ok()) return failure;
    const std::size_t size =
        left.copy(reinterpret_cast<char*>(room.data()), std::min(step, room.size()));
    left.remove_prefix(size);
    return size;
  }
};

inline auto append_to(std::string& bytes) {
  return [&bytes](Bytes piece) {
    bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    return true;
  };
}

inline bool discard_all(Bytes /*piece*/) { return true; }
inline bool refuse_all(Bytes /*piece*/) { return false; }

}  // namespace profwire::test
