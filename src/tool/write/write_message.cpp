#include "tool/write/write_message.hpp"

#include <string>

namespace profwire::tool {

Result<Losses> write_message(const KnownType& type, const void* message, std::size_t index,
                             const Options& options, Output& output) {
  const bool is_delimited = options.input.delimited;
  if (options.convert.to == Form::text) {
    if (is_delimited) output.write(std::string(message_heading) + std::to_string(index + 1) + '\n');
    TextOptions text;
    text.max_depth = UINT32_MAX;
    return detail::write_text(type.descriptor(), message, detail::erase_sink(output), text);
  }
  if (options.convert.to == Form::json) {
    JsonOptions json;
    json.max_depth = UINT32_MAX;
    json.proto_names = options.convert.proto_names;
    json.sort_maps = options.convert.sort_maps;
    json.compact = is_delimited;
    const auto losses =
        detail::write_json(type.descriptor(), message, detail::erase_sink(output), json);
    if (is_delimited) output.write("\n");
    return losses;
  }
  EncodeOptions encoding = unchecked_encoding();
  encoding.sort_maps = options.convert.sort_maps;
  std::string bytes;
  if (const Status status = type.encode(message, bytes, encoding); !status.ok()) return status;
  if (is_delimited) {
    std::uint8_t length[detail::max_varint_size];
    detail::write_varint(length, bytes.size());
    output(Bytes(length, detail::varint_size(bytes.size())));
  }
  output.write(bytes);
  return Losses();
}

}  // namespace profwire::tool
