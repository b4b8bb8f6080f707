// Writes JSON strings, quotes included.
#pragma once

#include <string>
#include <string_view>

#include "formats/text/common/scanning.hpp"
#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail::textual {

// Each byte that is not part of a valid UTF-8 character becomes U+FFFD, which counts as a loss.
inline void put_json_string(PrintBuffer& out, std::string_view text) {
  if (!out.check_size(text)) return;
  bool is_valid = true;
  const char* unwritten = text.data();
  const char* const end = unwritten + text.size();
  out.put('"');
  for (const char* at = unwritten; (at = find_special(at, end, '"')) != end;) {
    const std::size_t size = character_size(at, end);
    if (size > 1) {
      at += size;
      continue;
    }
    out.put(between(unwritten, at));
    const std::size_t found = std::string_view("\"\\\b\f\n\r\t").find(*at);
    out.put(found != std::string_view::npos ? std::string{'\\', "\"\\bfnrt"[found]}
                                            : "\\u" + to_hex(size == 0 ? 0xFFFD : byte_of(*at), 4));
    is_valid = is_valid && size != 0;
    unwritten = ++at;
  }
  out.put(between(unwritten, end));
  out.put('"');
  if (!is_valid) ++out.losses.non_utf8_strings;
}

}  // namespace profwire::detail::textual
