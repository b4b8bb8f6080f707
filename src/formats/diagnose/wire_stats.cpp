#include "formats/diagnose/wire_stats.hpp"

#include <string_view>
#include <tuple>

#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/common/field_path.hpp"
#include "formats/common/unicode.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {
namespace {

struct ExpectedField {
  const FieldDescriptor* field = nullptr;  // null if undeclared; inside an entry, the map field
  FieldType type = FieldType::none;        // `message` for a map, whose entries are messages
  bool repeats = false;

  bool is_packed_list(WireType wire_type) const {
    return repeats && wire_type == WireType::length_delimited && wire_type_for(type) != wire_type;
  }
  bool accepts(WireType wire_type) const {
    return field != nullptr && (wire_type == wire_type_for(type) || is_packed_list(wire_type));
  }
};

// What is being read: a message, or the entry of a map. Inside an unknown group both are null.
struct SchemaScope {
  const MessageDescriptor* message = nullptr;
  const FieldDescriptor* map = nullptr;

  ExpectedField expect(std::uint32_t number) const {
    if (map != nullptr && number <= 2) return {map, number == 1 ? map->key_type : map->type};
    const FieldDescriptor* const field = message != nullptr ? message->find(number) : nullptr;
    if (field == nullptr) return {};
    const FieldType type = field->shape == Shape::map ? FieldType::message : field->type;
    return {field, type, !field->is_singular()};
  }

  // Pre: expected.type is message.
  SchemaScope inside(const ExpectedField& expected) const {
    if (map == nullptr && expected.field->shape == Shape::map) return {nullptr, expected.field};
    return {&expected.field->message_type(), nullptr};
  }
};

bool has_only_whole_values(Bytes packed_list, WireType element) {
  std::uint64_t value = 0;
  for (Cursor in{packed_list.begin(), packed_list.end()}; in.left() != 0;) {
    if (parse_value(in, element, value) != StatusCode::ok) return false;
  }
  return true;
}

class WireStatsCollector {
 public:
  WireStatsCollector(Bytes input, WireStats& stats, std::uint32_t max_depth)
      : input_(input), stats_(stats), max_depth_(max_depth), in_{input.begin(), input.end()} {}

  void collect() {
    frames_.push_back({{stats_.type, nullptr}, 0, open_ended, 0});
    while (!frames_.empty()) {
      field_start_ = offset();
      in_.end = input_.begin() + std::min<std::uint64_t>(frames_.back().end, input_.size());
      in_.left() != 0 ? read_field() : finish_frame();
    }
  }

 private:
  static constexpr std::uint64_t open_ended = UINT64_MAX;

  // A message, map entry or group that is being read.
  struct Frame {
    SchemaScope scope;
    std::size_t start;  // the offset of the field that holds it
    // Where its length says that it ends, which may be past the end of the input. The root is
    // `open_ended`. A group has no length, and takes its parent's end.
    std::uint64_t end;
    std::uint32_t end_tag;  // of a group, and otherwise 0
  };

  std::size_t offset() const { return static_cast<std::size_t>(in_.at - input_.begin()); }

  void record_error(StatusCode code, std::string_view cause) {
    stats_.is_malformed |= code != StatusCode::truncated;
    if (!stats_.error) stats_.error = {code, field_start_, std::string(cause), missing_bytes_};
  }

  // Also skips the rest of the innermost message, where the start of the next field is now unknown.
  void fail(std::string_view cause, StatusCode code = StatusCode::malformed) {
    record_error(code, cause);
    while (frames_.back().end_tag != 0) frames_.pop_back();
    if (frames_.back().end > input_.size()) return frames_.clear();
    in_.at = in_.end;
    frames_.pop_back();
  }

  // The current field needs the bytes up to `end`, which its message or the input does not have.
  void fail_past_end(std::uint64_t end) {
    if (end > frames_.back().end) {
      return fail("the field is malformed: it runs past the end of the message that holds it");
    }
    missing_bytes_ = std::max<std::uint64_t>(missing_bytes_, end - input_.size());
    fail({}, StatusCode::truncated);
  }

  bool passes(StatusCode code, std::string_view cause_if_malformed) {
    if (code == StatusCode::malformed) fail(cause_if_malformed);
    if (code == StatusCode::truncated) fail_past_end(offset() + in_.left() + 1);
    return code == StatusCode::ok;
  }

  void enter(const Frame& frame) {
    if (frames_.size() > max_depth_) return fail({}, StatusCode::too_deep);
    stats_.depth = std::max(stats_.depth, static_cast<std::uint32_t>(frames_.size()));
    frames_.push_back(frame);
  }

