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
  const auto& [ops, tick_hz] = detail::Access::raw(recorder);
  const auto sink = detail::erase_sink(write);
  detail::FrameWriter frames(sink, ops.runs(), ops.dropped_or_open(), tick_hz);
  return Status(frames.print(detail::ProfileStreamer(ops, tick_hz, options.model_name)));
}

// Sends the bare binary message to a sink, and returns its size. The schema has no field for the
// run count, the dropped events or the tick rate, and with a rate of 0 its "microseconds" are
// ticks.
template <class Sink>
Result<std::size_t> stream_profile(const Recorder& recorder, Sink&& sink,
                                   const ProfileOptions& options = {}) {
  const auto& [ops, tick_hz] = detail::Access::raw(recorder);
  return detail::ProfileStreamer(ops, tick_hz, options.model_name).send_to(sink);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
