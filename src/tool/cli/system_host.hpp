// The host of the real process: its files, its standard streams and its signals.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tool/cli/live_stream.hpp"
#include "tool/common/host.hpp"

namespace profwire::tool {

// There is one in a process. While it writes a file, it holds back the signals that end a process
// until the unfinished file has been removed.
class SystemHost : public Host {
 public:
  SystemHost();

  Status read(const std::string& path, detail::HeapBuffer& bytes) override;
  bool may_stay_open(const std::string& path) override { return is_live_stream(path); }
  Status read_as_it_comes(const std::string& path, Interrupt interrupt,
                          const std::function<bool(std::string_view)>& take) override {
    return read_live_stream(path, interrupt, take);
  }
  Status open(const std::string& path, std::unique_ptr<Destination>& destination) override;
  void write_error(std::string_view text) override;
};

}  // namespace profwire::tool