  void finish_frame() {
    const Frame& frame = frames_.back();
    const bool is_whole = frame.end_tag == 0 && (frame.end == offset() || frame.end == open_ended);
    field_start_ = frame.start;
    is_whole ? frames_.pop_back() : fail_past_end(offset() + 1);
  }

  void read_field() {
    std::uint32_t tag = 0;
    constexpr std::string_view bad_tag = "the tag is malformed: no field has that number and type";
    if (!passes(parse_tag(in_, tag), bad_tag)) return;
    if (tag == frames_.back().end_tag) return frames_.pop_back();
    const ExpectedField expected = frames_.back().scope.expect(number_of(tag));
    switch (const WireType wire_type = wire_type_of(tag)) {
      case WireType::length_delimited: return read_payload(expected);
      case WireType::end_group: return fail("the tag is malformed: it ends no open group");
      case WireType::start_group:
        count(expected, wire_type);
        return enter({{}, field_start_, frames_.back().end, tag + 1});  // wire type 4 follows 3
      default:
        std::uint64_t value = 0;
        if (passes(parse_value(in_, wire_type, value), "the varint is malformed: it is too long")) {
          count(expected, wire_type, value == 0);
        }
    }
  }

  void read_payload(const ExpectedField& expected) {
    constexpr WireType wire_type = WireType::length_delimited;
    constexpr std::string_view bad_length = "the length is malformed, or over 2 GiB - 1";
    std::uint64_t length = 0;
    if (!passes(parse_varint(in_, max_varint32_size, length), bad_length)) return;
    if (length > max_message_size) return fail(bad_length);
    const std::uint64_t end = offset() + length;
    if (end > frames_.back().end) return fail_past_end(end);

    if (expected.type == FieldType::message) {
      if (end > input_.size()) missing_bytes_ = std::max(missing_bytes_, end - input_.size());
      count(expected, wire_type);
      const SchemaScope inside = frames_.back().scope.inside(expected);
      if (inside.map != nullptr) --stats_.known;  // an entry's key and value count in its place
      return enter({inside, field_start_, end, 0});
    }
    const Bytes payload(in_.at, std::min(static_cast<std::size_t>(length), in_.left()));
    const bool is_string = expected.type == FieldType::string;
    in_.at = payload.end();
    if (payload.size() != length) {
      const bool is_cut_text = frames_.size() > 1 && is_string && is_text(payload);
      if (is_cut_text) stats_.known_bytes += offset() - field_start_;
      fail_past_end(end);
    } else if (is_string && !is_text(payload)) {
      if (expected.field->checks_utf8() && !is_valid_utf8(payload)) {
        return record_error(StatusCode::invalid_utf8,
                            invalid_utf8_cause(end_of_valid_utf8(payload)));
      }
      ++stats_.not_text;
    } else if (!expected.is_packed_list(wire_type)) {
      count(expected, wire_type, payload.empty());
    } else if (has_only_whole_values(payload, wire_type_for(expected.type))) {
      count(expected, wire_type);
      stats_.known_bytes -= payload.size();
    } else {
      record_error(StatusCode::malformed, "the packed list is malformed: a value is not whole");
    }
  }

  // Counts the field from its start up to the current offset.
  void count(const ExpectedField& expected, WireType wire_type, bool is_zero = false) {
    if (expected.accepts(wire_type)) {
      ++stats_.known;
      stats_.known_bytes += offset() - field_start_;
      stats_.has_needless_zero |= is_zero && expected.field->shape == Shape::implicit_presence;
    } else if (frames_.back().end_tag == 0) {
      const bool conflicts = expected.field != nullptr || frames_.back().scope.map != nullptr;
      ++(conflicts ? stats_.conflicting : stats_.undeclared);
      if (!stats_.first_unknown) stats_.first_unknown = field_start_;
      if (conflicts && stats_.conflicting == 1) stats_.first_conflict = field_start_;
    }
  }

