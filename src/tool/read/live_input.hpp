// Reads a pipe, a terminal or a serial port. Such input may never end.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "tool/common/options.hpp"
#include "tool/io/host.hpp"

namespace profwire::tool {

// Gathers bytes into lines. Output with no line ends is passed on in pieces, to bound the memory.
class LiveLines {
 public:
  // The line ends in LF, unless it is a piece or the last of the input.
  using Take = std::function<void(std::string_view line, std::size_t number)>;

  explicit LiveLines(Take take) : take_(std::move(take)) {}

  void put(char c);
  void finish() { pass_on(pending_.size()); }
  // The part of the current line that has arrived.
  std::string_view pending() const { return pending_; }

 private:
  void pass_on(std::size_t size);

  Take take_;
  std::string pending_;
  std::size_t line_feeds_ = 0;
  std::size_t carriage_returns_ = 0;
};

// Reads to the end of the input, or with --dump N only through the line that ends that dump. If
// dump 1 had begun before the reading did, this changes options.dump from 1 to 2.
Status read_live_input(const std::string& path, InputOptions& options, Host& host,
                       detail::HeapBuffer& bytes);

}  // namespace profwire::tool
