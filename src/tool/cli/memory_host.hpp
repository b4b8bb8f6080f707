// A host that touches no file, for tests and fuzzers.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "tool/common/host.hpp"

namespace profwire::tool {

class MemoryHost : public Host {
 public:
  std::map<std::string, std::string> files;  // "-" is standard input; -o writes here
  Display display;                           // of standard output
  std::string out;
  std::string err;

  Status read(const std::string& path, detail::HeapBuffer& bytes) override;
  Status open(const std::string& path, std::unique_ptr<Destination>& destination) override;
  void write_error(std::string_view text) override { err += text; }
};

}  // namespace profwire::tool
