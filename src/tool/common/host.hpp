// All that the tool asks of the world, so that it runs the same in a process and in memory.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::tool {

// Where output is shown.
struct Display {
  bool is_terminal = false;
  std::size_t width = 0;  // in columns; 0 when nothing limits it
  bool color = false;     // only on a terminal, and not with NO_COLOR
};

// A file that is destroyed before commit() is left as it was.
class Destination {
 public:
  virtual ~Destination() = default;
  virtual Display display() const = 0;
  virtual Status write(Bytes bytes) = 0;
  virtual Status commit() = 0;
};

// The path "-" is standard input or standard output.
class Host {
 public:
  virtual ~Host() = default;
  virtual Status read(const std::string& path, detail::HeapBuffer& bytes) = 0;
  virtual Status open(const std::string& path, std::unique_ptr<Destination>& destination) = 0;
  virtual void write_error(std::string_view text) = 0;
};

}  // namespace profwire::tool
