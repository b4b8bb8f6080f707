// The C functions, as a shell over the C++ recorder. This file needs nothing of the C++ library or
// its run time, and has no variables.
#include <profwire/recorder.h>

#include <profwire/firmware/profile.hpp>

namespace profwire {
namespace {

class PlacedRecorder : public Recorder {
 public:
  // Were it able to throw, a build with exceptions would link their run time.
  PlacedRecorder(detail::Op* ops, std::size_t capacity, TickFunction read_ticks,
                 std::uint32_t tick_hz, unsigned counter_bits) noexcept
      : Recorder(ops, static_cast<detail::OpIndex>(capacity), read_ticks, tick_hz, counter_bits) {}
};

// What stands in a recorder's room before its ops. All zeros is a recorder that has not started.
struct Head {
  Recorder* started;
  alignas(PlacedRecorder) unsigned char bytes[sizeof(PlacedRecorder)];
};

static_assert(sizeof(Head) <= PROFWIRE_DETAIL_RECORDER_SIZE);
static_assert(sizeof(detail::Op) <= PROFWIRE_DETAIL_OP_SIZE);
static_assert(alignof(Head) <= alignof(std::uint64_t) && alignof(detail::Op) <= alignof(Head));

// Null until profwire_init.
PROFWIRE_DETAIL_INLINE Recorder* started(profwire_recorder* room) {
  return static_cast<Head*>(room->bytes)->started;
}

struct WriteFunction {
  profwire_write_function write;
  void* context;

  bool operator()(Bytes bytes) const { return write(context, bytes.data(), bytes.size()); }
};

PROFWIRE_DETAIL_INLINE ProfileOptions options_for(const char* model_name) {
  ProfileOptions options;
  if (model_name != nullptr) options.model_name = borrow(model_name);
  return options;
}

}  // namespace
}  // namespace profwire

using profwire::Recorder;
using profwire::started;

bool profwire_init(profwire_recorder* recorder, profwire_tick_function read_ticks, uint32_t tick_hz,
                   unsigned counter_bits) {
  using namespace profwire;
  auto* const head = static_cast<Head*>(recorder->bytes);
  head->started = nullptr;
  if (read_ticks == nullptr || counter_bits < 1 || counter_bits > 32) return false;
  auto* const ops = reinterpret_cast<detail::Op*>(head + 1);
  head->started = ::new (detail::Storage{head->bytes})
      PlacedRecorder(ops, recorder->capacity, read_ticks, tick_hz, counter_bits);
  return true;
}

void profwire_begin_run(profwire_recorder* recorder) {
  if (Recorder* const self = started(recorder)) self->begin_run();
}

void profwire_end_run(profwire_recorder* recorder) {
  if (Recorder* const self = started(recorder)) self->end_run();
}

uint32_t profwire_begin(profwire_recorder* recorder, const char* tag) {
  Recorder* const self = started(recorder);
  return self != nullptr ? self->begin(tag) : profwire::detail::no_op;
}

void profwire_end(profwire_recorder* recorder, uint32_t event) {
  if (Recorder* const self = started(recorder)) self->end(event);
}

void profwire_reset(profwire_recorder* recorder) {
  if (Recorder* const self = started(recorder)) self->reset();
}

void profwire_set_tick_hz(profwire_recorder* recorder, uint32_t tick_hz) {
  if (Recorder* const self = started(recorder)) self->set_tick_hz(tick_hz);
}

void profwire_set_arena_bytes(profwire_recorder* recorder, size_t bytes) {
  if (Recorder* const self = started(recorder)) self->set_arena_bytes(bytes);
}

uint32_t profwire_runs(profwire_recorder* recorder) {
  const Recorder* const self = started(recorder);
  return self != nullptr ? self->runs() : 0;
}

uint32_t profwire_dropped_events(profwire_recorder* recorder) {
  const Recorder* const self = started(recorder);
  return self != nullptr ? self->dropped_events() : 0;
}

bool profwire_print_profile(profwire_recorder* recorder, const char* model_name,
                            profwire_write_function write, void* context) {
  using namespace profwire;
  const Recorder* const self = started(recorder);
  return self != nullptr &&
         print_profile(*self, WriteFunction{write, context}, options_for(model_name)).ok();
}

bool profwire_stream_profile(profwire_recorder* recorder, const char* model_name,
                             profwire_write_function write, void* context) {
  using namespace profwire;
  const Recorder* const self = started(recorder);
  return self != nullptr &&
         stream_profile(*self, WriteFunction{write, context}, options_for(model_name)).ok();
}
