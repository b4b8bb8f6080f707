#include "tool/write/write_message.hpp"

#include <string>

namespace profwire::tool {

Result<Losses> write_as_binary(const MessageToWrite& message, const Options& options,
                               Output& output) {
  EncodeOptions encoding = unchecked_encoding();
  encoding.sort_maps = options.convert.sort_maps;
  std::string bytes;
  if (const Status status = message.type.encode(message.content, bytes, encoding); !status.ok()) {
    return status;
  }
  if (options.input.delimited) {
    std::uint8_t length[detail::max_varint_size];
    detail::write_varint(length, bytes.size());
    output(Bytes(length, detail::varint_size(bytes.size())));
  }
  output.write(bytes);
  return Losses();
}

Result<Losses> write_as_text(const MessageToWrite& message, const Options& options,
                             Output& output) {
  if (options.input.delimited) {
    output.write(std::string(message_heading) + std::to_string(message.index + 1) + '\n');
  }
  TextOptions text;
  text.max_depth = UINT32_MAX;
  return detail::write_text(message.type.descriptor(),
                            message.content,
                            detail::erase_sink(output),
                            text);
}

Result<Losses> write_as_json(const MessageToWrite& message, const Options& options,
                             Output& output) {
  JsonOptions json;
  json.max_depth = UINT32_MAX;
  json.proto_names = options.convert.proto_names;
  json.sort_maps = options.convert.sort_maps;
  json.compact = options.input.delimited;
  const Result<Losses> losses = detail::write_json(message.type.descriptor(),
                                                   message.content,
                                                   detail::erase_sink(output),
                                                   json);
  if (json.compact) output.write("\n");
  return losses;
}

}  // namespace profwire::tool
