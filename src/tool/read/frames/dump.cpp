#include "tool/read/frames/dump.hpp"

#include <utility>
#include <vector>

#include <profwire/codec/decode.hpp>
#include <profwire/firmware/detail/frame_format.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/base64.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/frames/version_1.hpp"

namespace profwire::tool {
namespace {

// decode_base64() also accepts missing padding and the URL-safe alphabet, which a frame may not
// use.
bool append_base64(std::string body, std::string& bytes) {
  if (body.size() % 4 != 0 || body.find_first_of("-_") != std::string::npos) return false;
  if (!detail::decode_base64(body)) return false;
  bytes += body;
  return true;
}

// Whether the line may be a frame whose start was not captured, such as `MAA=*efe6e286` or `e286`.
bool is_end_of_a_frame(std::string_view line) {
  line = trimmed(line);
  const std::size_t last_other = line.find_last_not_of("0123456789abcdef");
  if (last_other == std::string_view::npos) return line.size() <= crc_digits;
  return line[last_other] == '*' && line.size() - last_other - 1 == crc_digits;
}

// Returns the name with which a dump's message starts, if it is whole in that first piece.
std::string model_name_in(const std::string& body) {
  std::string bytes;
  if (!append_base64(body, bytes)) return {};
  Reader reader{Bytes(bytes)};
  if (!reader.next() || reader.number() != 1) return {};
  return {reader.payload().begin(), reader.payload().end()};
}

// Frames leave out an op's name, such as "CONV_2D:3".
void name_ops(TfliteMessage& message, GrowingArena& arena, TextStore& texts) {
  for (auto* const model : {&message.init_profile, &message.runtime_profile}) {
    for (auto& subgraph : model->ensure(arena).subgraph_profiles) {
      for (auto& op : subgraph.per_op_profiles) {
        std::string name(*op.node_type);
        name.append(":").append(std::to_string(*op.run_order));
        op.name = borrow(texts.keep(std::move(name)));
      }
    }
  }
}

}  // namespace

Dump::Dump(std::size_t number, ConsoleFrame frame)
    : number_(number),
      version_(frame.version),
      id_(frame.dump_id),
      total_(frame.total),
      first_log_line_(frame.log_line) {
  add(std::move(frame));
}

bool Dump::continues_with(const ConsoleFrame& frame) const {
  const auto known = bodies_.find(frame.number);
  if (known == bodies_.end()) return frame.number != 1;
  // The line was logged twice. A first one after other output is from a board that restarted.
  return frame.number == last_frame_ && frame.body == known->second &&
         (frame.number != 1 || frame.other_lines == other_lines_);
}

void Dump::add(ConsoleFrame frame) {
  last_log_line_ = frame.log_line;
  last_frame_ = frame.number;
  other_lines_ = frame.other_lines;
  bodies_.emplace(frame.number, std::move(frame.body));
}

bool Dump::began_before_the_log(std::string_view first_line) const {
  const bool is_first = number_ == 1 && (first_log_line_ == 1 ||
                                         (first_log_line_ == 2 && is_end_of_a_frame(first_line)));
  return is_first && !has_its_start() && bodies_.size() == total_ - bodies_.begin()->first + 1;
}

Reading Dump::read(const Models& models) const {
  Reading reading;
  reading.number = number_;
  std::string bytes;
  if (const std::string fault = unpack(bytes); !fault.empty()) {
    reading.error = name() + " " + fault;
    const auto start = bodies_.find(version_ == 1 ? 2 : 1);
    if (start != bodies_.end())
      reading.profile.model_name = reading.profile.texts.keep(model_name_in(start->second));
    return reading;
  }
  Profile& profile = reading.profile;
  const std::string_view payload = profile.texts.keep(std::move(bytes));
  GrowingArena arena;
  TfliteMessage message;
  if (const Status status = decode(payload, message, arena); !status.ok()) {
    reading.error = std::string("the dump arrived whole but holds no profile: ") +
                    status.message() + " at byte " + std::to_string(status.offset());
  } else if (version_ == 1) {
    reading.error = read_version_1(bodies_.at(1), payload, message, models, reading);
  } else {
    name_ops(message, arena, profile.texts);
    reading.error = read_dump(message, models, profile);
  }
  return reading;
}

std::string Dump::name() const {
  return "dump " + std::to_string(number_) + " (" + log_lines(first_log_line_, last_log_line_) +
         ")";
}

std::string Dump::missing_frames() const {
  std::vector<std::string> ranges;
  std::uint64_t seen = 0;
  const auto add_gap_through = [&](std::uint64_t last) {
    if (last == seen) return;
    ranges.push_back(std::to_string(seen + 1));
    if (last != seen + 1) ranges.back() += " to " + std::to_string(last);
  };
  for (const auto& entry : bodies_) {
    add_gap_through(entry.first - 1);
    seen = entry.first;
  }
  add_gap_through(total_);
  return (total_ - bodies_.size() == 1 ? "lacks its line " : "lacks its lines ") +
         list_in_words(ranges) + " of " + std::to_string(total_);
}

// Returns what is wrong with the dump, or an empty string.
std::string Dump::unpack(std::string& payload) const {
  if (!has_all_frames()) return missing_frames();
  std::uint32_t header_crc = 0;
  for (const auto& [number, body] : bodies_) {
    if (version_ == 1 && number == 1) {
      header_crc = detail::frame_crc(body.data(), body.size());
    } else if (!append_base64(body, payload)) {
      return "has no base64 in its line " + std::to_string(number);
    }
  }
  if (detail::frame_crc(payload.data(), payload.size(), header_crc) != id_) {
    return "does not match its checksum, as if the recorder changed while it was printed";
  }
  return "";
}

}  // namespace profwire::tool
