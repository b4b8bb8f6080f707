// Where a command's result goes: standard output, or the file that -o names.
#pragma once

#include <string_view>

#include "tool/common/host.hpp"

namespace profwire::tool {

// A command only writes. Whoever runs it commits the output if the command did not fail, and
// reports a failed write, so a command may ignore one, or stop early and return any status.
class Output {
 public:
  explicit Output(Destination& destination)
      : destination_(destination), display_(destination.display()) {}

  const Display& display() const { return display_; }

  // Buffered. False from the first failure on.
  bool write(std::string_view text) { return (*this)(Bytes(text)); }

  // The same, as a sink.
  bool operator()(Bytes bytes) {
    if (status_.ok()) status_ = destination_.write(bytes);
    return status_.ok();
  }

  // For standard output, whose reader should see what there is so far.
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
