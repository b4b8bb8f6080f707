#include "tool/commands/convert_in_place.hpp"

#include <string_view>

#include <profwire/wire/format.hpp>

#include "formats/common/text_encoding.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// Whether the text format has a comment other than the headings of a stream.
bool has_a_comment(std::string_view text) {
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quote != 0) {
      if (text[at] == quote) quote = 0;
      if (text[at] == '\\') ++at;
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text[at] == '#') {
      std::string_view rest = text.substr(at);
      const bool is_heading = take_prefix(rest, message_heading) && take_decimal(rest) &&
                              (starts_with(rest, "\n") || starts_with(rest, "\r"));
      if (!is_heading) return true;
    }
  }
  return false;
}

}  // namespace

std::string loss_in_reading(const Input& input, const InputOptions& options) {
  if (input.form == Form::log) return "it is a log, of which only one profile would be left";
  if (options.dump) return "--dump would leave only one message";
  if (!input.doubts.empty()) return input.doubts.back();
  if (input.form == Form::text) {
    const std::string_view raw(reinterpret_cast<const char*>(input.bytes.data()), input.size);
    std::string storage;
    const Result<std::string_view> text = detail::to_plain_utf8(raw, storage);
    return !text.ok() || has_a_comment(*text) ? "its comments would be lost" : "";
  }
  if (input.form != Form::binary) return "";
  std::size_t size = 0;
  std::size_t lengths = 0;
  for (const void* const message : input.messages) {
    std::string bytes;
    if (input.type->encode(message, bytes, unchecked_encoding()).ok()) size += bytes.size();
    if (options.delimited) lengths += detail::varint_size(bytes.size());
  }
  const bool is_same = size == input.size || size + lengths == input.size;
  return is_same ? "" : "it is not encoded in the usual way, as when a field comes twice";
}

}  // namespace profwire::tool
