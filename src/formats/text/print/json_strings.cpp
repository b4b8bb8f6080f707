#include "formats/text/print/json_strings.hpp"

#include "formats/common/base64.hpp"
#include "formats/text/common/scanning.hpp"

namespace profwire::detail::textual {
namespace {

void put_json_escape(PrintBuffer& out, char c) {
  switch (c) {
    case '"': return out.put("\\\"");
    case '\\': return out.put("\\\\");
    case '\b': return out.put("\\b");
    case '\f': return out.put("\\f");
    case '\n': return out.put("\\n");
    case '\r': return out.put("\\r");
    case '\t': return out.put("\\t");
    default: return out.put("\\u" + to_hex(byte_of(c), 4));
  }
}

}  // namespace

bool put_json_string(PrintBuffer& out, std::string_view text) {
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
    if (size == 1) {
      put_json_escape(out, *at);
    } else {
      out.put("\\ufffd");
      is_valid = false;
    }
    unwritten = ++at;
  }
  out.put(between(unwritten, end));
  out.put('"');
  return is_valid;
}

void put_json_base64(PrintBuffer& out, std::string_view bytes) {
  out.put('"');
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t left = bytes.size() - at;
    const auto byte = [&](std::size_t i) { return i < left ? byte_of(bytes[at + i]) : 0U; };
    const std::uint32_t group = (byte(0) << 16U) | (byte(1) << 8U) | byte(2);
    char* const to = out.room(4);
    to[0] = base64_digits[group >> 18U];
    to[1] = base64_digits[(group >> 12U) & 63U];
    to[2] = left > 1 ? base64_digits[(group >> 6U) & 63U] : '=';
    to[3] = left > 2 ? base64_digits[group & 63U] : '=';
    out.advance(to + 4);
  }
  out.put('"');
}

}  // namespace profwire::detail::textual
