// Prints one dump of console frames; see docs/console-frames.md.
#pragma once

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/frame_format.hpp>
#include <profwire/firmware/detail/recording.hpp>
#include <profwire/values/detail/access.hpp>
#include <profwire/wire/detail/base64_digits.hpp>

namespace profwire::detail {

class FrameWriter {
 public:
  FrameWriter(const AnySink& write, const Recording& recording)
      : write_(write), recording_(recording) {}
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;

  // Every line names its dump by checksum and length, so `payload.write_to(out)` runs twice: to
  // learn those, and to print.
  template <class Writer>
  PROFWIRE_DETAIL_INLINE StatusCode print(const Writer& payload) {
    const auto sink = erase_as<AnySink>(
        [this](const std::uint8_t* data, std::size_t size) { return take_payload(data, size); });
    for (;; id_ = crc_, number_ = 1) {
      size_ = 0;
      put_header();
      crc_ = frame_crc(line_, size_);
      if (printing() && !print_header()) return StatusCode::io_error;
      StreamOutput out(sink, {});
      payload.write_to(out);
      if (!out.ok()) return out.code();
      if (taken_ != 0 && !end_payload_line()) return StatusCode::io_error;
      if (printing()) return crc_ == id_ ? StatusCode::ok : StatusCode::size_changed;
    }
  }

 private:
  // With these a line fits a terminal of 80 columns, up to the 999th.
  static constexpr std::uint32_t bytes_per_line = 36;
  static constexpr std::size_t longest_line =
      sizeof "@pw1 01234567 1/59652325 runs=4294967295 dropped=4294967295 hz=4294967295 ticks=1 span=99"
             "*01234567\r\n" - 1;
  static_assert(longest_line >= sizeof "@pw1 01234567 59652325/59652325 *01234567\r\n" - 1 +
                                    std::size_t{bytes_per_line} / 3 * 4);

  bool printing() const { return number_ != 0; }

  PROFWIRE_DETAIL_INLINE void put(char character) { line_[size_++] = character; }

  PROFWIRE_DETAIL_NOINLINE void put(const char* label, std::uint32_t number) {
    while (*label != '\0') put(*label++);
    size_ = static_cast<std::uint8_t>(write_decimal(line_ + size_, number) - line_);
  }

  PROFWIRE_DETAIL_NOINLINE void put_hex(char before, std::uint32_t number) {
    put(before);
    for (int digit = 0; digit < 8; ++digit, number <<= 4U) put("0123456789abcdef"[number >> 28U]);
  }

  PROFWIRE_DETAIL_NOINLINE void put_header() {
    put("runs=", recording_.ops.runs());
    put(" dropped=", recording_.ops.dropped_or_open());
    put(" hz=", recording_.tick_hz);
    if (recording_.rounds_to_microseconds()) put(" ticks=", 1);
    if (const std::uint32_t span = recording_.span_percent(); span >= 50) put(" span=", span);
  }

  bool print_header() {
    begin_line();
    put_header();
    return end_line();
  }

  PROFWIRE_DETAIL_NOINLINE void begin_line() {
    size_ = 0;
    put(frame_marker, frame_version);
    put_hex(' ', id_);
    put(" ", number_++);
    put("/", total_);
    put(' ');
  }

  PROFWIRE_DETAIL_NOINLINE bool end_line() {
    put_hex('*', frame_crc(line_, size_));
    put('\r');
    put('\n');
    return write_(reinterpret_cast<const std::uint8_t*>(line_), size_);
  }

  PROFWIRE_DETAIL_INLINE bool take_payload(const std::uint8_t* data, std::size_t size) {
    crc_ = frame_crc(data, size, crc_);
    for (const std::uint8_t* const end = data + size; data != end; ++data) {
      if (printing()) put_base64(*data);
      if (++taken_ == bytes_per_line && !end_payload_line()) return false;
    }
    return true;
  }

  // Each byte completes one digit, and every third byte two.
  PROFWIRE_DETAIL_INLINE void put_base64(std::uint8_t byte) {
    if (taken_ == 0) begin_line();
    const unsigned spare_bits = 2 * (taken_ % 3U + 1);
    put(base64_digits[(unsigned{last_byte_} << 8U | byte) >> spare_bits & 63U]);
    if (spare_bits == 6) put(base64_digits[byte & 63U]);
    last_byte_ = byte;
  }

  PROFWIRE_DETAIL_NOINLINE bool end_payload_line() {
    const unsigned partial = take(taken_) % 3U;
    if (!printing()) {
      ++total_;
      return true;
    }
    if (partial != 0) {
      put(base64_digits[unsigned{last_byte_} << (6 - 2 * partial) & 63U]);
      for (unsigned padded = partial; padded != 3; ++padded) put('=');
    }
    return end_line();
  }

  const AnySink& write_;
  const Recording& recording_;
  std::uint32_t crc_ = 0;  // of the header and the payload so far
  std::uint32_t id_ = 0;
  std::uint32_t number_ = 0;  // of the next line; 0 while the payload is measured
  std::uint32_t total_ = 1;
  std::uint8_t taken_ = 0;  // payload bytes in this line
  std::uint8_t last_byte_ = 0;
  std::uint8_t size_ = 0;
  char line_[longest_line];
};

}  // namespace profwire::detail
