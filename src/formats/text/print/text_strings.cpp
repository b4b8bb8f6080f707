// Quotes and escapes strings for the text format.
#include <algorithm>

#include "formats/text/common/scanning.hpp"
#include "formats/text/print/text_output.hpp"

namespace profwire::detail::textual {
namespace {

// Escapes come from a table, because branches are unpredictable on binary data such as a tensor's.
struct EscapeTable {
  constexpr EscapeTable() {
    for (int byte = 0; byte < 256; ++byte) of[byte] = escape_of(byte);
  }
  EscapedByte of[256] = {};
};
constexpr EscapeTable escape_table;

// Pre: `to` has room for four times the text.
char* write_escaped(char* to, const char* at, const char* end) {
  const auto escape = [&to](char c) {
    const EscapedByte& escaped = escape_table.of[byte_of(c)];
    copy_bytes(to, escaped.text, sizeof escaped.text);
    to += escaped.size;
  };
  for (; end - at >= 8; at += 8) {
    const std::uint64_t eight = load_eight(at);
    if ((mark_special(eight, '"') | mark_equal(eight, '\'') | mark_equal(eight, 0x7F)) == 0) {
      to = std::copy_n(at, 8, to);
    } else {
      std::for_each(at, at + 8, escape);
    }
  }
  std::for_each(at, end, escape);
  return to;
}

}  // namespace

void TextOutput::put_quoted(std::string_view text) {
  put('"');
  while (!text.empty()) {
    // A chunk must fit in the output buffer even if each byte takes four characters.
    constexpr std::size_t chunk_size = 1024;
    static_assert(4 * chunk_size <= capacity);
    const std::size_t size = std::min(text.size(), chunk_size);
    advance(write_escaped(room(4 * size), text.data(), text.data() + size));
    text.remove_prefix(size);
  }
  put('"');
}

}  // namespace profwire::detail::textual
