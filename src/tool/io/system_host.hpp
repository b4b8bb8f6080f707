// The Host of the real process, with its files, standard streams and signals.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tool/io/host.hpp"
#include "tool/io/system.hpp"

namespace profwire::tool {

// A process has one SystemHost. While it writes a file, it delays the signals that would end the
// process until the temporary file has been removed.
class SystemHost : public Host {
 public:
  SystemHost() { prepare_streams(); }

  Status read(const std::string& path, detail::HeapBuffer& bytes) override;
  bool may_stay_open(const std::string& path) override;
  Status read_as_it_comes(const std::string& path, Interrupt interrupt,
                          const std::function<bool(std::string_view)>& take) override {
    return read_live_stream(path, interrupt, take);
  }
  bool is_same_file(const std::string& input, const std::string& output) override;
  Status open(const std::string& path, std::unique_ptr<Destination>& destination) override;
  void write_error(std::string_view text) override;
};

}  // namespace profwire::tool
