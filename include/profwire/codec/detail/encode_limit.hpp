// How both engines keep encode() within the format's limit on size.
#pragma once

#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>
#include <profwire/wire/format.hpp>

namespace profwire::detail {

constexpr std::size_t usable_room(MutableBytes output) {
  return output.size() < max_message_size ? output.size() : max_message_size;
}

// Turns buffer_too_small into too_large if the buffer already had the format's greatest size, so
// that a caller does not try again with a larger one.
constexpr Status encode_failure(Status failure, std::size_t room) {
  const bool too_large = failure.code() == StatusCode::buffer_too_small && room == max_message_size;
  return too_large ? Status(StatusCode::too_large) : failure;
}

}  // namespace profwire::detail
