// Reads a dump in version 1 of the console frames. See docs/console-frames.md.
#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <profwire/codec/decode.hpp>
#include <profwire/wire/reader.hpp>

#include "tool/common/strings.hpp"
#include "tool/read/frames/frame_reader.hpp"

namespace profwire::tool {
namespace version_1 {
namespace {

using detail::dump::Stat;

// What version 1 adds to TFLite's message.
struct Added {
  Box<Stat> whole_runs;
  Optional<std::uint64_t> arena_bytes;
  Optional<bool> has_late_events;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Added> /*type*/) {
  return proto2("Added",
                field<1000, &Added::whole_runs>("whole_runs"),
                field<1001, &Added::arena_bytes>("arena_bytes"),
                field<1002, &Added::has_late_events>("has_late_events"));
}

using Header = std::map<std::string_view, std::uint64_t>;

Header numbers_in(std::string_view text) {
  Header header;
  while (!text.empty()) {
    std::string_view item = take_until(text, ' ');
    const std::string_view key = take_until(item, '=');
    const auto value = take_decimal(item);
    if (value && item.empty()) header.emplace(key, *value);
  }
  return header;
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

// With ticks=1, an op has its statistics twice: in ticks, and then in microseconds, which is all
// that decoding leaves. Returns false if an op lacks its ticks.
bool put_ticks_in(TfliteMessage& message, Bytes payload, GrowingArena& arena) {
  // The path is runtime_profile.subgraph_profiles.per_op_profiles.
  const std::vector<Bytes> ops = submessages(submessages(submessages({payload}, 3), 1), 3);
  std::size_t next = 0;
  for (auto& graph : message.runtime_profile.ensure(arena).subgraph_profiles) {
    for (auto& op : graph.per_op_profiles) {
      const std::vector<Bytes> times = submessages({ops[next++]}, 2);
      Stat& ticks = op.inference_microseconds.ensure(arena);
      if (times.size() != 2 || !decode(times[0], ticks, arena).ok()) return false;
    }
  }
  return true;
}

// The header gives no width, but from 50% on it has the longest op's share of the period. The
// period is then the least power of two that the ops with no events inside them fit in.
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

// Pre: the payload decodes.
std::string without_added_fields(std::string_view payload) {
  std::string message;
  for (Reader reader{Bytes(payload)}; reader.next();) {
    if (reader.number() >= 1000 && reader.number() <= detail::dump::facts_number) continue;
    message += payload.substr(reader.offset(), reader.field().size());
  }
  return message;
}

}  // namespace
}  // namespace version_1

std::string read_version_1(std::string_view header, std::string_view payload,
                           TfliteMessage& message, const Models& models, Reading& reading) {
  version_1::Header numbers = version_1::numbers_in(header);
  if (numbers.count("runs") + numbers.count("dropped") + numbers.count("hz") != 3) {
    return "the dump has no runs, dropped and hz in its first line";
  }
  const std::uint64_t hz = numbers["hz"];
  const bool has_ticks = numbers["ticks"] == 1;
  if (hz > UINT32_MAX || (has_ticks && hz == 0))
    return "the dump has no rate from 1 to 4294967295 Hz";
  GrowingArena arena;
  version_1::Added added;
  if (!decode(payload, added, arena).ok()) return "the dump's whole runs are damaged";
  if (has_ticks && !version_1::put_ticks_in(message, Bytes(payload), arena)) {
    return "the dump has ticks=1, and ops that lack their ticks";
  }
  detail::dump::Facts facts;
  facts.runs = numbers["runs"];
  facts.dropped_events = numbers["dropped"];
  facts.in_ticks = has_ticks || hz == 0;
  facts.tick_hz = static_cast<std::uint32_t>(hz);
  if (numbers["span"] != 0) facts.counter_bits = version_1::bits_of_longest_op(message);
  facts.whole_runs = std::move(added.whole_runs);
  facts.arena_bytes = added.arena_bytes;
  facts.has_late_events = added.has_late_events;
  if (hz != 0) reading.message_bytes = version_1::without_added_fields(payload);
  return read_dump(message, facts, models, reading.profile);
}

}  // namespace profwire::tool
