// Gathers a printer's small writes into large pieces for a sink, and counts what they lose.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <profwire/formats/detail/erased.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/text/common/floats.hpp"
#include "formats/text/common/scanning.hpp"

namespace profwire::detail::textual {

// After a failure, further writes are dropped, so a printer need not check failed() after each one.
class PrintBuffer {
 public:
  static constexpr std::size_t capacity = std::size_t{32} << 10U;

  // `sink` must outlive this object.
  explicit PrintBuffer(const AnySink& sink) : sink_(sink) {}

  Losses losses;

  // Returns where up to `size` characters may be written. Pass the end of what was written to
  // advance(). Pre: size <= capacity.
  char* room(std::size_t size) {
    if (PROFWIRE_DETAIL_UNLIKELY(size > left())) flush();
    return at_;
  }
  void advance(char* to) { at_ = to; }

  void put(char c) {
    *room(1) = c;
    ++at_;
  }

  void put(std::string_view text) {
    if (PROFWIRE_DETAIL_UNLIKELY(text.size() > left())) return put_in_pieces(text);
    copy_bytes(at_, text.data(), text.size());
    at_ += text.size();
  }

  // Writes an integer or an enum's number from its bits in an AnyValue.
  void put_integer(FieldType type, std::uint64_t bits) {
    constexpr std::size_t longest = 20;
    char* const to = room(longest);
    at_ = type_traits.is_signed(type)
              ? std::to_chars(to, to + longest, static_cast<std::int64_t>(bits)).ptr
              : std::to_chars(to, to + longest, bits).ptr;
  }

  void put_float(FieldType type, std::uint64_t bits, bool as_json = false) {
    const FloatLayout layout = float_layout(type);
    if ((bits & ~layout.sign) > layout.infinity && bits != layout.plain_nan) ++losses.altered_nans;
    at_ = write_float(room(max_float_size), type, bits, as_json);
  }

  // Each byte that is not part of a valid UTF-8 character becomes U+FFFD, which counts as a loss.
  void put_json_string(std::string_view text) {
    if (!check_size(text)) return;
    bool is_valid = true;
    const char* unwritten = text.data();
    const char* const end = unwritten + text.size();
    put('"');
    for (const char* at = unwritten; (at = find_special(at, end, '"')) != end;) {
      const std::size_t size = character_size(at, end);
      if (size > 1) {
        at += size;
        continue;
      }
      put(between(unwritten, at));
      const std::size_t found = std::string_view("\"\\\b\f\n\r\t").find(*at);
      put(found != std::string_view::npos ? std::string{'\\', "\"\\bfnrt"[found]}
                                          : "\\u" + to_hex(size == 0 ? 0xFFFD : byte_of(*at), 4));
      is_valid = is_valid && size != 0;
      unwritten = ++at;
    }
    put(between(unwritten, end));
    put('"');
    if (!is_valid) ++losses.non_utf8_strings;
  }

  // A memset of constant size compiles to a few stores, so this writes more than it keeps.
  void indent(std::size_t level) {
    constexpr std::size_t step = 64;
    std::size_t count = 2 * level;
    for (; count > step; count -= step, at_ += step) std::memset(room(step), ' ', step);
    std::memset(room(step), ' ', step);
    at_ += count;
  }

  // Fails for a string that no message can hold, which may be one that a Str has cut short.
  bool check_size(std::string_view text) {
    if (text.size() > max_message_size) fail(StatusCode::too_large);
    return !failed();
  }

  // Returns false if groups in the fields nest deeper than `depth_left`.
  bool count_unknown(Bytes fields, std::uint32_t depth_left) {
    Reader reader(fields, depth_left);
    while (reader.next()) ++losses.unknown_fields;
    return reader.ok();
  }

  PROFWIRE_DETAIL_NOINLINE void flush() {
    const auto* const start = reinterpret_cast<const std::uint8_t*>(buffer_.get());
    if (!failed() && left() != capacity && !sink_(start, capacity - left())) {
      fail(StatusCode::io_error);
    }
    at_ = buffer_.get();
  }

  void fail(StatusCode code) { failure_ = code; }
  bool failed() const { return failure_ != StatusCode::ok; }

  // Flushes, and returns the outcome of a walk that ended with `status`.
  Result<Losses> finish(Status status) {
    flush();
    if (failed()) return Status(failure_);
    return status.ok() ? Result<Losses>(losses) : status;
  }

 private:
  std::size_t left() const { return static_cast<std::size_t>(buffer_.get() + capacity - at_); }

  PROFWIRE_DETAIL_NOINLINE void put_in_pieces(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), capacity))) {
      flush();
      put(text.substr(0, capacity));
    }
  }

  const AnySink& sink_;
  std::unique_ptr<char[]> buffer_{new char[capacity]};
  char* at_ = buffer_.get();
  StatusCode failure_ = StatusCode::ok;
};

struct StringSink {
  std::string text;

  bool operator()(Bytes bytes) {
    text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return true;
  }

  // Returns the text. After a failure, a last line gives `cause`, or else the status in words.
  std::string finish(Status status, const std::string& cause = "") {
    if (status.ok()) return std::move(text);
    if (!text.empty() && text.back() != '\n') text += '\n';
    return text + "... " + (cause.empty() ? status.message() : cause) + '\n';
  }
};

}  // namespace profwire::detail::textual
