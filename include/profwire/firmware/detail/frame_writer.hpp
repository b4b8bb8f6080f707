// Prints a recording as a dump: a header line, and then the payload in lines of base64. See
// docs/console-frames.md.
//
//   @pw1 c9f25f8d 1/3 runs=2 dropped=0 hz=1000000*d3980f21
//   @pw1 c9f25f8d 2/3 GjwKOhAAGjYKB0NPTlZfMkQSHAhkEKwCGMgBJQAAyEItAEAc*b88ff329
//   @pw1 c9f25f8d 3/3 RjBkOKwCQJADSAIgASoJQ09OVl8yRDowMAA=*efe6e286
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

  // Every line carries the whole dump's CRC and number of lines, and there is no buffer for the
  // payload. So `payload.write_to(out)` runs twice: the first pass only computes those two, and the
  // second prints. The passes share one loop to save flash. If their CRCs differ, the recording
  // changed in between, and the result is size_changed.
  template <class Writer>
  PROFWIRE_DETAIL_INLINE StatusCode print(const Writer& payload) {
    const auto sink = erase_as<AnySink>(
        [this](const std::uint8_t* data, std::size_t size) { return put_payload(data, size); });
    for (;; dump_id_ = crc_, line_number_ = 1) {
      line_size_ = 0;
      put_header();
      crc_ = frame_crc(line_, line_size_);
      if (is_printing() && !print_header()) return StatusCode::io_error;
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
  // The header has `span` only from this percentage on, where the tool starts to warn.
  static constexpr std::uint32_t least_reported_span = 50;
  // The longest line is a header with every number at its largest.
  static constexpr std::size_t longest_line =
      sizeof "@pw1 01234567 1/59652325 runs=4294967295 dropped=4294967295 hz=4294967295 ticks=1 span=99"
             "*01234567\r\n" - 1;
  static_assert(longest_line >= sizeof "@pw1 01234567 59652325/59652325 *01234567\r\n" - 1 +
                                    std::size_t{bytes_per_line} / 3 * 4);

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

  PROFWIRE_DETAIL_NOINLINE void put_header() {
    put("runs=", recording_.ops.runs());
    put(" dropped=", recording_.ops.dropped_or_open());
    put(" hz=", recording_.tick_hz);
    if (recording_.rounds_to_microseconds()) put(" ticks=", 1);
    if (const std::uint32_t span = recording_.span_percent(); span >= least_reported_span)
      put(" span=", span);
  }

  bool print_header() {
    begin_line();
    put_header();
    return end_line();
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
  const Recording& recording_;
  std::uint32_t crc_ = 0;          // of the header and the payload so far
  std::uint32_t dump_id_ = 0;      // the CRC from the first pass, which names the dump
  std::uint32_t line_number_ = 0;  // of the next line; 0 during the first pass
  std::uint32_t line_count_ = 1;
  std::uint8_t payload_in_line_ = 0;  // in bytes, before base64
  std::uint8_t last_byte_ = 0;
  std::uint8_t line_size_ = 0;
  char line_[longest_line];
};

}  // namespace profwire::detail
