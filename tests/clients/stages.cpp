// A board that times two models as stages, on a scripted counter, and sends the dump in the way
// that its argument names. Never edit this file: later releases must pass it as it is.
#include <cstdint>
#include <cstdio>
#include <cstring>

#include <profwire/recorder.h>
#include <profwire/firmware.hpp>
#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace acme {

// As in upload.proto.
struct Upload {
  profwire::Str device;
  profwire::Box<profwire::tflite_profiling::BenchmarkProfilingData> profile;
  profwire::UnknownFields unknown_fields;
};

constexpr auto describe(profwire::Type<Upload>) {
  return profwire::proto3("acme.Upload",
                          profwire::field<1, &Upload::device>("device"),
                          profwire::field<2, &Upload::profile>("profile"));
}

}  // namespace acme

namespace {

std::uint32_t now = 0;
std::uint32_t read_ticks() { return now; }

bool send(profwire::Bytes bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
}

void run_op(profwire::Recorder& recorder, const char* tag, std::uint32_t ticks) {
  const profwire::ScopedEvent event(recorder, tag);
  now += ticks;
}

// At 48 MHz, the initialization takes 100 us. A run has three calls of 12.5 us to the front end, a
// classifier of 10 or 20 us, and 0.5 us between the two.
void record(profwire::Recorder& recorder) {
  run_op(recorder, "AllocateTensors", 4800);
  recorder.set_arena_bytes(2048);
  for (std::uint32_t run = 1; run <= 2; ++run) {
    recorder.begin_run();
    for (int slice = 0; slice < 3; ++slice) {
      const profwire::ScopedStage stage(recorder, "front end");
      run_op(recorder, "MUL", 120);
      run_op(recorder, "MUL", 480);
    }
    now += 24;
    const std::uint32_t stage = recorder.begin_stage("classifier");
    run_op(recorder, "CONV_2D", 480 * run);
    recorder.end(stage);
    recorder.end_run();
  }
}

PROFWIRE_RECORDER(c_recorder, 6);

void run_op_in_c(const char* tag, std::uint32_t ticks) {
  const std::uint32_t event = profwire_begin(c_recorder, tag);
  now += ticks;
  profwire_end(c_recorder, event);
}

bool record_and_print_in_c() {
  profwire_init(c_recorder, read_ticks, 48000000, 32);
  run_op_in_c("AllocateTensors", 4800);
  profwire_set_arena_bytes(c_recorder, 2048);
  for (std::uint32_t run = 1; run <= 2; ++run) {
    profwire_begin_run(c_recorder);
    for (int slice = 0; slice < 3; ++slice) {
      const std::uint32_t stage = profwire_begin_stage(c_recorder, "front end");
      run_op_in_c("MUL", 120);
      run_op_in_c("MUL", 480);
      profwire_end(c_recorder, stage);
    }
    now += 24;
    const std::uint32_t stage = profwire_begin_stage(c_recorder, "classifier");
    run_op_in_c("CONV_2D", 480 * run);
    profwire_end(c_recorder, stage);
    profwire_end_run(c_recorder);
  }
  const auto write = [](void* /*context*/, const std::uint8_t* data, std::size_t size) {
    return send({data, size});
  };
  return profwire_print_profile(c_recorder, "speech", write, nullptr);
}

bool send_as(const char* way) {
  if (std::strcmp(way, "c") == 0) return record_and_print_in_c();
  profwire::FixedRecorder<6> recorder(read_ticks, 48000000, profwire::CounterBits{32});
  record(recorder);
  profwire::ProfileOptions options;
  options.model_name = "speech";
  if (std::strcmp(way, "frames") == 0) return profwire::print_profile(recorder, send, options).ok();
  if (std::strcmp(way, "binary") == 0)
    return profwire::stream_profile(recorder, send, options).ok();
  const auto write = [&](auto& upload) {
    upload.set(&acme::Upload::device, "unit 7");
    upload.set(&acme::Upload::profile,
               [&](auto& profile) { profwire::write_profile(recorder, profile, options); });
  };
  return profwire::encode_stream<acme::Upload>(write, send).ok();
}

}  // namespace

int main(int argc, char** argv) { return argc == 2 && send_as(argv[1]) ? 0 : 1; }
