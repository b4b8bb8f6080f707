// Writes the text format's indentation, blocks, strings and unknown fields. The last two are
// defined in text_strings.cpp and text_unknown.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail::textual {

class TextLines {
 public:
  explicit TextLines(PrintBuffer& the_out) : out(the_out) {}

  PrintBuffer& out;

  void indent() { out.put_spaces(2 * depth_); }

  // Call this after a field's name.
  void open_block() {
    out.put(" {\n");
    ++depth_;
  }

  void close_block() {
    --depth_;
    indent();
    out.put("}\n");
  }

  // Writes `text` in double quotes, with C's escapes for all but printable ASCII.
  void put_quoted(std::string_view text);

  // Prints the unknown fields of a message of `type`, and adds how many there are to `count`.
  // Returns false if groups in them nest deeper than `depth_left`.
  bool put_unknown(const MessageDescriptor& type, Bytes fields, std::uint32_t depth_left,
                   std::size_t& count);

 private:
  std::size_t depth_ = 0;
};

}  // namespace profwire::detail::textual
