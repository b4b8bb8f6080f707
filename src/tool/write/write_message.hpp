// Writes one message as binary, text or JSON. With --delimited, a binary message follows its
// length, a text message follows a heading, and a JSON message takes one line.
#pragma once

#include <cstddef>

#include <profwire/formats/detail/erased.hpp>

#include "tool/common/known_types.hpp"
#include "tool/common/options.hpp"
#include "tool/io/output.hpp"

namespace profwire::tool {

struct MessageToWrite {
  const KnownType& type;
  const void* content;
  std::size_t index;  // in its stream
};

Result<Losses> write_as_binary(const MessageToWrite& message, const Options& options,
                               Output& output);
Result<Losses> write_as_text(const MessageToWrite& message, const Options& options, Output& output);
Result<Losses> write_as_json(const MessageToWrite& message, const Options& options, Output& output);

}  // namespace profwire::tool
