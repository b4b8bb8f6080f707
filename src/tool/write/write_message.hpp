// Writes one message as binary, text or JSON. With --delimited, a binary message follows its
// length, a text message follows a heading, and a JSON message takes one line.
#pragma once

#include <cstddef>

#include <profwire/formats/detail/erased.hpp>

#include "tool/common/known_types.hpp"
#include "tool/common/options.hpp"
#include "tool/io/output.hpp"

namespace profwire::tool {

// Writes `message` in the form that --to gives. `index` is its position in its stream.
Result<Losses> write_message(const KnownType& type, const void* message, std::size_t index,
                             const Options& options, Output& output);

}  // namespace profwire::tool
