// Prints a dump as console frames, which are lines of base64. See docs/console-frames.md.
//
//   @pw2 <the dump's CRC> <number>/<total> <36 bytes in base64>*<the line's CRC>
#pragma once

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/frame_format.hpp>
#include <profwire/values/detail/access.hpp>
#include <profwire/wire/detail/base64_digits.hpp>

namespace profwire::detail {

class FrameWriter {
 public:
  explicit FrameWriter(const AnySink& write) : write_(write) {}
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;

  // Every line carries the whole dump's CRC and number of lines, and there is no buffer for the
  // payload. So the lines are made twice: the first pass only finds those two, and the second
  // prints. If their CRCs differ, the recording changed in between, and the result is size_changed.
  // Pre: the payload is not empty.
  template <class Writer>
  PROFWIRE_DETAIL_INLINE StatusCode print(const Writer& payload) {
    const auto sink = erase_as<AnySink>(
        [this](const std::uint8_t* data, std::size_t size) { return put_payload(data, size); });
    for (;; dump_id_ = take(crc_), line_count_ = take(line_number_)) {
      StreamOutput out(sink, {});
      payload.write_to(out);
      if (!out.ok()) return out.code();
      if (payload_in_line_ != 0 && !end_line()) return StatusCode::io_error;
      if (is_printing()) return crc_ == dump_id_ ? StatusCode::ok : StatusCode::size_changed;
    }
  }

 private:
  // With 36 bytes, a line fits a terminal of 80 columns in a dump of up to 999 lines.
  static constexpr std::uint32_t bytes_per_line = 36;
  static constexpr std::size_t longest_line =
      sizeof "@pw2 01234567 59652324/59652324 *01234567\r\n" - 1 +
      std::size_t{bytes_per_line} / 3 * 4;

  bool is_printing() const { return line_count_ != 0; }

  PROFWIRE_DETAIL_INLINE void put(char character) { line_[line_size_++] = character; }

  PROFWIRE_DETAIL_NOINLINE void put(const char* label, std::uint32_t number) {
    while (*label != '\0') put(*label++);
    line_size_ = static_cast<std::uint8_t>(write_decimal(line_ + line_size_, number) - line_);
  }

  PROFWIRE_DETAIL_NOINLINE void put_hex(char before, std::uint32_t number) {
    put(before);
    for (int digit = 0; digit < 8; ++digit, number <<= 4U) put("0123456789abcdef"[number >> 28U]);
  }

  PROFWIRE_DETAIL_NOINLINE void begin_line() {
    line_size_ = 0;
    put(frame_marker, frame_version);
    put_hex(' ', dump_id_);
    put(" ", ++line_number_);
    put("/", line_count_);
    put(' ');
  }

  // Puts the last `size` bytes of the payload, from 1 to 3, as four characters of base64.
  PROFWIRE_DETAIL_NOINLINE void put_base64(unsigned size) {
    std::uint32_t bits = last_bytes_ << (32 - 8 * size);
    for (unsigned i = 0; i != 4; ++i, bits <<= 6U)
      put(i <= size ? base64_digits[bits >> 26U] : '=');
  }

  PROFWIRE_DETAIL_NOINLINE bool end_line() {
    if (const unsigned rest = take(payload_in_line_) % 3U) put_base64(rest);
    put_hex('*', frame_crc(line_, line_size_));
    put('\r');
    put('\n');
    return !is_printing() || write_(reinterpret_cast<const std::uint8_t*>(line_), line_size_);
  }

  PROFWIRE_DETAIL_INLINE bool put_payload(const std::uint8_t* data, std::size_t size) {
    crc_ = frame_crc(data, size, crc_);
    for (const std::uint8_t* const end = data + size; data != end; ++data) {
      if (payload_in_line_ == 0) begin_line();
      last_bytes_ = last_bytes_ << 8U | *data;
      if (++payload_in_line_ % 3U == 0) put_base64(3);
      if (payload_in_line_ == bytes_per_line && !end_line()) return false;
    }
    return true;
  }

  const AnySink& write_;
  std::uint32_t crc_ = 0;      // of the payload so far
  std::uint32_t dump_id_ = 0;  // the CRC from the first pass, which names the dump
  std::uint32_t line_number_ = 0;
  std::uint32_t line_count_ = 0;  // 0 during the first pass
  std::uint32_t last_bytes_ = 0;
  std::uint8_t payload_in_line_ = 0;  // in bytes, before base64
  std::uint8_t line_size_ = 0;
  char line_[longest_line];
};

}  // namespace profwire::detail
