// All that the tool asks of the world, so that it runs the same in a process and in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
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

// What Ctrl-C and SIGTERM do to a read.
enum class Interrupt : std::uint8_t { ends_the_process, ends_the_input };

// The path "-" is standard input or standard output.
class Host {
 public:
  virtual ~Host() = default;
  virtual Status read(const std::string& path, detail::HeapBuffer& bytes) = 0;
  // Whether it is a pipe, a terminal or a serial port, whose end may never come.
  virtual bool may_stay_open(const std::string& path) = 0;
  // Gives each piece to `take` as soon as it is there, until that returns false. A hang-up is the
  // end of the input, and an interrupt that ends it gives EINTR.
  virtual Status read_as_it_comes(const std::string& path, Interrupt interrupt,
                                  const std::function<bool(std::string_view)>& take) = 0;
  virtual Status open(const std::string& path, std::unique_ptr<Destination>& destination) = 0;
  virtual void write_error(std::string_view text) = 0;
};

}  // namespace profwire::tool