  Bytes input_;
  WireStats& stats_;
  std::uint32_t max_depth_;
  Cursor in_;  // ends where the innermost frame does, or the input if that is sooner
  std::size_t field_start_ = 0;
  std::uint64_t missing_bytes_ = 0;
  std::vector<Frame> frames_;
};

// Converts an integer key from its form on the wire to the form that AnyValue holds.
std::uint64_t key_bits(FieldType type, std::uint64_t wire_bits) {
  const auto low = static_cast<std::uint32_t>(wire_bits);
  const auto widen = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  if (type == FieldType::sint64) return widen(zigzag_decode64(wire_bits));
  if (type == FieldType::sint32) return widen(zigzag_decode32(low));
  if (stored_as(type) == FieldType::int32) return widen(static_cast<std::int32_t>(low));
  return stored_as(type) == FieldType::uint32 ? low : wire_bits;
}

// Adds map[key], or only the map's name if the entry has no key before its end or its damage.
void push_entry(PathBuilder& path, const FieldDescriptor& map, Bytes entry) {
  for (Reader reader(entry); reader.next();) {
    if (reader.number() != 1 || reader.wire_type() != wire_type_for(map.key_type)) continue;
    const auto text = make_str(reader.payload().data(), reader.payload().size());
    return path.push_key(map, {key_bits(map.key_type, reader.value()), text, nullptr});
  }
  path.push(map.name);
}

std::size_t count_occurrences(Bytes fields, std::uint32_t number, WireType wire_type) {
  std::size_t count = 0;
  for (Reader reader(fields, UINT32_MAX); reader.next();) {
    if (reader.number() == number && reader.wire_type() == wire_type) ++count;
  }
  return count;
}

}  // namespace

WireStats wire_stats_of(const std::vector<Bytes>& messages, const MessageDescriptor& type,
                        std::uint32_t max_depth) {
  WireStats stats;
  stats.type = &type;
  for (const Bytes message : messages) {
    stats.size += message.size();
    if (!message.empty()) WireStatsCollector(message, stats, max_depth).collect();
  }
  return stats;
}

std::vector<WireStats> best_readings(const std::vector<Bytes>& messages,
                                     const Candidates& candidates, std::uint32_t max_depth) {
  const auto merit = [](const WireStats& stats) {
    return std::tuple(stats.known_bytes, stats.is_sound(), !stats.has_needless_zero);
  };
  std::vector<WireStats> best;
  for (const MessageDescriptor* const type : candidates) {
    const WireStats stats = wire_stats_of(messages, *type, max_depth);
    if (!best.empty() && merit(stats) > merit(best[0])) best.clear();
    if (best.empty() || merit(stats) == merit(best[0])) best.push_back(stats);
  }
  return best;
}

std::string path_at(Bytes input, const MessageDescriptor& type, std::size_t offset) {
  if (offset >= input.size()) return {};
  const std::uint8_t* const target = input.begin() + offset;
  PathBuilder path;
  SchemaScope scope{&type, nullptr};
  for (Cursor in{input.begin(), input.end()}; in.at <= target && target < in.end;) {
    // Of the bytes before the target, the field that contains it is the first that is not whole.
    const Bytes before(in.at, static_cast<std::size_t>(target - in.at));
    const Bytes earlier(in.at, end_of_whole_fields(before));
    in.at = earlier.end();
    std::uint32_t tag = 0;
    if (parse_tag(in, tag) != StatusCode::ok || wire_type_of(tag) == WireType::end_group) break;
    const WireType wire_type = wire_type_of(tag);
    const ExpectedField expected = scope.expect(number_of(tag));
    if (!expected.accepts(wire_type)) {
      path.push("(field " + std::to_string(number_of(tag)) + ')');
      break;
    }
    // What is no message, or has no valid length, has nothing in it to go on with.
    std::uint64_t length = 0;
    if (expected.type == FieldType::message) parse_varint(in, max_varint32_size, length);
    in.end = in.at + std::min<std::uint64_t>(length, in.left());

    const FieldDescriptor& field = *expected.field;
    if (scope.map != nullptr) {
      // This is an entry's key or value. The path already ends in map[key], which stands for both.
    } else if (field.shape == Shape::map) {
      push_entry(path, field, Bytes(in.at, in.left()));
    } else if (expected.repeats && !expected.is_packed_list(wire_type)) {
      path.push(field.name, count_occurrences(earlier, field.number, wire_type));
    } else {
      path.push(field.name);
    }
    if (expected.type == FieldType::message) scope = scope.inside(expected);
  }
  return path.to_string();
}

std::size_t end_of_whole_fields(Bytes input) {
  Reader reader(input, UINT32_MAX);
  while (reader.next()) {
  }
  return reader.offset();
}

bool is_text(Bytes bytes) {
  const auto is_control = [](std::uint8_t byte) {
    return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
  };
  return bytes.empty() ||
         (bytes[0] != '\n' && std::none_of(bytes.begin(), bytes.end(), is_control) &&
          is_valid_utf8(bytes));
}

}  // namespace profwire::detail::diagnose
