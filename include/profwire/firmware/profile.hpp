// Getting a recorder's figures off the device, as a BenchmarkProfilingData. Call these between
// runs.
#pragma once

#include <profwire/firmware/detail/frame_writer.hpp>
#include <profwire/firmware/detail/stream_profile.hpp>
#include <profwire/firmware/recorder.hpp>

namespace profwire {

// Set members by name: later releases may add more.
struct ProfileOptions {
  Optional<Str> model_name;
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// Prints the profile as console frames, which the profwire tool finds in a captured log. `write` is
// a sink: it gets one whole line a call, with its CR LF, and returns false to stop with io_error.
template <class Sink>
Status print_profile(const Recorder& recorder, Sink&& write, const ProfileOptions& options = {}) {
  const detail::Recording& recording = detail::Access::raw(recorder);
  const detail::ProfileStreamer payload(recording, options.model_name, detail::ProfileKind::dump);
  const auto sink = detail::erase_sink(write);
  detail::FrameWriter frames(sink, recording);
  return Status(frames.print(payload));
}

// Sends the bare binary message to a sink, and returns its size. It holds whole microseconds, or
// with a rate of 0 ticks, and has no field for the run count, the dropped events, the rate, the
// whole runs' time or the arena.
template <class Sink>
Result<std::size_t> stream_profile(const Recorder& recorder, Sink&& sink,
                                   const ProfileOptions& options = {}) {
  const detail::Recording& recording = detail::Access::raw(recorder);
  return detail::ProfileStreamer(recording, options.model_name, detail::ProfileKind::bare)
      .send_to(sink);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
