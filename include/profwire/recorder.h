/* The recorder for C99, and for C++ of any standard. It times the ops of a model on a device, and
 * prints their statistics for the profwire tool. Link profwire::c or profwire-c, or compile
 * src/c/recorder.cpp with -std=c++17 -fno-exceptions.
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
 * An event directly in a run or a stage belongs to the op with its position there and its tag. One
 * inside another event belongs to the op with its parent and its tag, so a loop takes room once.
 *
 * No call blocks, allocates or uses floating point. None takes a lock: while one call on a
 * recorder is under way, printing included, no other on it may start. Time in interrupts and other
 * tasks counts towards the op that they interrupt.
 */
#ifndef PROFWIRE_DETAIL_RECORDER_H
#define PROFWIRE_DETAIL_RECORDER_H

#ifndef __cplusplus
#include <stdbool.h>
#endif
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C */

/* A recorder. Define one with PROFWIRE_RECORDER, and pass it by pointer. Its members are not
 * public. */
typedef const struct profwire_detail_recorder {
  void* bytes;
  size_t capacity;
} profwire_recorder;

/* Reads a free-running counter that counts up. Bits above the counter's width are ignored. A whole
 * period between two calls of the recorder is lost. So under 32 bits, no gate passes a profile with
 * an op, or gaps between ops, of over a tenth of the period. */
typedef uint32_t (*profwire_tick_function)(void);

/* Writes `size` bytes of output. It returns true if it wrote them all, and false to stop the
 * output. */
typedef bool (*profwire_write_function)(void* context, const uint8_t* data, size_t size);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

/* Defines `name` as a static recorder with room for `capacity` ops, nested ones included. The
 * capacity is a constant from 1 to 65,534. `name` converts to a profwire_recorder*. The storage
 * starts as zeros, so it takes no flash. Use it in one source file, and not in a header. */
#define PROFWIRE_RECORDER(name, capacity)                                                      \
  static union {                                                                               \
    uint64_t alignment;                                                                        \
    char a_recorder_holds_1_to_65534_ops[(capacity) >= 1 && (capacity) <= 65534 ? 1 : -1];     \
    unsigned char bytes[PROFWIRE_DETAIL_RECORDER_SIZE + PROFWIRE_DETAIL_OP_SIZE * (capacity)]; \
  } profwire_detail_room_of_##name;                                                            \
  static profwire_recorder name[1] = {{profwire_detail_room_of_##name.bytes, (capacity)}}

/* Upper bounds on the sizes of the C++ objects, which src/c/recorder.cpp checks. */
#define PROFWIRE_DETAIL_RECORDER_SIZE (112 + 4 * sizeof(void*))
#define PROFWIRE_DETAIL_OP_SIZE (48 + 2 * sizeof(void*))

/* Initializes a recorder, and forgets all that it held. Before this call the recorder records
 * nothing and cannot be printed. `tick_hz` is the counter's rate, or 0 if it is unknown; the
 * profile then holds ticks. The counter wraps at 2 to the power of `counter_bits`. Returns false,
 * and leaves the recorder uninitialized, if `read_ticks` is null or `counter_bits` is not 1 to
 * 32. */
bool profwire_init(profwire_recorder* recorder, profwire_tick_function read_ticks, uint32_t tick_hz,
                   unsigned counter_bits);

/* Starts a run, which is one inference, and drops any event that is still open. Call it before each
 * run. Events before the first call become the initialization, which is not part of any run. It
 * is left out if it lost an event, or if the runs need its room. */
void profwire_begin_run(profwire_recorder* recorder);

/* Ends a run, and records the time since profwire_begin_run. It is optional, but if you call it, do
 * so after the last event of every run, or no gate passes the profile. It does nothing if no run is
 * under way. */
void profwire_end_run(profwire_recorder* recorder);

/* Starts an event, which is one timed call of an op, and returns the handle to pass to
 * profwire_end. `tag` is not copied: its text must stay unchanged for as long as the recorder is
 * used, as a literal's does. */
uint32_t profwire_begin(profwire_recorder* recorder, const char* tag);

/* Starts a stage, such as one of several models, and returns the handle to pass to profwire_end. It
 * is an event whose children are known by their position in each call of it. It is known by its
 * parent and its name, so it takes room once, however often it is called. `name` is kept as a tag
 * is. */
uint32_t profwire_begin_stage(profwire_recorder* recorder, const char* name);

/* Ends the event or stage that has this handle, and drops any still open inside it. */
void profwire_end(profwire_recorder* recorder, uint32_t event);

/* Forgets the initialization and all runs, such as warm-up runs. The tick rate and the arena's size
 * are kept. No event may be open. */
void profwire_reset(profwire_recorder* recorder);

/* Sets the counter's rate. If it was 0, the new one applies to earlier runs too. If runs were
 * recorded at another rate, the profile holds only ticks, and no gate passes it, until
 * profwire_reset. */
void profwire_set_tick_hz(profwire_recorder* recorder, uint32_t tick_hz);

/* Notes how many bytes of its tensor arena the model uses, for the profile to report. */
void profwire_set_arena_bytes(profwire_recorder* recorder, size_t bytes);

/* Returns the number of runs since profwire_init or profwire_reset. */
uint32_t profwire_runs(profwire_recorder* recorder);

/* Returns the number of the runs' events that are in no op's statistics: the recorder had no room
 * for their op, they were inside a dropped event, or they never ended. No gate passes a profile
 * that has any. */
uint32_t profwire_dropped_events(profwire_recorder* recorder);

/* Prints the profile as console frames. Call it between runs. `write` gets `context` and one whole
 * line in each call, with its CR LF and no NUL. `model_name` may be null. Returns false if `write`
 * returned false, if the recorder was seen to change while printing, or if it is not
 * initialized. */
bool profwire_print_profile(profwire_recorder* recorder, const char* model_name,
                            profwire_write_function write, void* context);

/* Like profwire_print_profile, but sends the binary BenchmarkProfilingData, a few bytes in each
 * call. Times are in whole microseconds, or in ticks if the rate is 0. All else that the frames
 * hold is in one more field, which other readers keep as an unknown one. */
bool profwire_stream_profile(profwire_recorder* recorder, const char* model_name,
                             profwire_write_function write, void* context);

#ifdef __cplusplus
}
#endif

#endif
