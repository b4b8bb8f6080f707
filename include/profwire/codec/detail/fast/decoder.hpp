// The state of one decode, and the parts of decoding that do not depend on the message's type.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/values/status.hpp>
#include <profwire/values/unknown_fields.hpp>
#include <profwire/wire/detail/skip.hpp>

namespace profwire::detail {

// Fields are matched by a hint: the next two bytes of input, which hold any tag up to field 2047.
// Every field has at least two bytes, so a hint also vouches for the byte after a one-byte tag.
PROFWIRE_DETAIL_HOT std::uint32_t peek_hint(const Cursor& in) {
  return PROFWIRE_DETAIL_LIKELY(in.left() >= 2) ? load_little<std::uint16_t>(in.at) : 0U;
}

// The hint for a tag. One that is too long to peek at gets a value that only Decoder::resume gives.
constexpr std::uint32_t hint_for(std::uint32_t tag) {
  if (tag < 0x80) return tag;
  if (tag < 0x4000) return (tag & 0x7FU) | 0x80U | ((tag >> 7U) << 8U);
  return 0x10000;
}

// The bytes between where a hint is taken and the value.
constexpr std::size_t hint_size(std::uint32_t tag) {
  return tag < 0x80 ? 1 : (tag < 0x4000 ? 2 : 0);
}

class Decoder {
 public:
  PROFWIRE_DETAIL_INLINE Decoder(Arena& the_arena, const std::uint8_t* input,
                                 std::uint32_t max_depth, bool copies_strings)
      : arena(the_arena), depth_left(max_depth), copy_strings(copies_strings), input_(input) {}

  Arena& arena;
  std::uint32_t depth_left;
  // The tag that resume() stopped at.
  std::uint32_t resumed_tag = 0;
  bool copy_strings;

  // Records a fault in the field that ends at or after `at`, and starts before it. Faults in the
  // wire format are not recorded: blame() finds them again, which keeps the hot path free of codes.
  PROFWIRE_DETAIL_COLD bool fail(StatusCode code, const std::uint8_t* at) {
    code_ = code;
    fault_at_ = at;
    return false;
  }

  PROFWIRE_DETAIL_COLD bool fail_to_allocate(const std::uint8_t* at) {
    return fail(MemoryLimit::failure(arena), at);
  }

  // Before a submessage or map entry that ends at `end`; leave() comes after it.
  PROFWIRE_DETAIL_INLINE bool enter(const std::uint8_t* end) {
    if (PROFWIRE_DETAIL_UNLIKELY(depth_left == 0)) return fail(StatusCode::too_deep, end);
    --depth_left;
    return true;
  }
  PROFWIRE_DETAIL_INLINE void leave() { ++depth_left; }

  // Each message calls this on the way out of a failure. The innermost one finds the field.
  PROFWIRE_DETAIL_COLD bool blame(const std::uint8_t* begin, const std::uint8_t* end) {
    Cursor in{begin, end};
    while (status_.ok()) {
      const std::uint8_t* const field = in.at;
      std::uint32_t tag = 0;
      StatusCode code = parse_tag(in, tag);
      if (code == StatusCode::ok) {
        code = skip_value(in, tag, depth_left);
      } else {
        tag = 0;
      }
      // Only the input's own end cuts a field off; to cross a parent's end is malformed.
      const bool cut_off = code == StatusCode::truncated || code == StatusCode::too_large;
      if (cut_off && begin != input_) code = StatusCode::malformed;
      if (code == StatusCode::ok && fault_at_ != nullptr && in.at >= fault_at_) code = code_;
      status_ = Status(code, static_cast<std::size_t>(field - input_), number_of(tag));
    }
    return false;
  }

  Status status() const { return status_; }

  // The slow path, for whatever the pass in field order left: an unknown field, one that is out of
  // order, or a padded or long tag. Keeps unknown fields, unless `unknown` is null, up to the next
  // of `known_tags` (which ends with 0). Returns where to go on, with resumed_tag set; null on
  // failure.
  PROFWIRE_DETAIL_NOINLINE const std::uint8_t* resume(const std::uint8_t* at,
                                                      const std::uint8_t* end,
                                                      const std::uint32_t* known_tags,
                                                      UnknownFields* unknown) {
    for (Cursor in{at, end}; in.left() != 0;) {
      const std::uint8_t* const field = in.at;
      if (parse_tag(in, resumed_tag) != StatusCode::ok || in.left() == 0) return nullptr;
      for (const std::uint32_t* known = known_tags; *known != 0; ++known) {
        if (*known == resumed_tag) return in.at - hint_size(resumed_tag);
      }
      if (skip_value(in, resumed_tag, depth_left) != StatusCode::ok) return nullptr;
      const Bytes bytes(field, static_cast<std::size_t>(in.at - field));
      if (unknown != nullptr && !append_unknown(*unknown, bytes, arena)) {
        fail_to_allocate(in.at);
        return nullptr;
      }
    }
    resumed_tag = 0;
    return end;
  }

