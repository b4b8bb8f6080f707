/* The recorder from C99, or from any C++: it times the ops of a model on the device, and prints
 * them for the profwire tool. Link profwire::c or profwire-c, or compile src/c/recorder.cpp with
 * -std=c++17 -fno-exceptions.
 *
 *   PROFWIRE_RECORDER(recorder, 32);
 *
 *   profwire_init(recorder, read_ticks, 64000000, 32);
 *   profwire_begin_run(recorder);
 *   uint32_t event = profwire_begin(recorder, "CONV_2D");
 *   profwire_end(recorder, event);
 *   profwire_end_run(recorder);
 *   bool ok = profwire_print_profile(recorder, "kws", write_line, context);
 *
 * No call blocks, allocates or uses floating point. None takes a lock: while one call on a
 * recorder is under way, printing included, no other on it may start.
 */
#ifndef PROFWIRE_RECORDER_H
#define PROFWIRE_RECORDER_H

#ifndef __cplusplus
#include <stdbool.h>
#endif
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C */

/* Only pointers to it are passed around. Its members are not public. */
typedef const struct profwire_detail_room {
  void* bytes;
  size_t capacity;
} profwire_recorder;

/* Reads a free-running counter that counts up. Bits above the counter's width are ignored. */
typedef uint32_t (*profwire_tick_function)(void);

/* Returns whether it wrote all the bytes; false stops the output. */
typedef bool (*profwire_write_function)(void* context, const uint8_t* data, size_t size);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

/* Defines `name` as a static recorder with room for 1 to 65,534 ops, nested ones included. The
 * name converts to a profwire_recorder*. The room starts as zeros, so it takes no flash. */
#define PROFWIRE_RECORDER(name, capacity)                                                      \
  static union {                                                                               \
    uint64_t alignment;                                                                        \
    char a_recorder_holds_1_to_65534_ops[(capacity) >= 1 && (capacity) <= 65534 ? 1 : -1];     \
    unsigned char bytes[PROFWIRE_DETAIL_RECORDER_SIZE + PROFWIRE_DETAIL_OP_SIZE * (capacity)]; \
  } profwire_detail_room_of_##name;                                                            \
  static profwire_recorder name[1] = {{profwire_detail_room_of_##name.bytes, (capacity)}}

#define PROFWIRE_DETAIL_RECORDER_SIZE (88 + 6 * sizeof(void*))
#define PROFWIRE_DETAIL_OP_SIZE (48 + 2 * sizeof(void*))

/* Starts a recorder afresh; until then it records nothing and cannot be printed. The counter wraps
 * at 2 to the power of `counter_bits`. A `tick_hz` of 0 means unknown: the profile then holds
 * ticks. Returns false, and leaves the recorder stopped, if `read_ticks` is null or
 * `counter_bits` is not 1 to 32. */
bool profwire_init(profwire_recorder* recorder, profwire_tick_function read_ticks, uint32_t tick_hz,
                   unsigned counter_bits);

/* Call it before each run. Events before the first call are a run too. Those still open are
 * dropped. */
void profwire_begin_run(profwire_recorder* recorder);

/* Optional: after a run's last event, it adds the time since profwire_begin_run to the whole runs'
 * figures. */
void profwire_end_run(profwire_recorder* recorder);

/* Starts an event, and returns the handle that ends it. `tag` is kept by address: its text must
 * stay as it is for as long as the recorder is used, as a literal's does. */
uint32_t profwire_begin(profwire_recorder* recorder, const char* tag);

/* Events still open inside this one are dropped. */
void profwire_end(profwire_recorder* recorder, uint32_t event);

/* Forgets all runs, such as those that warmed the caches. Pre: no event is open. */
void profwire_reset(profwire_recorder* recorder);

/* For a rate that is known only once the clocks are set up. It applies to all runs. */
void profwire_set_tick_hz(profwire_recorder* recorder, uint32_t tick_hz);

/* How much of its tensor arena the model uses, for the report. profwire_reset keeps it. */
void profwire_set_arena_bytes(profwire_recorder* recorder, size_t bytes);

uint32_t profwire_runs(profwire_recorder* recorder);

/* Events that found no room or never ended, and so are in no op's figures. */
uint32_t profwire_dropped_events(profwire_recorder* recorder);

/* Prints the profile as console frames: `write` gets one whole line a call, with its CR LF and no
 * NUL. `model_name` may be null. Call it between runs. Returns false if `write` did, if the
 * recorder changed meanwhile, or if it was never started. */
bool profwire_print_profile(profwire_recorder* recorder, const char* model_name,
                            profwire_write_function write, void* context);

/* The same for the bare binary BenchmarkProfilingData, a few bytes a call. That holds whole
 * microseconds, or with a rate of 0 ticks, and has no field for the run count, the rate, the whole
 * runs or the arena. */
bool profwire_stream_profile(profwire_recorder* recorder, const char* model_name,
                             profwire_write_function write, void* context);

#ifdef __cplusplus
}
#endif

#endif
