// Writes to the standard streams, and finds out whether a stream is a terminal and what it can
// show.
#pragma once

#include <cstdio>
#include <string>

#include "tool/io/host.hpp"

namespace profwire::tool {

// Writes to an open stream. If that is a terminal, the bytes are shown as UTF-8 text.
class StreamDestination : public Destination {
 public:
  explicit StreamDestination(std::FILE* stream);

  // COLUMNS overrides the width, and NO_COLOR or TERM=dumb turns colour off.
  Display display() const override { return display_; }
  Status write(Bytes bytes) override;
  // Flushes the stream, and leaves it open.
  Status commit() override;

 private:
  std::FILE* stream_;
  Display display_;
#if defined(_WIN32)
  std::string unfinished_;  // held back from a console, which takes only whole characters
#endif
};

// Keeps Windows from converting line ends in the standard streams.
void use_binary_streams();

}  // namespace profwire::tool
