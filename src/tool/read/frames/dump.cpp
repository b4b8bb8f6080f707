// Reads the frames of one dump, in either version. See docs/console-frames.md.
#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <profwire/codec/decode.hpp>
#include <profwire/firmware/detail/frame_format.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/base64.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/frames/frame_reader.hpp"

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

// What version 1 adds to TFLite's message.
struct AddedFields {
  Box<detail::dump::Stat> whole_runs;
  Optional<std::uint64_t> arena_bytes;
  Optional<bool> has_late_events;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<AddedFields> /*type*/) {
  return proto2("Added",
                field<1000, &AddedFields::whole_runs>("whole_runs"),
                field<1001, &AddedFields::arena_bytes>("arena_bytes"),
                field<1002, &AddedFields::has_late_events>("has_late_events"));
}

// Returns the submessages with this field number in all of `messages`, without merging them.
std::vector<Bytes> submessages(const std::vector<Bytes>& messages, std::uint32_t number) {
  std::vector<Bytes> found;
  for (const Bytes message : messages) {
    for (Reader reader(message); reader.next();) {
      if (reader.number() == number && reader.wire_type() == WireType::length_delimited) {
        found.push_back(reader.payload());
      }
    }
  }
  return found;
}

// With ticks=1 in version 1, an op has its statistics twice: in ticks, and then in microseconds,
// which is all that decoding leaves. Returns false if an op lacks its ticks.
bool put_ticks_in(TfliteMessage& message, Bytes payload, GrowingArena& arena) {
  // The path is runtime_profile.subgraph_profiles.per_op_profiles.
  const std::vector<Bytes> ops = submessages(submessages(submessages({payload}, 3), 1), 3);
  std::size_t next = 0;
  for (auto& graph : message.runtime_profile.ensure(arena).subgraph_profiles) {
    for (auto& op : graph.per_op_profiles) {
      const std::vector<Bytes> times = submessages({ops[next++]}, 2);
      auto& ticks = op.inference_microseconds.ensure(arena);
      if (times.size() != 2 || !decode(times[0], ticks, arena).ok()) return false;
    }
  }
  return true;
}

// Version 1's header gives no width, but from 50% on it has the longest op's share of the period.
// The period is then the least power of two that the ops with no events inside them fit in.
std::uint32_t bits_of_longest_op(const TfliteMessage& message) {
  const auto& graphs = message.runtime_profile->subgraph_profiles;
  std::set<std::string_view> parents;
  for (const auto& graph : graphs) parents.insert(*graph.subgraph_name);
  std::int64_t longest = 0;
  for (const auto& graph : graphs) {
    const std::string path = graph.subgraph_name ? std::string(*graph.subgraph_name) + "/" : "";
    for (const auto& op : graph.per_op_profiles) {
      const std::int64_t ticks = *op.inference_microseconds->max;
      if (ticks > INT32_MAX) return 32;
      if (parents.count(path + std::string(*op.name)) == 0) longest = std::max(longest, ticks);
    }
  }
  std::uint32_t bits = 0;
  for (; longest != 0; longest >>= 1) ++bits;
  return bits;
}

// In version 1 the facts are in the body of the first frame, such as `runs=2 dropped=0 hz=8000`,
// and in fields of their own. Returns an error, or an empty string.
// Pre: `message` was decoded from `payload`, which the reading's profile owns.
std::string read_version_1(std::string_view header, std::string_view payload,
                           TfliteMessage& message, const Models& models, Reading& reading) {
  std::map<std::string_view, std::uint64_t> numbers;
  while (!header.empty()) {
    std::string_view item = take_until(header, ' ');
    const std::string_view key = take_until(item, '=');
    if (const auto value = take_decimal(item); value && item.empty()) numbers.emplace(key, *value);
  }
  if (numbers.count("runs") + numbers.count("dropped") + numbers.count("hz") != 3) {
    return "the dump has no runs, dropped and hz in its first line";
  }
  const std::uint64_t hz = numbers["hz"];
  const bool has_ticks = numbers["ticks"] == 1;
  if (hz > UINT32_MAX || (has_ticks && hz == 0))
    return "the dump has no rate from 1 to 4294967295 Hz";
  GrowingArena arena;
  AddedFields added;
  if (!decode(payload, added, arena).ok()) return "the dump's whole runs are damaged";
  if (has_ticks && !put_ticks_in(message, Bytes(payload), arena)) {
    return "the dump has ticks=1, and ops that lack their ticks";
  }
  detail::dump::Facts facts;
  facts.runs = numbers["runs"];
  facts.dropped_events = numbers["dropped"];
  facts.in_ticks = has_ticks || hz == 0;
  facts.tick_hz = static_cast<std::uint32_t>(hz);
  if (numbers["span"] != 0) facts.counter_bits = bits_of_longest_op(message);
  facts.whole_runs = std::move(added.whole_runs);
  facts.arena_bytes = added.arena_bytes;
  facts.has_late_events = added.has_late_events;
  std::string plain;  // the message without the added fields
  for (Reader reader{Bytes(payload)}; reader.next();) {
    if (reader.number() >= 1000 && reader.number() <= detail::dump::facts_number) continue;
    plain += payload.substr(reader.offset(), reader.field().size());
  }
  if (hz != 0) reading.message_bytes = std::move(plain);
  return read_dump(message, facts, models, reading.profile);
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
    // Frames leave out an op's name, such as "CONV_2D:3".
    for_each_op(message, arena, [&texts = profile.texts](detail::dump::Op& op) {
      const std::string type(*op.node_type);
      op.name = borrow(texts.keep(type + ':' + std::to_string(*op.run_order)));
    });
    reading.error = read_dump(message, models, profile);
  }
  return reading;
}

}  // namespace profwire::tool
