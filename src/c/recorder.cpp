// The functions of recorder.h, which forward to the C++ recorder. This file needs nothing of the
// C++ library or its run time, and has no global variables.
#include <profwire/recorder.h>

#include <profwire/firmware/profile.hpp>

using namespace profwire;

namespace {

// A recorder whose ops are in the storage that PROFWIRE_RECORDER defines.
class PlacedRecorder : public Recorder {
 public:
  // Without noexcept, a build with exceptions on would link their run time.
  PlacedRecorder(detail::OpNode* ops, std::size_t capacity, TickFunction read_ticks,
                 std::uint32_t tick_hz, unsigned counter_bits) noexcept
      : Recorder(ops, static_cast<detail::OpIndex>(capacity), read_ticks, tick_hz, counter_bits) {}
};

// The start of a C recorder's storage; the array of ops follows it. The storage begins as zeros, so
// `recorder` is null until profwire_init constructs one in `bytes`.
struct StorageHeader {
  Recorder* recorder;
  alignas(PlacedRecorder) unsigned char bytes[sizeof(PlacedRecorder)];
};

static_assert(sizeof(StorageHeader) <= PROFWIRE_DETAIL_RECORDER_SIZE);
static_assert(sizeof(detail::OpNode) <= PROFWIRE_DETAIL_OP_SIZE);
static_assert(alignof(StorageHeader) <= alignof(std::uint64_t) &&
              alignof(detail::OpNode) <= alignof(StorageHeader));

// Returns null unless profwire_init has succeeded.
PROFWIRE_DETAIL_INLINE Recorder* recorder_in(profwire_recorder* storage) {
  return static_cast<StorageHeader*>(storage->bytes)->recorder;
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

bool profwire_init(profwire_recorder* recorder, profwire_tick_function read_ticks, uint32_t tick_hz,
                   unsigned counter_bits) {
  auto* const header = static_cast<StorageHeader*>(recorder->bytes);
  header->recorder = nullptr;
  if (read_ticks == nullptr || counter_bits < 1 || counter_bits > 32) return false;
  auto* const ops = reinterpret_cast<detail::OpNode*>(header + 1);
  header->recorder = ::new (detail::Placement{header->bytes})
      PlacedRecorder(ops, recorder->capacity, read_ticks, tick_hz, counter_bits);
  return true;
}

void profwire_begin_run(profwire_recorder* recorder) {
  if (Recorder* const self = recorder_in(recorder)) self->begin_run();
}

void profwire_end_run(profwire_recorder* recorder) {
  if (Recorder* const self = recorder_in(recorder)) self->end_run();
}

uint32_t profwire_begin(profwire_recorder* recorder, const char* tag) {
  Recorder* const self = recorder_in(recorder);
  return self != nullptr ? self->begin(tag) : detail::no_op_index;
}

uint32_t profwire_begin_stage(profwire_recorder* recorder, const char* name) {
  Recorder* const self = recorder_in(recorder);
  return self != nullptr ? self->begin_stage(name) : detail::no_op_index;
}

void profwire_end(profwire_recorder* recorder, uint32_t event) {
  if (Recorder* const self = recorder_in(recorder)) self->end(event);
}

void profwire_reset(profwire_recorder* recorder) {
  if (Recorder* const self = recorder_in(recorder)) self->reset();
}

void profwire_set_tick_hz(profwire_recorder* recorder, uint32_t tick_hz) {
  if (Recorder* const self = recorder_in(recorder)) self->set_tick_hz(tick_hz);
}

void profwire_set_arena_bytes(profwire_recorder* recorder, size_t bytes) {
  if (Recorder* const self = recorder_in(recorder)) self->set_arena_bytes(bytes);
}

uint32_t profwire_runs(profwire_recorder* recorder) {
  const Recorder* const self = recorder_in(recorder);
  return self != nullptr ? self->runs() : 0;
}

uint32_t profwire_dropped_events(profwire_recorder* recorder) {
  const Recorder* const self = recorder_in(recorder);
  return self != nullptr ? self->dropped_events() : 0;
}

bool profwire_print_profile(profwire_recorder* recorder, const char* model_name,
                            profwire_write_function write, void* context) {
  const Recorder* const self = recorder_in(recorder);
  return self != nullptr &&
         print_profile(*self, WriteFunction{write, context}, options_for(model_name)).ok();
}

bool profwire_stream_profile(profwire_recorder* recorder, const char* model_name,
                             profwire_write_function write, void* context) {
  const Recorder* const self = recorder_in(recorder);
  return self != nullptr &&
         stream_profile(*self, WriteFunction{write, context}, options_for(model_name)).ok();
}
