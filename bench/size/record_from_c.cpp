// The same as record.cpp, through the C functions.
#include <profwire/recorder.h>

PROFWIRE_RECORDER(recorder, 64);

extern "C" bool entry(profwire_tick_function read_ticks, uint32_t tick_hz,
                      profwire_write_function write, const char* (*next_tag)()) {
  profwire_init(recorder, read_ticks, tick_hz, 24);
  while (const char* outer = next_tag()) {
    profwire_begin_run(recorder);
    const uint32_t stage = profwire_begin_stage(recorder, outer);
    profwire_end(recorder, profwire_begin(recorder, next_tag()));
    profwire_end(recorder, stage);
    profwire_end_run(recorder);
  }
  profwire_set_arena_bytes(recorder, tick_hz);
  return profwire_print_profile(recorder, nullptr, write, nullptr);
}
