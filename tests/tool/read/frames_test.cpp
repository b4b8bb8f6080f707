#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/read/read_log.hpp"

namespace profwire::test {
namespace {

const std::string documented_outcome = "2 runs: CONV_2D:0=400/2";

std::string dump_of(std::uint32_t ticks, std::uint32_t tick_hz = 1000000) {
  ScriptedRecorder recorder(tick_hz);
  recorder.run_of("ADD", ticks);
  recorder.op("MUL", ticks);
  return recorder.frames();
}

std::string hex_crc(const std::string& text) {
  char digits[9];
  std::snprintf(digits,
                sizeof digits,
                "%08x",
                unsigned{detail::frame_crc(text.data(), text.size())});
  return digits;
}

std::string with_checksum(const std::string& frame) { return frame + "*" + hex_crc(frame) + "\n"; }

// Returns a dump with correct checksums, for any header and a payload that fits in one frame.
std::string two_frame_dump(const std::string& header, const std::string& payload,
                           const std::string& base64) {
  const std::string start = "@pw1 " + hex_crc(header + payload);
  return with_checksum(start + " 1/2 " + header) + with_checksum(start + " 2/2 " + base64);
}

TEST_CASE("the dump on the format's page is read, however it was captured") {
  std::vector<std::string> captures = captures_of(documented_dump);
  for (std::string& capture : captures_of(dump_of_version_1))
    captures.push_back(std::move(capture));
  for (const std::string& capture : captures) {
    INFO(capture);
    CHECK(ReadLog(capture).result.recognised);
    const ReadLog read(capture);
    CHECK(read.outcome() == documented_outcome);
    CHECK(read.profile().tick_hz == 1000000);
    CHECK(read.remarks() == "");
  }
}

TEST_CASE("frames survive other output, echoes, lost line ends and highlighting") {
  const auto lines = lines_with_ends(dump_of_version_1);
  const auto bare = [&](std::size_t i) { return lines[i].substr(0, lines[i].size() - 2); };
  for (const std::string& log : {
           lines[0] + "wifi: connected\n" + lines[1] + "loop took 1 ms\n" + lines[2],
           lines[0] + lines[0] + lines[1] + lines[1] + lines[2] + lines[2],
           bare(0) + bare(1) + "tick" + bare(2),
           lines[0] + lines[1] + "wifi: connected\n" + lines[1] + lines[2],
           lines[0] + lines[2] + lines[1],
           "\x1b[31m@pw2\x1b[m" + std::string(documented_dump).substr(4),
       }) {
    CHECK(ReadLog(log).outcome() == documented_outcome);
    CHECK(ReadLog(log).remarks() == "");
  }
  const ReadLog mixed(lines[0] + lines[1] + "ADD took 1 ticks (0 ms).\n" + lines[2]);
  CHECK(mixed.outcome() == documented_outcome);
  CHECK(mixed.warns_that("also holds output of TFLite Micro's profiler"));
}

TEST_CASE("a payload of any length comes through") {
  for (std::size_t length = 0; length < 40; ++length) {
    ScriptedRecorder recorder;
    recorder.op("ADD", 1);
    const std::string name(length, '\xfb');
    ProfileOptions options;
    options.model_name = borrow(name);
    CHECK(ReadLog(recorder.frames(options)).profile().model_name == name);
  }
}

TEST_CASE("no changed, lost or added character gives wrong figures") {
  const std::string dump = documented_dump;
  int refused = 0;
  for (std::size_t at = 0; at < dump.size(); ++at) {
    for (const std::string& log :
         {std::string(dump).replace(at, 1, 1, static_cast<char>(dump[at] ^ 1)),
          std::string(dump).erase(at, 1),
          std::string(dump).insert(at, "7"),
          dump.substr(0, at)}) {
      const ReadLog read(log);
      refused += read.ok() ? 0 : 1;
      REQUIRE((!read.ok() || read.outcome() == documented_outcome));
    }
  }
  CHECK(refused > 3 * static_cast<int>(dump.size()));
}

TEST_CASE("a lost or damaged line is reported by number") {
  auto lines = lines_with_ends(dump_of_version_1);
  CHECK(ReadLog("boot\n" + lines[0] + lines[2]).outcome() ==
        "dump 1 (log lines 2 to 3) lacks its line 2 of 3");
  CHECK(ReadLog(lines[0]).outcome() == "dump 1 (log line 1) lacks its line 2 of 3, and 1 more");
  lines[2][20] = '!';
  const ReadLog damaged("boot\r\r\n" + lines[1] + lines[2]);
  CHECK(damaged.outcome() == "dump 1 (log line 2) lacks its line 1 of 3, and 1 more");
  CHECK(damaged.warnings() == "log line 3 is a damaged frame");
  CHECK(ReadLog(lines[2]).result.recognised);
  CHECK(ReadLog(lines[2]).fails_with("no console frame is intact: log line 1 is damaged"));
  CHECK(ReadLog(documented_dump + lines[2]).warnings() == "log line 3 is a damaged frame");
}

TEST_CASE("of several dumps the last whole one is taken, and --dump picks another") {
  const std::string log = dump_of(1) + dump_of(2) + lines_with_ends(dump_of(3))[0] + "reboot\n";
  const ReadLog last(log);
  CHECK(last.outcome() == "1 runs: ADD:0=2/1 MUL:1=2/1");
  CHECK(last.warnings() == "dump 3 (log line 7) lacks its line 2 of 3, and 1 more");
  CHECK(last.is_broken());
  CHECK(!ReadLog(log + dump_of(4)).is_broken());
  CHECK(last.notes_that("the log holds 3 dumps; showing dump 2, the last whole one"));
  CHECK(ReadLog(log, with_dump(1)).outcome() == "1 runs: ADD:0=1/1 MUL:1=1/1");
  CHECK(ReadLog(log, with_dump(3)).fails_with("dump 3 (log line 7) lacks"));
  CHECK(ReadLog(log, with_dump(4)).outcome() == "there is no dump 4: the log holds 3 dumps");
  CHECK(ReadLog(dump_of(1) + dump_of(1)).notes_that("the log holds 2 dumps"));
}

TEST_CASE("the lines of two dumps are never spliced, and may alternate") {
  const auto a = lines_with_ends(dump_of(1));
  const auto b = lines_with_ends(dump_of(2));
  CHECK(ReadLog(a[0] + a[1] + b[2]).fails_with("no dump can be used"));
  const std::string both = a[0] + b[0] + a[1] + b[1] + b[2] + a[2];
  CHECK(ReadLog(both, with_dump(1)).outcome() == "1 runs: ADD:0=1/1 MUL:1=1/1");
  CHECK(ReadLog(both, with_dump(2)).outcome() == "1 runs: ADD:0=2/1 MUL:1=2/1");
}

TEST_CASE("a dump is whole though another device printed all of one in the middle of it") {
  const auto slow = lines_with_ends(dump_of(1));
  const std::string log = slow[0] + dump_of(2) + slow[1] + slow[2];
  CHECK(ReadLog(log).warnings() == "");
  CHECK(ReadLog(log).outcome() == "1 runs: ADD:0=2/1 MUL:1=2/1");
  CHECK(ReadLog(log, with_dump(1)).outcome() == "1 runs: ADD:0=1/1 MUL:1=1/1");
  // The damaged line may be all that arrived of the other device's dump.
  CHECK(ReadLog(slow[0] + dump_of(2).substr(0, 30) + "\n" + slow[1] + slow[2]).is_broken());
}

TEST_CASE("--tick-hz is only for a dump with a rate of 0") {
  ScriptedRecorder recorder(0);
  for (const std::uint32_t ticks : {1001U, 3001U}) recorder.run_of("ADD", ticks);
  const std::string in_ticks = recorder.frames();
  CHECK(ReadLog(in_ticks).profile().tick_hz == 0);
  CHECK(ReadLog(in_ticks).outcome() == "2 runs: ADD:0=4002/2");
  CHECK(ReadLog(in_ticks, with_tick_hz(8000000)).profile().tick_hz == 8000000);

  recorder.set_tick_hz(8000000);
  const ReadLog by_device(recorder.frames(), with_tick_hz(5));
  CHECK(by_device.outcome() == "2 runs: ADD:0=4002/2");
  CHECK(by_device.profile().tick_hz == 8000000);
  CHECK(by_device.warnings() == "--tick-hz does not apply: the device gave its rate, 8000000 Hz");
}

TEST_CASE("the host tells of dropped events, no events and a stopped counter") {
  ScriptedRecorder<1> recorder;
  recorder.begin_run();
  CHECK(ReadLog(recorder.frames()).fails_with("TF_LITE_STRIP_ERROR_STRINGS"));
  for (int op = 0; op < 4; ++op) recorder.op("ADD", 1);
  CHECK(ReadLog(recorder.frames()).profile().dropped_events == 3);
  CHECK(ReadLog(recorder.frames()).warns_that("the device dropped 3 events"));
  CHECK(ReadLog(dump_of(0)).fails_with("the counter is not running"));

  ScriptedRecorder unended;
  static_cast<void>(unended.begin("WHILE"));
  unended.op("ADD", 1);
  CHECK(ReadLog(unended.frames()).fails_with("no events that ended"));
}

TEST_CASE("an op that takes much of the counter's period draws a warning, or is broken") {
  const auto read = [](unsigned bits, std::uint32_t ticks) {
    ScriptedRecorder recorder(1000000, bits);
    recorder.op("ADD", 1);
    const std::uint32_t loop = recorder.begin("WHILE");  // may outlast the period
    for (int i = 0; i != 2; ++i) recorder.op("MUL", ticks);
    recorder.end(loop);
    return ReadLog(recorder.frames());
  };
  CHECK(read(16, 6553).remarks() == "");
  CHECK(read(32, 65535).remarks() == "");
  CHECK(read(16, 6554).warns_that("WHILE:1/MUL:0 took over 10% of the counter's period"));
  CHECK(read(16, 6554).is_broken());
  CHECK(!read(32, 0x60000000).is_broken());
  CHECK(read(32, 0x60000000).warns_that("over 74%"));  // the WHILE
  for (const unsigned bits : {16U, 24U, 32U}) {
    const ReadLog counting_down = read(bits, 0U - 100);
    CHECK(counting_down.warns_that("99% of the counter's period, as when the counter counts down"));
    CHECK(counting_down.is_broken());
  }
}

TEST_CASE("a dump is broken if the interpreter says that an op failed") {
  const std::string failure = "Node CONV_2D (number 1) failed to invoke with status 1\r\n";
  CHECK(ReadLog(failure + dump_of(1))
            .warns_that("an op failed at log line 1, so a run is cut short"));
  CHECK(ReadLog(dump_of(1) + failure + dump_of(2)).is_broken());
  CHECK(ReadLog(dump_of(1) + failure).is_broken());

  // Later dumps hold that run too, until one shows a reset.
  ScriptedRecorder recorder;
  for (int run = 0; run != 2; ++run) recorder.run_of("ADD", 1);
  CHECK(ReadLog(failure + dump_of(1) + dump_of(1)).is_broken());
  CHECK(ReadLog(failure + dump_of(1) + recorder.frames()).is_broken());
  CHECK(!ReadLog(failure + dump_of(1) + dump_of(2) + recorder.frames()).is_broken());
}

TEST_CASE("a later release's header keys are passed over, and its version is named") {
  CHECK(ReadLog(two_frame_dump("hz=0 board=x runs=1 dropped=0", "\x1a\x80", "GoA="))
            .fails_with("cut off"));
  CHECK(ReadLog(with_checksum("@pw3 anything")).fails_with("of version 3"));
  CHECK(ReadLog(documented_dump + with_checksum("@pw3 anything")).warns_that("of version 3"));
}

TEST_CASE("a dump whose lines are intact is still checked as a whole") {
  const std::string header = "runs=1 dropped=0 hz=0";
  CHECK(ReadLog(two_frame_dump(header, "a", "Yg==")).fails_with("does not match its checksum"));
  CHECK(ReadLog(two_frame_dump(header, "a", "Y?==")).fails_with("no base64 in its line 2"));
  CHECK(ReadLog(two_frame_dump("runs=1 hz=0", "\x78\x01", "eAE="))
            .fails_with("has no runs, dropped and hz"));
  CHECK(ReadLog(with_checksum("@pw1 00000000 3/2 YQ==")).fails_with("is damaged"));
  CHECK(ReadLog(with_checksum("@pw1 00000000 1/18446744073709551615 x"))
            .fails_with("lacks its line 2 of"));
}

TEST_CASE("a header that promises ticks is held to it") {
  const std::string op_with_one_time = "\x1a\x08\x0a\x06\x1a\x04\x12\x02\x40\x05";
  const auto read = [&](const char* header) {
    return ReadLog(two_frame_dump(header, op_with_one_time, "GggKBhoEEgJABQ=="));
  };
  CHECK(read("runs=1 dropped=0 hz=8").outcome() == "1 runs: =5/0");
  CHECK(read("runs=1 dropped=0 hz=8 ticks=1").fails_with("ops that lack their ticks"));
  CHECK(read("runs=1 dropped=0 hz=0 ticks=1").fails_with("no rate"));
}

TEST_CASE("whole runs that cannot be are left out, and a later release's fields are kept") {
  // An op, a sum of 9 over no runs, and field 15.
  const std::string payload =
      "\x1a\x08\x0a\x06\x1a\x04\x12\x02\x40\x05\xc2\x3e\x02\x40\x09\x78\x01";
  const ReadLog read(two_frame_dump("runs=1 dropped=0 hz=8", payload, "GggKBhoEEgJABcI+AkAJeAE="));
  CHECK(read.warns_that("the whole runs' figures contradict each other"));
  CHECK(read.is_broken());
  CHECK(!read.profile().whole_run);
  CHECK(read.input.logged.at(0).message_bytes == payload.substr(0, 10) + "\x78\x01");
}

TEST_CASE("ordinary text is no device log") {
  for (const char* text : {"", "user@pw1 ~ $ ls\n", "it took 3 ticks\n", "0,CONV_2D,12\n"}) {
    CHECK(!ReadLog(text).result.recognised);
    CHECK(ReadLog(text).fails_with("the log holds no profile"));
  }
}

}  // namespace
}  // namespace profwire::test
