// Timing the ops of a model on the device, in memory that does not grow with the runs.
#pragma once

#include <profwire/firmware/detail/recording.hpp>
#include <profwire/values/detail/access.hpp>

namespace profwire {

// Reads a free-running counter that counts up. Bits above the counter's width are ignored.
using TickFunction = std::uint32_t (*)();

// The counter wraps at 2 to the power of this, which is 1 to 32. A type of its own and with no
// default, since a wrong width gives wrong times and no error.
enum class CounterBits : unsigned {};

// Keeps statistics for each op. A top-level op is known by its position in the run and its tag; a
// nested one by its parent and its tag. Make one as a FixedRecorder.
//
// No call blocks, allocates or uses floating point, so a recorder may live in an interrupt handler.
// It takes no lock: while one call on it is under way, printing included, no other may start.
class Recorder {
 public:
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Call it before each run. Events before the first call are a run too. Those still open are
  // dropped.
  void begin_run() {
    raw_.ops.begin_run();
    raw_.run_times.had_late_events = raw_.has_late_events();
    raw_.run_times.begin(now());
  }

  // Optional: after a run's last event, it adds the time since begin_run() to the whole runs'
  // figures. Those show the slowest run and the time between ops. With no run under way it does
  // nothing.
  void end_run() {
    if (raw_.run_times.state == detail::RunTimes::State::begun) raw_.run_times.end(now());
  }

  // Starts an event, and returns the handle that ends it. `tag` is kept by address: its text must
  // stay as it is for as long as the recorder is used.
  [[nodiscard]] PROFWIRE_DETAIL_NOINLINE std::uint32_t begin(const char* tag) {
    const detail::OpIndex op = raw_.ops.open(tag);
    // Last, so that finding the op is not timed.
    const auto started = static_cast<std::uint32_t>(now());
    if (op != detail::no_op) raw_.ops[op].started = started;
    return op;
  }

  template <std::size_t Size>
  std::uint32_t begin(char (&buffer)[Size]) =
      delete;  // a tag is kept by address, and a buffer changes

  // Events still open inside this one are dropped.
  PROFWIRE_DETAIL_NOINLINE void end(std::uint32_t event) {
    raw_.ops.close(event, static_cast<std::uint32_t>(now()));
  }

  // Forgets all runs, such as those that warmed the caches. Pre: no event is open.
  void reset() {
    PROFWIRE_ASSERT(!raw_.ops.has_open_event());
    raw_.ops.reset();
    raw_.run_times = {};
  }

  // For a rate that is known only once the clocks are set up. It applies to all runs.
  void set_tick_hz(std::uint32_t tick_hz) { raw_.tick_hz = tick_hz; }

  // How much of its tensor arena the model uses, for the report. reset() keeps it.
  void set_arena_bytes(std::size_t bytes) { raw_.arena_bytes = bytes; }

  std::uint32_t runs() const { return raw_.ops.runs(); }
  // Events that found no room or never ended, and so are in no op's figures.
  std::uint32_t dropped_events() const { return raw_.ops.dropped(); }

 protected:
  Recorder(detail::Op* storage, detail::OpIndex capacity, TickFunction read_ticks,
           std::uint32_t tick_hz, unsigned counter_bits) noexcept
      : raw_{{storage, capacity}, tick_hz}, read_ticks_(read_ticks) {
    // Clang runs a global's constructor while compiling if it can, and then keeps the whole object
    // in flash as initial data, the ops' empty room too. It cannot run a volatile store.
    volatile std::uint32_t& mask = raw_.counter_mask;
    mask = counter_bits < 32 ? (std::uint32_t{1} << counter_bits) - 1 : UINT32_MAX;
  }
  ~Recorder() = default;

 private:
  friend struct detail::Access;

  // Widens the counter, so that an op or a run may outlast its period if events inside it do not.
  PROFWIRE_DETAIL_INLINE std::uint64_t now() {
    const std::uint32_t ticks = read_ticks_();
    return raw_.clock += (ticks - static_cast<std::uint32_t>(raw_.clock)) & raw_.counter_mask;
  }

  detail::Recording raw_;
  TickFunction read_ticks_;
};

// A recorder with room for `Capacity` ops, nested ones included.
template <std::size_t Capacity>
class FixedRecorder : public Recorder {
  static_assert(Capacity >= 1 && Capacity < detail::no_op, "A recorder holds 1 to 65,534 ops");

 public:
  // A `tick_hz` of 0 means unknown: the profile then holds ticks. Within an op, and within a run
  // that is ended, the recorder must be called more often than the counter wraps: a whole period
  // between two calls goes unseen.
  FixedRecorder(TickFunction read_ticks, std::uint32_t tick_hz, CounterBits counter_bits)
      : Recorder(ops_, Capacity, read_ticks, tick_hz, static_cast<unsigned>(counter_bits)) {}

 private:
  detail::Op ops_[Capacity];
};

// An event that lasts as long as this object.
class ScopedEvent {
 public:
  PROFWIRE_DETAIL_NODISCARD_CONSTRUCTOR ScopedEvent(Recorder& recorder, const char* tag)
      : recorder_(recorder), event_(recorder.begin(tag)) {}
  template <std::size_t Size>
  ScopedEvent(Recorder& recorder, char (&buffer)[Size]) = delete;  // as for Recorder::begin
  ScopedEvent(const ScopedEvent&) = delete;
  ScopedEvent& operator=(const ScopedEvent&) = delete;
  ~ScopedEvent() { recorder_.end(event_); }

 private:
  Recorder& recorder_;
  std::uint32_t event_;
};

}  // namespace profwire
