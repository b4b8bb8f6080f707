// What the text printer writes to in this library: a buffer, with protoc's floats and unknown
// fields. Strings are in text_strings.cpp, and unknown fields in text_unknown.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/fields/detail/printer.hpp>

#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail::textual {

class TextOutput : public PrintBuffer {
 public:
  using PrintBuffer::PrintBuffer;

  const Losses& losses() const { return losses_; }

  void indent(std::size_t level) { put_spaces(2 * level); }
  void end_line() { put('\n'); }
  void put_float(FieldType type, std::uint64_t bits);
  void put_quoted(std::string_view text);

  // Prints the unknown fields of a message of `type`. Returns false if groups in them nest deeper
  // than `depth_left`.
  bool put_unknown(TextPrinter<TextOutput>& printer, const MessageDescriptor& type, Bytes fields,
                   std::uint32_t depth_left);

 private:
  Losses losses_;
};

}  // namespace profwire::detail::textual
