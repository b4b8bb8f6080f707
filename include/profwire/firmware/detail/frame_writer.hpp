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
  // payload. So `payload.write_to(out)` runs twice: the first pass only computes those two, and the
  // second prints. The passes share one loop to save flash. If their CRCs differ, the recording
  // changed in between, and the result is size_changed.
  template <class Writer>
  PROFWIRE_DETAIL_INLINE StatusCode print(const Writer& payload) {
    const auto sink = erase_as<AnySink>(
        [this](const std::uint8_t* data, std::size_t size) { return put_payload(data, size); });
    for (;; dump_id_ = take(crc_), line_number_ = 1) {
      StreamOutput out(sink, {});
      payload.write_to(out);
      if (!out.ok()) return out.code();
      if (payload_in_line_ != 0 && !end_payload_line()) return StatusCode::io_error;
      if (is_printing()) return crc_ == dump_id_ ? StatusCode::ok : StatusCode::size_changed;
    }
  }

 private:
  // With 36 bytes, a line fits a terminal of 80 columns in a dump of up to 999 lines.
  static constexpr std::uint32_t bytes_per_line = 36;
  static constexpr std::size_t longest_line =
      sizeof "@pw2 01234567 59652324/59652324 *01234567\r\n" - 1 +
      std::size_t{bytes_per_line} / 3 * 4;

  bool is_printing() const { return line_number_ != 0; }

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
    put(" ", line_number_++);
    put("/", line_count_);
    put(' ');
  }

  PROFWIRE_DETAIL_NOINLINE bool end_line() {
    put_hex('*', frame_crc(line_, line_size_));
    put('\r');
    put('\n');
    return write_(reinterpret_cast<const std::uint8_t*>(line_), line_size_);
  }

  PROFWIRE_DETAIL_INLINE bool put_payload(const std::uint8_t* data, std::size_t size) {
    crc_ = frame_crc(data, size, crc_);
    for (const std::uint8_t* const end = data + size; data != end; ++data) {
      if (is_printing()) put_base64(*data);
      if (++payload_in_line_ == bytes_per_line && !end_payload_line()) return false;
    }
    return true;
  }

  // Encodes base64 one byte at a time. Each byte completes one digit, and every third byte two. The
  // bits that are left over come from last_byte_ at the next call.
  PROFWIRE_DETAIL_INLINE void put_base64(std::uint8_t byte) {
    if (payload_in_line_ == 0) begin_line();
    const unsigned spare_bits = 2 * (payload_in_line_ % 3U + 1);
    put(base64_digits[(unsigned{last_byte_} << 8U | byte) >> spare_bits & 63U]);
    if (spare_bits == 6) put(base64_digits[byte & 63U]);
    last_byte_ = byte;
  }

  PROFWIRE_DETAIL_NOINLINE bool end_payload_line() {
    const unsigned partial = take(payload_in_line_) % 3U;
    if (!is_printing()) {
      ++line_count_;
      return true;
    }
    if (partial != 0) {
      put(base64_digits[unsigned{last_byte_} << (6 - 2 * partial) & 63U]);
      for (unsigned padded = partial; padded != 3; ++padded) put('=');
    }
    return end_line();
  }

  const AnySink& write_;
  std::uint32_t crc_ = 0;          // of the payload so far
  std::uint32_t dump_id_ = 0;      // the CRC from the first pass, which names the dump
  std::uint32_t line_number_ = 0;  // of the next line; 0 during the first pass
  std::uint32_t line_count_ = 0;
  std::uint8_t payload_in_line_ = 0;  // in bytes, before base64
  std::uint8_t last_byte_ = 0;
  std::uint8_t line_size_ = 0;
  char line_[longest_line];
};

}  // namespace profwire::detail
