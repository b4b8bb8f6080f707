#include "formats/diagnose/survey.hpp"

#include <algorithm>
#include <vector>

#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/diagnose/scope.hpp"
#include "formats/diagnose/thresholds.hpp"

namespace profwire::detail::diagnose {
namespace {

// A submessage that is read as a string gives itself away by its tags and lengths.
bool has_binary_bytes(Bytes text) {
  if (!text.empty() && text[0] == '\n') return true;
  return std::any_of(text.begin(), text.end(), [](std::uint8_t byte) {
    return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
  });
}

bool is_whole_run(Bytes run, WireType element) {
  if (element != WireType::varint) return run.size() % (element == WireType::fixed32 ? 4 : 8) == 0;
  std::size_t unfinished = 0;
  for (const std::uint8_t byte : run) {
    unfinished = byte < 0x80 ? 0 : unfinished + 1;
    if (unfinished == max_varint_size) return false;
  }
  return unfinished == 0;
}

class Surveyor {
 public:
  Surveyor(Bytes input, Survey& survey, std::uint32_t max_depth)
      : input_(input), survey_(survey), max_depth_(max_depth), in_{input.begin(), input.end()} {
    levels_.push_back({{survey.type, nullptr}, 0, open_ended, 0, 0});
  }

  void run(Patience patience) {
    while (!levels_.empty()) {
      field_ = offset();
      if (in_.left() == 0) {
        finish_level();
      } else {
        read_field();
      }
      if (patience == Patience::while_it_may_fit && is_hopeless()) {
        survey_.abandoned = true;
        return;
      }
    }
  }

 private:
  static constexpr std::uint64_t open_ended = UINT64_MAX;

  struct Level {
    Scope scope;
    std::size_t field;   // the offset of the field that opened it
    std::uint64_t end;   // as its length says, which may be past the input's; a group's parent's
    std::uint64_t seen;  // a bit for each of the first 64 declared fields
    std::uint32_t group_tag;
  };

  std::size_t offset() const { return static_cast<std::size_t>(in_.at - input_.begin()); }

  bool is_hopeless() const {
    return threshold::is_hopeless(survey_.known, survey_.conflicting, survey_.fault_count);
  }

  void note(Flaw flaw, std::uint64_t value = 0) {
    if (flaw != Flaw::cut_off) ++survey_.fault_count;
    if (!survey_.fault) survey_.fault = Fault{flaw, field_, value, missing_bytes_};
  }

  // Gives up the innermost message, since nothing more in it can be told apart.
  void fail(Flaw flaw, std::uint64_t value = 0) {
    note(flaw, value);
    while (levels_.back().group_tag != 0) levels_.pop_back();
    if (levels_.back().end > input_.size()) return levels_.clear();
    in_.at = in_.end;
    leave();
  }

  // The present field needs the bytes up to `end`, and they are not there.
  void fail_short(std::uint64_t end, bool is_exact) {
    if (end > levels_.back().end) {
      return fail(Flaw::overruns_message, is_exact ? end - levels_.back().end : 0);
    }
    note_missing(end);
    fail(Flaw::cut_off);
  }

  void note_missing(std::uint64_t end) {
    missing_bytes_ = std::max<std::uint64_t>(missing_bytes_, end - input_.size());
  }

  void place_end() {
    in_.end = input_.begin() + std::min<std::uint64_t>(levels_.back().end, input_.size());
  }

  void enter(const Level& level) {
    if (levels_.size() > max_depth_) return fail(Flaw::too_deep, max_depth_);
    survey_.depth = std::max(survey_.depth, static_cast<std::uint32_t>(levels_.size()));
    levels_.push_back(level);
    place_end();
  }

  void leave() {
    levels_.pop_back();
    if (!levels_.empty()) place_end();
  }

  void finish_level() {
    const Level& level = levels_.back();
    if (level.group_tag == 0 && (level.end == offset() || level.end == open_ended)) return leave();
    field_ = level.field;
    if (level.end == offset()) return fail(Flaw::unclosed_group);
    fail_short(offset() + 1, false);
  }

  bool read_number(std::size_t max_size, Flaw if_too_long, std::uint64_t& value) {
    if (in_.left() != 0 && *in_.at < 0x80) {
      value = *in_.at++;
      return true;
    }
    const StatusCode code = parse_varint(in_, max_size, value);
    if (code == StatusCode::malformed) fail(if_too_long);
    if (code == StatusCode::truncated) fail_short(offset() + in_.left() + 1, false);
    return code == StatusCode::ok;
  }

