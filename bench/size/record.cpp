// All that recording and printing a profile links.
#include <profwire/firmware.hpp>

extern "C" bool entry(profwire::TickFunction read_ticks, std::uint32_t tick_hz,
                      bool (*write)(profwire::Bytes), const char* (*next_tag)()) {
  profwire::FixedRecorder<64> recorder(read_ticks, tick_hz, profwire::CounterBits{24});
  while (const char* outer = next_tag()) {
    recorder.begin_run();
    const profwire::ScopedStage stage(recorder, outer);
    recorder.end(recorder.begin(next_tag()));
    recorder.end_run();
  }
  recorder.set_arena_bytes(tick_hz);
  return profwire::print_profile(recorder, write).ok();
}
