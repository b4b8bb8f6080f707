// Why an operation stopped.
#pragma once

#include <profwire/wire/detail/standard.hpp>

namespace profwire {

// Later releases may add codes at the end.
enum class StatusCode : std::uint8_t {
  ok,
  truncated,         // the input ends too soon; more bytes could complete it
  malformed,         // no bytes that follow could make the input valid
  invalid_utf8,      // in a proto3 string
  missing_required,  // see the option allow_partial
  too_deep,          // see the option max_depth
  too_large,         // over the format's 2 GiB - 1
  memory_limit,      // see the option max_memory
  out_of_memory,     // the arena is full, or the heap is
  buffer_too_small,  // the output does not fit
  io_error,          // a file, source or sink failed
  size_changed,      // a streamed message gave other bytes when it was run again
};

// A short phrase in lower case.
constexpr const char* to_string(StatusCode code) {
  switch (code) {
    case StatusCode::ok: return "ok";
    case StatusCode::truncated: return "input is cut off";
    case StatusCode::malformed: return "input is malformed";
    case StatusCode::invalid_utf8: return "string is not valid UTF-8";
    case StatusCode::missing_required: return "required field is missing";
    case StatusCode::too_deep: return "nesting is deeper than max_depth";
    case StatusCode::too_large: return "message is larger than 2 GiB - 1";
    case StatusCode::memory_limit: return "message needs more than max_memory";
    case StatusCode::out_of_memory: return "arena is out of memory";
    case StatusCode::buffer_too_small: return "output buffer is too small";
    case StatusCode::io_error: return "input or output failed";
    case StatusCode::size_changed: return "message changed size while it was written";
  }
  return "unknown status";
}

}  // namespace profwire
