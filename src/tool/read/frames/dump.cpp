#include "tool/read/frames/frame_reader.hpp"

#include <utility>

#include <profwire/codec/decode.hpp>
#include <profwire/firmware/detail/frame_format.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/base64.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// Joins the bodies, as far as none is missing. Returns what is wrong, or an empty string.
std::string join_bodies(const Dump& dump, std::string& payload) {
  const bool has_header = dump.id.version == 1;
  std::uint64_t number = has_header ? 2 : 1;
  for (; dump.bodies.count(number) != 0; ++number) {
    std::string body = dump.bodies.at(number);
    if (!detail::decode_base64(body)) return "has no base64 in its line " + std::to_string(number);
    payload += body;
  }
  if (const std::uint64_t missing = dump.id.total - dump.bodies.size(); missing != 0) {
    return "lacks its line " + std::to_string(dump.bodies.count(1) != 0 ? number : 1) + " of " +
           std::to_string(dump.id.total) +
           (missing != 1 ? ", and " + std::to_string(missing - 1) + " more" : "");
  }
  const std::string header = has_header ? dump.bodies.at(1) : "";
  const std::uint32_t start = detail::frame_crc(header.data(), header.size());
  if (detail::frame_crc(payload.data(), payload.size(), start) == dump.id.crc) return "";
  return "does not match its checksum, as if the recorder changed while it was printed";
}

// Frames leave out an op's name, such as "CONV_2D:3".
void name_ops(TfliteMessage& message, GrowingArena& arena, TextStore& texts) {
  for_each_op(message, arena, [&texts](detail::dump::Op& op) {
    op.name = borrow(texts.keep(std::string(*op.node_type) + ':' + std::to_string(*op.run_order)));
  });
}

}  // namespace

Reading read_frames_of(const Dump& dump, const Models& models) {
  Reading reading;
  reading.number = dump.number;
  Profile& profile = reading.profile;
  std::string bytes;
  const std::string fault = join_bodies(dump, bytes);
  const std::string_view payload = profile.texts.keep(std::move(bytes));
  GrowingArena arena;
  TfliteMessage message;
  if (!fault.empty()) {
    reading.error = "dump " + std::to_string(dump.number) + " (" +
                    log_lines(dump.first_line, dump.last_line) + ") " + fault;
    // The message starts with the model's name, which tells whose dump is lost.
    if (Reader reader{Bytes(payload)}; reader.next() && reader.number() == 1) {
      profile.model_name = profile.texts.keep({reader.payload().begin(), reader.payload().end()});
    }
  } else if (const Status status = decode(payload, message, arena); !status.ok()) {
    reading.error = std::string("the dump arrived whole but holds no profile: ") +
                    status.message() + " at byte " + std::to_string(status.offset());
  } else if (dump.id.version == 1) {
    reading.error = read_version_1(dump.bodies.at(1), payload, message, models, reading);
  } else {
    name_ops(message, arena, profile.texts);
    reading.error = read_dump(message, models, profile);
  }
  return reading;
}

}  // namespace profwire::tool
