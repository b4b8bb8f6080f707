#include "formats/diagnose/wire_stats.hpp"

#include <algorithm>
#include <vector>

#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/common/unicode.hpp"
#include "formats/diagnose/scope.hpp"

namespace profwire::detail::diagnose {
namespace {

// Whether the payload of a packed list is a whole number of valid values.
bool has_only_whole_values(Bytes payload, WireType element) {
  if (element != WireType::varint) {
    return payload.size() % (element == WireType::fixed32 ? 4 : 8) == 0;
  }
  std::size_t unfinished = 0;
  for (const std::uint8_t byte : payload) {
    unfinished = byte < 0x80 ? 0 : unfinished + 1;
    if (unfinished == max_varint_size) return false;
  }
  return unfinished == 0;
}

class WireStatsCollector {
 public:
  WireStatsCollector(Bytes input, WireStats& stats, std::uint32_t max_depth)
      : input_(input), stats_(stats), max_depth_(max_depth), in_{input.begin(), input.end()} {
    frames_.push_back({{stats.type, nullptr}, 0, open_ended, 0});
  }

  void collect() {
    while (!frames_.empty()) {
      field_start_ = offset();
      if (in_.left() == 0) {
        finish_frame();
      } else {
        read_field();
      }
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
    std::uint32_t group_tag;  // the start tag of a group, and otherwise 0
  };

  std::size_t offset() const { return static_cast<std::size_t>(in_.at - input_.begin()); }

  void record_error(WireErrorKind kind, std::uint64_t value = 0) {
    if (kind != WireErrorKind::truncated) stats_.is_malformed = true;
    if (!stats_.error) stats_.error = WireError{kind, field_start_, value, missing_bytes_};
  }

  // Records an error and skips the rest of the innermost message, where the start of the next field
  // is no longer known.
  void fail(WireErrorKind kind, std::uint64_t value = 0) {
    record_error(kind, value);
    while (frames_.back().group_tag != 0) frames_.pop_back();
    if (frames_.back().end > input_.size()) return frames_.clear();
    in_.at = in_.end;
    leave();
  }

  // Fails because the current field needs the bytes up to `end`, which is past the end of its
  // message or of the input. `is_exact` is false if `end` is only a lower bound.
  void fail_past_end(std::uint64_t end, bool is_exact) {
    if (end > frames_.back().end) {
      return fail(WireErrorKind::overruns_message, is_exact ? end - frames_.back().end : 0);
    }
    note_missing(end);
    fail(WireErrorKind::truncated);
  }

  void note_missing(std::uint64_t end) {
    missing_bytes_ = std::max<std::uint64_t>(missing_bytes_, end - input_.size());
  }

  void update_limit() {
    in_.end = input_.begin() + std::min<std::uint64_t>(frames_.back().end, input_.size());
  }

  void enter(const Frame& frame) {
    if (frames_.size() > max_depth_) return fail(WireErrorKind::too_deep, max_depth_);
    stats_.depth = std::max(stats_.depth, static_cast<std::uint32_t>(frames_.size()));
    frames_.push_back(frame);
    update_limit();
  }

  void leave() {
    frames_.pop_back();
    if (!frames_.empty()) update_limit();
  }

  void finish_frame() {
    const Frame& frame = frames_.back();
    if (frame.group_tag == 0 && (frame.end == offset() || frame.end == open_ended)) return leave();
    field_start_ = frame.start;
    if (frame.end == offset()) return fail(WireErrorKind::unclosed_group);
    fail_past_end(offset() + 1, false);
  }

  bool read_varint(std::size_t max_size, WireErrorKind if_too_long, std::uint64_t& value) {
    if (in_.left() != 0 && *in_.at < 0x80) {
      value = *in_.at++;
      return true;
    }
    const StatusCode code = parse_varint(in_, max_size, value);
    if (code == StatusCode::malformed) fail(if_too_long);
    if (code == StatusCode::truncated) fail_past_end(offset() + in_.left() + 1, false);
    return code == StatusCode::ok;
  }

  void read_field() {
    std::uint64_t value = 0;
    if (!read_varint(max_varint32_size, WireErrorKind::tag_too_long, value)) return;
    const auto tag = static_cast<std::uint32_t>(value);
    if (tag != value) return fail(WireErrorKind::tag_too_long);
    if (number_of(tag) == 0) return fail(WireErrorKind::field_number_zero);

    const ExpectedField expected = frames_.back().scope.expect(number_of(tag));
    switch (const WireType wire_type = wire_type_of(tag)) {
      case WireType::varint:
        if (read_varint(max_varint_size, WireErrorKind::varint_too_long, value)) {
          count(expected, wire_type, value == 0);
        }
        return;
      case WireType::fixed32:
      case WireType::fixed64: {
        const std::size_t size = wire_type == WireType::fixed32 ? 4 : 8;
        if (size > in_.left()) return fail_past_end(std::uint64_t{offset()} + size, true);
        in_.at += size;
        return count(expected, wire_type);
      }
      case WireType::length_delimited: return read_payload(expected);
      case WireType::start_group:
        count(expected, wire_type);
        return enter({{}, field_start_, frames_.back().end, tag});
      case WireType::end_group:
        // A group's end tag is its start tag plus 1: the same number, with wire type 4 in place of
        // 3.
        return frames_.back().group_tag + 1 == tag ? leave() : fail(WireErrorKind::stray_group_end);
    }
    fail(WireErrorKind::bad_wire_type, tag & 7U);
  }

  void read_payload(const ExpectedField& expected) {
    constexpr WireType wire_type = WireType::length_delimited;
    std::uint64_t length = 0;
    if (!read_varint(max_varint32_size, WireErrorKind::length_too_large, length)) return;
    if (length > max_message_size) return fail(WireErrorKind::length_too_large);
    const std::uint64_t end = offset() + length;
    const SchemaScope scope = frames_.back().scope;

    if (expected.type == FieldType::message && end <= frames_.back().end) {
      if (end > input_.size()) note_missing(end);
      count(expected, wire_type);
      const SchemaScope inside = scope.inside(expected);
      if (inside.map != nullptr) --stats_.known;  // an entry's key and value count in its place
      return enter({inside, field_start_, end, 0});
    }
    if (length > in_.left()) {
      const bool is_cut_text = end <= frames_.back().end && frames_.size() > 1 &&
                               expected.type == FieldType::string &&
                               is_text(Bytes(in_.at, in_.left()));
      if (is_cut_text) stats_.known_bytes += input_.size() - field_start_;
      return fail_past_end(end, true);
    }
    const Bytes payload(in_.at, static_cast<std::size_t>(length));
    in_.at = payload.end();

    if (expected.type == FieldType::string && !is_text(payload)) {
      if (expected.field->checks_utf8() && !is_valid_utf8(payload)) {
        return record_error(WireErrorKind::invalid_utf8, end_of_valid_utf8(payload));
      }
      ++stats_.not_text;
    } else if (!expected.is_packed_list(wire_type)) {
      count(expected, wire_type, payload.empty());
    } else if (has_only_whole_values(payload, wire_type_for(expected.type))) {
      count(expected, wire_type);
      stats_.known_bytes -= payload.size();
    } else {
      record_error(WireErrorKind::incomplete_packed_value);
    }
  }

  // Counts the field from its start up to the current offset.
  void count(const ExpectedField& expected, WireType wire_type, bool is_zero = false) {
    const Frame& frame = frames_.back();
    if (expected.accepts(wire_type)) {
      ++stats_.known;
      stats_.known_bytes += offset() - field_start_;
      stats_.has_needless_zero |= is_zero && expected.field->shape == Shape::implicit_presence;
    } else if (frame.group_tag == 0) {
      const bool conflicts = expected.field != nullptr || frame.scope.map != nullptr;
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

}  // namespace

bool is_text(Bytes bytes) {
  const auto is_control = [](std::uint8_t byte) {
    return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
  };
  return bytes.empty() ||
         (bytes[0] != '\n' && std::none_of(bytes.begin(), bytes.end(), is_control) &&
          is_valid_utf8(bytes));
}

WireStats wire_stats_of(Bytes input, const MessageDescriptor& type, std::uint32_t max_depth) {
  return wire_stats_of_all({input}, type, max_depth);
}

WireStats wire_stats_of_all(const std::vector<Bytes>& messages, const MessageDescriptor& type,
                            std::uint32_t max_depth) {
  WireStats stats;
  stats.type = &type;
  for (const Bytes message : messages) {
    stats.size += message.size();
    if (!message.empty()) WireStatsCollector(message, stats, max_depth).collect();
  }
  return stats;
}

}  // namespace profwire::detail::diagnose
