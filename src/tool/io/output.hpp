// Where a command's result goes: standard output, or the file that -o names.
#pragma once

#include <string_view>

#include "tool/io/host.hpp"

namespace profwire::tool {

// A command only writes to this. Its caller commits the output if the command did not fail, and
// reports any failed write. So a command may ignore a failed write, or stop early and return any
// status.
class Output {
 public:
  explicit Output(Destination& destination)
      : destination_(destination), display_(destination.display()) {}

  const Display& display() const { return display_; }

  // Writes are buffered. Returns false from the first failure on.
  bool write(std::string_view text) { return (*this)(Bytes(text)); }

  // The same as write(), so that an Output can be passed as a sink of bytes.
  bool operator()(Bytes bytes) {
    if (status_.ok()) status_ = destination_.write(bytes);
    return status_.ok();
  }

  // Only for standard output: lets its reader see what has been written so far.
  bool flush() {
    if (status_.ok()) status_ = destination_.commit();
    return status_.ok();
  }

  Status status() const { return status_; }

 private:
  Destination& destination_;
  Display display_;
  Status status_;
};

}  // namespace profwire::tool
