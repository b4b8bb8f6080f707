#include "formats/diagnose/delimited.hpp"

#include <algorithm>

#include <profwire/wire/detail/cursor.hpp>

namespace profwire::detail::diagnose {

DelimitedStream split_delimited(Bytes input, std::size_t max_messages) {
  DelimitedStream stream;
  for (Cursor in{input.begin(), input.end()};
       in.left() != 0 && stream.messages.size() < max_messages;) {
    std::uint64_t length = 0;
    const StatusCode code = parse_varint(in, max_varint_size, length);
    stream.has_malformed_length = code == StatusCode::malformed || length > max_message_size;
    if (stream.has_malformed_length) break;
    if (code == StatusCode::truncated) {
      stream.missing_bytes = 1;
      break;
    }
    const Bytes message(in.at, std::min(static_cast<std::size_t>(length), in.left()));
    stream.messages.push_back(message);
    stream.missing_bytes = length - message.size();
    if (stream.missing_bytes != 0) break;
    in.at = message.end();
    stream.end = input.size() - in.left();
  }
  return stream;
}

}  // namespace profwire::detail::diagnose
