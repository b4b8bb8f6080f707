/* Profiles a small keyword spotter from C, on QEMU's RISC-V board, and prints the profile on the
 * UART:
 *
 *   scripts/firmware riscv-virt | profwire top -
 */
#include <stdint.h>

#include <profwire/recorder.h>

#include "board.h"

enum { frame_count = 16, frame_size = 64, band_count = 8, word_count = 4 };

PROFWIRE_RECORDER(recorder, 8);

/* All that an inference works in. */
static struct {
  int16_t samples[frame_count][frame_size];
  int32_t energies[frame_count][band_count];
  int32_t scores[word_count];
} arena;

/* Noise stands in for a microphone and for trained weights. */
static int16_t next_noise(uint32_t* state) {
  *state = *state * 1664525U + 1013904223U;
  return (int16_t)((int32_t)(*state >> 24) - 128);
}

static void listen(uint32_t* microphone) {
  for (int frame = 0; frame < frame_count; ++frame) {
    for (int i = 0; i < frame_size; ++i) arena.samples[frame][i] = next_noise(microphone);
  }
}

/* How much of each frame follows a square wave of each period. */
static void filter_bank(void) {
  for (int frame = 0; frame < frame_count; ++frame) {
    for (int band = 0; band < band_count; ++band) {
      int32_t sum = 0;
      for (int i = 0; i < frame_size; ++i) {
        sum += i / (band + 1) % 2 == 0 ? arena.samples[frame][i] : -arena.samples[frame][i];
      }
      arena.energies[frame][band] = sum < 0 ? -sum : sum;
    }
  }
}

static void fully_connected(void) {
  uint32_t weights = 7;
  for (int word = 0; word < word_count; ++word) {
    int32_t sum = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
      for (int band = 0; band < band_count; ++band) {
        sum += arena.energies[frame][band] * next_noise(&weights);
      }
    }
    arena.scores[word] = sum;
  }
}

static int arg_max(void) {
  int best = 0;
  for (int word = 1; word < word_count; ++word) {
    if (arena.scores[word] > arena.scores[best]) best = word;
  }
  return best;
}

static int spot_word(uint32_t* microphone) {
  profwire_begin_run(recorder);
  listen(microphone); /* in no event, so it shows as time between ops */

  uint32_t event = profwire_begin(recorder, "FILTER_BANK");
  filter_bank();
  profwire_end(recorder, event);

  event = profwire_begin(recorder, "FULLY_CONNECTED");
  fully_connected();
  profwire_end(recorder, event);

  event = profwire_begin(recorder, "ARG_MAX");
  const int word = arg_max();
  profwire_end(recorder, event);

  profwire_end_run(recorder);
  return word;
}

static bool write_line(void* context, const uint8_t* data, size_t size) {
  (void)context;
  for (size_t i = 0; i < size; ++i) board_put((char)data[i]);
  return true;
}

int main(void) {
  profwire_init(recorder, board_cycles, BOARD_HZ, 32);
  profwire_set_arena_bytes(recorder, sizeof arena);

  uint32_t microphone = 1;
  for (int run = 0; run < 20; ++run) board_put((char)('0' + spot_word(&microphone)));
  board_put('\r');
  board_put('\n');

  board_stop(profwire_print_profile(recorder, "kws", write_line, NULL));
}
