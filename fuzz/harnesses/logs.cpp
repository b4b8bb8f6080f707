// The reader of device logs: on any text, and on what a recorder printed.
#include <cstdio>
#include <string>
#include <vector>

#include <profwire/firmware.hpp>
#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/hosted/encode_to.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "support/harness.hpp"
#include "tool/logs/device_log.hpp"

namespace profwire::fuzz {
namespace {

// With this selector bit, the payload is what a recorder is to do.
constexpr unsigned script_selector = 1;

struct Reading {
  Reading(std::string_view text, const tool::DeviceLogOptions& options) {
    {
      const std::vector<char> exact(text.begin(), text.end());  // gone before the profile is read
      log = tool::read_device_log({exact.data(), exact.size()}, arena, options);
    }
    FUZZ_ASSERT(encode_to(log.profile, bytes).ok());
  }

  bool operator==(const Reading& other) const {
    return bytes == other.bytes && log.ok() == other.log.ok() && log.runs == other.log.runs &&
           log.tick_hz == other.log.tick_hz && log.dropped_events == other.log.dropped_events;
  }

  GrowingArena arena;
  tool::DeviceLog log;
  std::string bytes;
};

// No fuzzer guesses a checksum, and the frames' parser lies behind one.
void correct_checksums(std::string& text) {
  for (std::size_t at = 0; (at = text.find(detail::frame_marker, at)) != std::string::npos; ++at) {
    const std::size_t star = text.find('*', at);
    if (star == std::string::npos) return;
    char digits[9];
    std::snprintf(digits, sizeof digits, "%08x", unsigned{detail::frame_crc(&text[at], star - at)});
    text.replace(star + 1, 8, digits);
  }
}

void check_any_text(const Case& input) {
  tool::DeviceLogOptions options;
  const std::uint32_t rates[] = {1, 32768, 480000000, UINT32_MAX};
  if (input.knob(0)) options.tick_hz = rates[input.knobs >> 6U];
  if (input.knob(1) && input.knob(2)) options.dump = 1 + (input.knobs >> 4U & 3U);
  std::string text(input.text());
  if (!input.knob(3)) correct_checksums(text);

  const Reading reading(text, options);
  if (reading.log.ok()) FUZZ_ASSERT(tool::looks_like_device_log(text));
  if (text.find('\r') != std::string::npos) return;
  std::string with_crlf;
  for (const char c : text) with_crlf.append(c == '\n' ? "\r" : "") += c;
  FUZZ_ASSERT(Reading(with_crlf, options) == reading);
}

std::uint32_t device_ticks = 0;

struct Dump {
  std::string frames;
  std::string bytes;
  std::uint32_t runs;
};

// Each byte of the script starts a run, begins or ends an event, or lets time pass.
Dump record(Bytes script, std::uint32_t tick_hz) {
  const char* const tags[] = {"CONV_2D", "WHILE", "", "a \"b\"*@pw1 \xFF"};
  device_ticks = 0;
  FixedRecorder<8> recorder([] { return device_ticks; }, tick_hz, CounterBits{32});
  std::vector<std::uint32_t> open;
  for (const std::uint8_t step : script) {
    if (step < 16) {
      recorder.begin_run();
      open.clear();
    } else if (step < 96) {
      open.push_back(recorder.begin(tags[step % 4]));
    } else if (step >= 192) {
      device_ticks += (std::uint32_t{1} << step % 32) - step / 32 % 2;
    } else if (!open.empty()) {
      recorder.end(open.back());
      open.pop_back();
    }
  }
  Dump dump{"", "", recorder.runs()};
  FUZZ_ASSERT(print_profile(recorder, append_to(dump.frames)).ok());
  FUZZ_ASSERT(stream_profile(recorder, append_to(dump.bytes)).ok());
  return dump;
}

// What a device printed is read exactly, and damage never gives other figures.
void check_recording(const Case& input) {
  const std::uint32_t rates[] = {0, 1, 1000000, UINT32_MAX};
  const Dump dump = record(input.payload, rates[input.knobs % 4]);
  const Reading reading(dump.frames, {});
  if (!reading.log.ok()) {
    const auto says = [&](const char* cause) {
      return reading.log.error.find(cause) != std::string::npos;
    };
    FUZZ_ASSERT(says("the profile has no events") || says("all ticks are zero"));
    return;
  }
  FUZZ_ASSERT(reading.bytes == dump.bytes && reading.log.runs == dump.runs);

  detail::mutation::Random random(input.knobs + 256 * input.payload.size());
  std::string damaged = dump.frames;
  const std::size_t at = random.below(damaged.size());
  const std::size_t lost = random.mostly_low(200);
  const std::size_t from = random.below(damaged.size());
  damaged.replace(at, lost, dump.frames, from, random.mostly_low(200));
  const Reading after(damaged, {});
  FUZZ_ASSERT(!after.log.ok() || after == reading);
}

void check_logs(const Case& input) {
  if ((input.selector & script_selector) != 0) return check_recording(input);
  check_any_text(input);
}

std::vector<std::string> log_seeds() {
  const std::string script = "\x01\x20\xC9\x60\x21\x20\xC4\x60\xC7\x60\x01\x20\xCA\x60";
  const std::string frames = record(script, 1000).frames;
  const std::string totals =
      "\"Unique Tag\",\"Total ticks across all events with that tag.\"\nCONV_2D, 1200\nADD, 7\n"
      "\"total number of ticks\", 1207\n";
  const std::string logs[] = {
      frames,
      "boot\r\n" + record(script, 0).frames + "\x1B[0;32mI (318) app: " + frames,
      "CONV_2D took 1200 ticks (1 ms).\nADD took -7 ticks (0 ms).\nCONV_2D took 9 ticks (0 ms).\n",
      "\"Event\",\"Tag\",\"Ticks\"\n0,CONV_2D,1200\n1,ADD,7\n",
      totals,
  };
  std::vector<std::string> inputs;
  for (const std::string& log : logs) inputs.push_back(make_input(0, inputs.size() % 2, log));
  for (std::size_t rate = 0; rate < 4; ++rate) {
    inputs.push_back(make_input(script_selector, rate, script));
  }
  return inputs;
}

}  // namespace

const Harness logs_harness = {"logs", check_logs, log_seeds, not_a_message};

}  // namespace profwire::fuzz