  void read_field() {
    std::uint64_t value = 0;
    if (!read_number(max_varint32_size, Flaw::tag_too_long, value)) return;
    const auto tag = static_cast<std::uint32_t>(value);
    if (tag != value) return fail(Flaw::tag_too_long);
    if (number_of(tag) == 0) return fail(Flaw::field_number_zero);

    const Expected expected = levels_.back().scope.expect(number_of(tag));
    switch (const WireType wire_type = wire_type_of(tag)) {
      case WireType::varint:
        if (read_number(max_varint_size, Flaw::varint_too_long, value)) count(expected, wire_type);
        return;
      case WireType::fixed32:
      case WireType::fixed64: {
        const std::size_t size = wire_type == WireType::fixed32 ? 4 : 8;
        if (size > in_.left()) return fail_short(std::uint64_t{offset()} + size, true);
        in_.at += size;
        return count(expected, wire_type);
      }
      case WireType::length_delimited: return read_payload(expected);
      case WireType::start_group:
        count(expected, wire_type);
        return enter({{}, field_, levels_.back().end, 0, tag});
      case WireType::end_group:
        return levels_.back().group_tag + 1 == tag ? leave() : fail(Flaw::stray_group_end);
    }
    fail(Flaw::bad_wire_type, tag & 7U);
  }

  void read_payload(const Expected& expected) {
    constexpr WireType wire_type = WireType::length_delimited;
    std::uint64_t length = 0;
    if (!read_number(max_varint32_size, Flaw::length_too_large, length)) return;
    if (length > max_message_size) return fail(Flaw::length_too_large);
    const std::uint64_t end = offset() + length;
    const Scope scope = levels_.back().scope;

    if (expected.type == FieldType::message && end <= levels_.back().end) {
      if (end > input_.size()) note_missing(end);
      // An entry is no field of the schema: its key and its value are.
      const Scope inside = scope.inside(expected);
      if (inside.map == nullptr) count(expected, wire_type);
      return enter({inside, field_, end, 0, 0});
    }
    if (length > in_.left()) return fail_short(end, true);
    const Bytes payload(in_.at, static_cast<std::size_t>(length));
    in_.at = payload.end();

    bool is_doubtful = false;
    if (expected.type == FieldType::string) {
      const bool is_text = is_valid_utf8(payload);
      if (!is_text && scope.message->syntax == Syntax::proto3) {
        return note(Flaw::invalid_utf8, end_of_valid_utf8(payload));
      }
      is_doubtful = !is_text || has_binary_bytes(payload);
    } else if (expected.is_packed_run(wire_type) &&
               !is_whole_run(payload, wire_type_for(expected.type))) {
      return note(Flaw::ragged_packed_run);
    }
    count(expected, wire_type, is_doubtful);
  }

  void count(const Expected& expected, WireType wire_type, bool is_doubtful = false) {
    Level& level = levels_.back();
    if (expected.accepts(wire_type)) {
      const bool is_tracked = !expected.repeats && expected.position < 64;
      const std::uint64_t mark = is_tracked ? std::uint64_t{1} << expected.position : 0;
      const bool is_known = !is_doubtful && (level.seen & mark) == 0;
      level.seen |= mark;
      ++(is_known ? survey_.known : survey_.doubtful);
      if (is_known) return;
    } else if (level.group_tag == 0) {
      const bool conflicts = expected.field != nullptr || level.scope.map != nullptr;
      ++(conflicts ? survey_.conflicting : survey_.undeclared);
      if (!survey_.first_unknown) survey_.first_unknown = field_;
    }
    survey_.foreign_bytes += offset() - field_;
  }

  Bytes input_;
  Survey& survey_;
  std::uint32_t max_depth_;
  Cursor in_;  // ends with the innermost level, or with the input if that is sooner
  std::size_t field_ = 0;
  std::uint64_t missing_bytes_ = 0;
  std::vector<Level> levels_;
};

}  // namespace

void survey_more(Bytes input, Survey& survey, std::uint32_t max_depth, Patience patience) {
  survey.size += input.size();
  if (!input.empty() && !survey.abandoned) Surveyor(input, survey, max_depth).run(patience);
}

std::size_t end_of_valid_utf8(Bytes text) {
  std::size_t at = 0;
  while (at != text.size()) {
    const std::size_t size = utf8_character_size(text.begin() + at, text.end());
    if (size == 0) break;
    at += size;
  }
  return at;
}

}  // namespace profwire::detail::diagnose