  // Moves a value that a closed enum does not list to the unknown fields.
  PROFWIRE_DETAIL_COLD bool keep_unlisted(UnknownFields& unknown, std::uint32_t tag, Cursor value) {
    std::uint8_t* const room = extend_unknown(unknown, varint_size(tag) + value.left(), arena);
    if (room == nullptr) return fail_to_allocate(value.end);
    copy_bytes(write_varint(room, tag), value.at, value.left());
    return true;
  }

  // Null on failure.
  PROFWIRE_DETAIL_NOINLINE const std::uint8_t* copy_text(const std::uint8_t* at, std::size_t size) {
    if (size == 0) return reinterpret_cast<const std::uint8_t*>("");
    void* const copy = arena.allocate(size);
    if (copy != nullptr) {
      copy_bytes(copy, at, size);
    } else {
      fail_to_allocate(at);
    }
    return static_cast<const std::uint8_t*>(copy);
  }

  // A later part of a split message may still bring the field, so this is only a suspicion.
  PROFWIRE_DETAIL_COLD void suspect_missing(std::uint32_t number, const std::uint8_t* message) {
    if (!suspicion_.ok()) return;
    suspicion_ =
        Status(StatusCode::missing_required, static_cast<std::size_t>(message - input_), number);
  }

  Status suspicion() const { return suspicion_; }

 private:
  const std::uint8_t* input_;
  const std::uint8_t* fault_at_ = nullptr;
  StatusCode code_ = StatusCode::ok;
  Status status_;
  Status suspicion_;
};

template <std::uint32_t Tag>
PROFWIRE_DETAIL_INLINE bool is_next(std::uint32_t hint, [[maybe_unused]] const Cursor& in,
                                    [[maybe_unused]] const Decoder& decoder) {
  if constexpr (hint_size(Tag) == 1) {
    return static_cast<std::uint8_t>(hint) == Tag;
  } else if constexpr (hint_size(Tag) == 2) {
    return hint == hint_for(Tag) && PROFWIRE_DETAIL_LIKELY(in.left() > 2);
  } else {
    return hint == hint_for(Tag) && decoder.resumed_tag == Tag;
  }
}

// Length-delimited fields with one tag that stand in a row. They are counted first, so that their
// list is allocated once and exactly.
struct Run {
  const std::uint8_t* end;  // of the last one
  std::size_t count;
};

// A tag that is too long for a hint makes runs of one, where its size is never used.
constexpr std::size_t tag_size_in_run(std::uint32_t hint) { return hint < 0x80 ? 1 : 2; }

// Pre: `in` is just past the first one. A malformed one ends the run, and fails in its own turn.
PROFWIRE_DETAIL_HOT Run find_run(Cursor in, std::uint32_t hint) {
  const std::size_t tag_size = tag_size_in_run(hint);
  const std::uint32_t mask = hint < 0x80 ? 0xFFU : 0xFFFFU;
  std::size_t count = 1;
  while (in.left() > tag_size && (load_little<std::uint16_t>(in.at) & mask) == hint) {
    Cursor next{in.at + tag_size, in.end};
    Cursor payload{};
    if (!read_payload(next, payload)) break;
    in.at = next.at;
    ++count;
  }
  return {in.at, count};
}

struct ClaimedRun {
  const std::uint8_t* end;
  void* first_element;  // null on failure
};

// Finds a run as find_run does, and lengthens `list` by its count.
PROFWIRE_DETAIL_HOT ClaimedRun claim_run(Cursor in, std::uint32_t hint, RawList& list,
                                         std::size_t element_size, Decoder& decoder) {
  const Run run = find_run(in, hint);
  if (!reserve_more(list, run.count, element_size, decoder.arena)) {
    decoder.fail_to_allocate(in.at);
    return {run.end, nullptr};
  }
  void* const first = static_cast<unsigned char*>(list.data) + list.size * element_size;
  list.size += static_cast<std::uint32_t>(run.count);
  return {run.end, first};
}

// The same, compiled once, for elements that are large enough to hide a call's cost.
PROFWIRE_DETAIL_NOINLINE ClaimedRun call_claim_run(Cursor in, std::uint32_t hint, RawList& list,
                                                   std::size_t element_size, Decoder& decoder) {
  return claim_run(in, hint, list, element_size, decoder);
}

// The payload after the one that ends at `at`. Pre: find_run has checked it.
PROFWIRE_DETAIL_HOT Cursor next_in_run(const std::uint8_t* at, const std::uint8_t* run_end,
                                       std::size_t tag_size) {
  Cursor in{at + tag_size, run_end};
  if (favor_speed && PROFWIRE_DETAIL_LIKELY(*in.at < 0x80)) return {in.at + 1, in.at + 1 + *in.at};
  Cursor payload{};
  read_payload(in, payload);
  return payload;
}

}  // namespace profwire::detail
