// Runs on the emulated boards, where size_t has 32 bits and the Cortex-M0 faults on an unaligned
// load. It ends with a scripted recording, in frames and in binary, which ../on_device has protoc
// read.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <profwire/firmware.hpp>
#include <profwire/profwire.hpp>

#include "../mock_tflite_micro.hpp"
#include "probes.hpp"

// The inputs: a profile of TFLite's at an odd address, and 4,097 start-group tags followed by as
// many end-group tags.
asm(".section .rodata.inputs\n"
    ".balign 4\n .byte 0\n"
    "sample_begin: .incbin \"tflite/while_rnn_builtin.pb\"\n sample_end:\n"
    "group_starts: .fill 4097, 1, 0x7B\n .fill 4097, 1, 0x7C\n"
    ".previous");
extern "C" const std::uint8_t sample_begin[], sample_end[], group_starts[];

namespace {

using profwire::Bytes;
using profwire::StatusCode;

profwire::FixedArena<10 * 1024> arena;
profwire::tflite_profiling::BenchmarkProfilingData profile;
std::uint8_t output[2048];
bool all_held = true;

void check(bool holds, std::string_view claim) {
  probes::print(holds ? "ok: " : "FAILED: ");
  probes::print(claim);
  probes::print("\n");
  all_held = all_held && holds;
}

StatusCode decode(Bytes input) {
  profile = {};
  arena.reset();
  return profwire::decode(input, profile, arena).code();
}

bool streams_as(Bytes expected) {
  const std::uint8_t* next = expected.begin();
  const auto compare = [&](Bytes bytes) {
    if (bytes.size() > static_cast<std::size_t>(expected.end() - next)) return false;
    next += bytes.size();
    return std::equal(bytes.begin(), bytes.end(), next - bytes.size());
  };
  return profwire::encode_stream(profile, compare).ok() && next == expected.end();
}

void check_sample() {
  const Bytes sample(sample_begin, static_cast<std::size_t>(sample_end - sample_begin));
  check(decode(sample) == StatusCode::ok, "a real profile decodes");
  const std::size_t size = *profwire::encode(profile, {output + 1, sizeof output - 1});
  check(std::equal(sample.begin(), sample.end(), output + 1, output + 1 + size),
        "it encodes to the same bytes");
  check(streams_as(sample), "it streams as the same bytes");

  std::size_t refused = 0;
  for (std::size_t length = 1; length < sample.size(); ++length) {
    refused += decode({sample.data(), length}) == StatusCode::truncated ? 1U : 0U;
  }
  // The one cut that leaves a whole message is between its two fields.
  check(refused == sample.size() - 2, "each prefix of it is truncated");

  profwire::FixedArena<256> small_arena;
  profile = {};
  check(profwire::decode(sample, profile, small_arena).code() == StatusCode::out_of_memory,
        "a small arena runs out");
}

void check_hostile_inputs() {
  static StatusCode code;
  static std::size_t groups = 2;
  const auto decode_groups = [] { code = decode({group_starts, groups}); };
  const std::uint32_t stack_for_two = probes::stack_used_by(decode_groups);
  groups = 4096;
  const std::uint32_t stack = probes::stack_used_by(decode_groups);
  probes::print_figure("stack for open groups:", stack);
  check(code == StatusCode::truncated, "4,096 open groups are truncated");
  check(stack == stack_for_two && stack < 1024, "they take the stack of two, under 1 KiB");
  check(decode({group_starts, 4097}) == StatusCode::too_deep, "4,097 are too deep");
  const Bytes closed(group_starts + 1, 2 * 4096);
  check(decode(closed) == StatusCode::ok && streams_as(closed), "4,096 closed ones are kept");

  const std::uint8_t wraps_to_zero[] = {0x0A, 0x80, 0x80, 0x80, 0x80, 0x10};
  const std::uint8_t wraps_the_address[] = {0x1A, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0x0A, 0x00};
  check(decode(wraps_to_zero) != StatusCode::ok && decode(wraps_the_address) != StatusCode::ok,
        "lengths do not wrap at 2^32");
}

std::uint32_t ticks = 0xFF0000;

void check_stages() {
  profwire::FixedRecorder<4> recorder([] { return ticks; }, 1000000, profwire::CounterBits{32});
  recorder.begin_run();
  for (int call = 0; call < 3; ++call) {
    const profwire::ScopedStage stage(recorder, "model");
    for (int layer = 0; layer < 2; ++layer) recorder.end(recorder.begin("ADD"));
  }
  recorder.end(recorder.begin("post"));
  std::uint8_t* end = output;
  const auto to_output = [&](Bytes bytes) {
    end = std::copy(bytes.begin(), bytes.end(), end);
    return true;
  };
  const std::size_t size = *profwire::stream_profile(recorder, to_output);
  check(decode({output, size}) == StatusCode::ok, "a profile with a stage decodes");
  const auto& graphs = profile.runtime_profile->subgraph_profiles;
  const auto& layer = graphs[1].per_op_profiles[1];
  check(*graphs[0].per_op_profiles[1].name == "post:1" && *layer.name == "ADD:1" &&
            *layer.inference_microseconds->count == 3,
        "a stage takes room once, and keeps its layers apart");
}

// At 2 MHz, on a counter of 24 bits that wraps during the first op. See scripted.txt.
void print_scripted_profile() {
  profwire::FixedRecorder<3> recorder([] { return ticks & 0xFFFFFFU; },
                                      2000000,
                                      profwire::CounterBits{24});
  profwire::TfliteMicroProfiler<mock::Profiler> profiler(recorder);
  for (std::uint32_t run = 0; run < 1000; ++run) {
    recorder.begin_run();
    mock::invoke_op(profiler, "CONV_2D", [&] { ticks += 10000000 + run % 2 * 6; });
    mock::invoke_op(profiler, "WHILE", [&] {
      for (std::uint32_t i = 0; i < 2; ++i) {
        mock::invoke_op(profiler, "ADD", [&] { ticks += 2 + 8 * i; });
      }
    });
    mock::invoke_op(profiler, "NO_ROOM", [] {});
  }
  profwire::ProfileOptions options;
  options.model_name = "scripted";
  check(profwire::print_profile(recorder, board::write, options).ok(), "the frames are printed");
  const auto in_decimal = [](Bytes bytes) {
    for (const std::uint8_t byte : bytes) probes::print_figure("byte", byte);
    return true;
  };
  check(profwire::stream_profile(recorder, in_decimal, options).ok(), "the binary is sent");
}

}  // namespace

bool run() {
  check_sample();
  check_hostile_inputs();
  check_stages();
  print_scripted_profile();
  return all_held;
}
