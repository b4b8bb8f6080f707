// The tool's interface to the operating system. All input and output goes through it, so tests and
// fuzzers can run the tool in memory.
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

// What is known about the terminal, pipe or file that output goes to.
struct Display {
  bool is_terminal = false;
  std::size_t width = 0;  // in columns; 0 when nothing limits it
  bool color = false;     // only on a terminal, and not with NO_COLOR
};

// An open output. If it is a file and is destroyed before commit(), the file keeps its old content.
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
  // Whether the path is a pipe, a terminal or a serial port, whose end may never come.
  virtual bool may_stay_open(const std::string& path) = 0;
  // Passes each piece of the input to `take` as soon as it arrives, until `take` returns false. A
  // hang-up counts as the end of the input. With Interrupt::ends_the_input, an interrupt gives
  // EINTR.
  virtual Status read_as_it_comes(const std::string& path, Interrupt interrupt,
                                  const std::function<bool(std::string_view)>& take) = 0;
  // Whether writing to `output` would replace the regular file that `input` is.
  virtual bool is_same_file(const std::string& input, const std::string& output) = 0;
  virtual Status open(const std::string& path, std::unique_ptr<Destination>& destination) = 0;
  virtual void write_error(std::string_view text) = 0;
};

// Returns the Host of the real process, which has only one. While it writes a file, it delays the
// signals that would end the process until the temporary file has been removed.
std::unique_ptr<Host> make_system_host();

}  // namespace profwire::tool
