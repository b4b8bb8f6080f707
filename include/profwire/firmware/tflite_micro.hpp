// An adapter that makes a Recorder the profiler of a TFLite Micro interpreter:
//
//   profwire::TfliteMicroProfiler<tflite::MicroProfilerInterface> profiler(recorder);
//   tflite::MicroInterpreter interpreter(model, resolver, arena, arena_size, nullptr, &profiler);
//
// The base class is a template parameter so that this header includes nothing of TFLite Micro's,
// whose paths differ from one vendor's kit to the next.
#pragma once

#include <profwire/firmware/recorder.hpp>

namespace profwire {

// The interpreter has no event for the start of a run: call recorder.begin_run() before Invoke().
// Nor does it tell of a failed op, whose run stays in the figures until recorder.reset(). A build
// with TF_LITE_STRIP_ERROR_STRINGS calls no profiler.
template <class MicroProfilerInterface>
class TfliteMicroProfiler final : public MicroProfilerInterface {
 public:
  explicit TfliteMicroProfiler(Recorder& recorder) : recorder_(recorder) {}

  // NOLINTBEGIN(readability-identifier-naming): the names are TFLite Micro's
  std::uint32_t BeginEvent(const char* tag) override { return recorder_.begin(tag); }
  void EndEvent(std::uint32_t event) override { recorder_.end(event); }
  // NOLINTEND(readability-identifier-naming)

 private:
  // Without this, the virtual destructor would link the global operator delete, which builds with
  // only static memory lack. It is private, so `new` does not compile and nothing can leak.
  static void operator delete(void* /*memory*/) {}

  Recorder& recorder_;
};

}  // namespace profwire
