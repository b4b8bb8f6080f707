/* A board's use of the recorder from C99, on a scripted counter. It prints two dumps.
 * Never edit this file: later releases must pass it as it is. */
#include <stdio.h>

#include <profwire/recorder.h>

PROFWIRE_RECORDER(recorder, 4);

static uint32_t now;
static int failures;

static uint32_t read_ticks(void) { return now & 0xFFFF; }

static bool write_to_file(void* file, const uint8_t* data, size_t size) {
  return fwrite(data, 1, size, (FILE*)file) == size;
}

static bool count_bytes(void* total, const uint8_t* data, size_t size) {
  (void)data;
  *(size_t*)total += size;
  return true;
}

static bool refuse(void* context, const uint8_t* data, size_t size) {
  (void)context, (void)data, (void)size;
  return false;
}

static void check(bool holds, const char* promise) {
  if (holds) return;
  (void)fprintf(stderr, "FAILED: %s\n", promise);
  ++failures;
}

static void run_op(profwire_recorder* into, const char* tag, uint32_t ticks) {
  const uint32_t event = profwire_begin(into, tag);
  now += ticks;
  profwire_end(into, event);
}

/* One op takes 75% of the counter's period, and one comes after the end of its run. */
static void warm_up(void) {
  profwire_begin_run(recorder);
  run_op(recorder, "CONV_2D", 49152);
  profwire_end_run(recorder);
  run_op(recorder, "LATE", 480);
}

/* At 480 MHz the ops take 1, 2 or 3 us, then 5 us and 0.25 us, and 0.5 us lies between them. */
static void infer(uint32_t run) {
  profwire_begin_run(recorder);
  run_op(recorder, "CONV_2D", 480 * run);
  now += 240;
  const uint32_t loop = profwire_begin(recorder, "WHILE");
  run_op(recorder, "ADD", 720);
  run_op(recorder, "ADD", 720);
  now += 960;
  profwire_end(recorder, loop);
  run_op(recorder, "SOFTMAX", 120);
  profwire_end_run(recorder);
}

int main(void) {
  const profwire_tick_function counter = read_ticks;
  const profwire_write_function console = write_to_file;

  check(!profwire_print_profile(recorder, NULL, console, stdout), "nothing prints before init");
  check(!profwire_init(recorder, counter, 0, 33), "init refuses a counter of 33 bits");
  check(profwire_init(recorder, counter, 0, 16), "init takes a rate that is not known yet");
  profwire_set_tick_hz(recorder, 480000000);
  profwire_set_arena_bytes(recorder, 2048);

  warm_up();
  check(profwire_print_profile(recorder, NULL, console, stdout), "a dump needs no name");

  profwire_reset(recorder);
  for (uint32_t run = 1; run <= 3; ++run) infer(run);
  check(profwire_runs(recorder) == 3, "reset forgets the earlier runs");
  check(profwire_dropped_events(recorder) == 0, "four ops fit in room for four");
  check(profwire_print_profile(recorder, "kws", console, stdout), "the profile prints");
  check(!profwire_print_profile(recorder, "kws", refuse, NULL), "false stops a dump");

  size_t size = 0;
  check(profwire_stream_profile(recorder, "kws", count_bytes, &size) && size > 0, "it streams");

  run_op(recorder, "FIFTH", 1);
  check(profwire_dropped_events(recorder) == 1, "an op that finds no room is counted");
  return failures == 0 ? 0 : 1;
}
