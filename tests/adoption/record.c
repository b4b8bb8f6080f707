/* Records three runs of one op of 250 microseconds, and prints the console frames. */
#include <stdio.h>

#include <profwire/recorder.h>

PROFWIRE_RECORDER(recorder, 4);

static uint32_t now;

static uint32_t read_ticks(void) { return now; }

static bool write_line(void* file, const uint8_t* data, size_t size) {
  return fwrite(data, 1, size, file) == size;
}

int main(void) {
  profwire_init(recorder, read_ticks, 1000000, 32);
  for (int run = 0; run < 3; ++run) {
    profwire_begin_run(recorder);
    const uint32_t event = profwire_begin(recorder, "CONV_2D");
    now += 250;
    profwire_end(recorder, event);
  }
  return profwire_print_profile(recorder, "client", write_line, stdout) ? 0 : 1;
}
