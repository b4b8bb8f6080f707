// Sends a recorder's statistics off the device, as TFLite's BenchmarkProfilingData. Call these
// functions between runs. They do not change the recorder.
#pragma once

#include <profwire/firmware/detail/frame_writer.hpp>
#include <profwire/firmware/detail/stream_profile.hpp>
#include <profwire/firmware/recorder.hpp>

namespace profwire {

// Set the members by name, since later releases may add more.
struct ProfileOptions {
  Optional<Str> model_name;
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// Prints the profile as console frames: lines of text that the profwire tool finds in a captured
// log. `write` is a callable bool(Bytes), and gets one whole line in each call, with its CR LF. It
// fails with io_error if `write` returns false, and with size_changed if it sees that the recorder
// changed while printing; it cannot see every change.
template <class Sink>
Status print_profile(const Recorder& recorder, Sink&& write, const ProfileOptions& options = {}) {
  const detail::ProfileStreamer payload(recorder,
                                        options.model_name,
                                        detail::ProfileKind::for_frames);
  const auto sink = detail::erase_sink(write);
  detail::FrameWriter frames(sink);
  return Status(frames.print(payload));
}

// Sends the binary message to `sink`, a callable bool(Bytes), a few bytes at a time, and returns
// its size. It fails with io_error if `sink` returns false.
//
// Times are in whole microseconds, or in ticks if the rate is 0. All else that console frames hold
// is in one more field, which other readers keep as an unknown one.
template <class Sink>
Result<std::size_t> stream_profile(const Recorder& recorder, Sink&& sink,
                                   const ProfileOptions& options = {}) {
  const auto any_sink = detail::erase_sink(sink);
  detail::StreamOutput out(any_sink, {});
  detail::ProfileStreamer(recorder, options.model_name, detail::ProfileKind::standard)
      .write_to(out);
  return out.finish();
}

// Writes the bytes of stream_profile as a field of another message, within encode_stream:
//
//   upload.set(&Upload::profile, [&](auto& profile) { write_profile(recorder, profile); });
//
// It writes the whole submessage: setting any of its fields as well gives `malformed`.
inline void write_profile(const Recorder& recorder,
                          StreamWriter<tflite_profiling::BenchmarkProfilingData>& profile,
                          const ProfileOptions& options = {}) {
  auto& position = detail::Access::raw(profile);
  if (position.last != 0) position.out->fail(StatusCode::malformed, position.last);
  position.last = detail::dump::facts_number;
  detail::ProfileStreamer(recorder, options.model_name, detail::ProfileKind::standard)
      .write_to(*position.out);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
