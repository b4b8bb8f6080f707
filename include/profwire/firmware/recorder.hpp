// The recorder, which times the ops of a model on a device in a fixed amount of memory, however
// many runs there are.
#pragma once

#include <profwire/firmware/detail/recording.hpp>
#include <profwire/values/detail/access.hpp>

namespace profwire {

// Reads a free-running counter that counts up. Bits above the counter's width are ignored. One that
// is reloaded early, as an RTOS's SysTick is, or that stops in sleep, as DWT may, gives wrong
// times.
using TickFunction = std::uint32_t (*)();

// The counter's width in bits, from 1 to 32: it wraps at 2 to this power. It is a distinct type and
// has no default, because a wrong width gives wrong times and no error.
enum class CounterBits : unsigned {};

// Keeps statistics for each op. A run is one inference, and an event is one timed call within it.
// To create a Recorder, declare a FixedRecorder.
//
// An event directly in a run or a stage belongs to the op with its position there and its tag,
// named as in "CONV_2D:3". One inside another event belongs to the op with its parent and its tag,
// so a loop takes room once. Those break their parent's time down, and add nothing to the total.
// The sums are exact for 2^32 - 1 runs, and as many calls of an op; later events are dropped.
//
// No call blocks, allocates or uses floating point, so a recorder may be used in an interrupt
// handler. It takes no lock: while one call on it is under way, printing included, no other may
// start. Time in interrupts and other tasks counts towards the op that they interrupt.
class Recorder {
 public:
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Starts a run, and drops any event that is still open. Call it before each run. Events before
  // the first call become the initialization, which is not part of any run. It is left out if it
  // lost an event, or if the runs need its room. With no call at all, all events are one run.
  void begin_run() {
    if (raw_.run_times.state == detail::RunTimes::State::no_run) {
      raw_.ops.end_initialization(!detail::take(raw_.run_times.has_mixed_rates));
    }
    raw_.ops.begin_run();
    raw_.run_times.had_late_events = raw_.has_late_events();
    raw_.run_times.begin(now());
  }

  // Ends a run, and records the time since begin_run(). Reports use that to show the slowest run
  // and the time between ops. It is optional, but if you call it, do so after the last event of
  // every run, or no gate passes the profile. It does nothing if no run is under way.
  void end_run() {
    if (raw_.run_times.state == detail::RunTimes::State::begun) raw_.run_times.end(now());
  }

  // Starts an event, and returns the handle to pass to end(). `tag` is not copied: its text must
  // stay unchanged for as long as the recorder is used, as a literal's does.
  [[nodiscard]] PROFWIRE_DETAIL_NOINLINE std::uint32_t begin(const char* tag) {
    const detail::OpIndex op = raw_.ops.open(tag);
    start_timing(op);
    return op;
  }

  // A writable buffer is refused as a tag, since its text is likely to change.
  template <std::size_t Size>
  std::uint32_t begin(char (&buffer)[Size]) = delete;

  // Starts a stage, such as one of several models, and returns the handle to pass to end(). It is
  // an event whose children are known by their position in each call of it. It is known by its
  // parent and its name, so it takes room once, however often it is called. `name` is kept as a tag
  // is, and no plain event should have it. Put a stage inside a loop, and not around it.
  [[nodiscard]] PROFWIRE_DETAIL_NOINLINE std::uint32_t begin_stage(const char* name) {
    const std::uint32_t stage = raw_.ops.open_stage(name);
    start_timing(static_cast<detail::OpIndex>(stage));
    return stage;
  }
  template <std::size_t Size>
  std::uint32_t begin_stage(char (&buffer)[Size]) = delete;

  // Ends the event or stage that has this handle, and drops any still open inside it.
  PROFWIRE_DETAIL_NOINLINE void end(std::uint32_t event) {
    raw_.ops.close(event, static_cast<std::uint32_t>(now()));
  }

  // Forgets the initialization and all runs, such as warm-up runs. The tick rate and the arena's
  // size are kept. Pre: no event is open.
  void reset() {
    PROFWIRE_ASSERT(!raw_.ops.has_open_event());
    raw_.ops.reset();
    raw_.run_times = {};
  }

  // Sets the counter's rate. If it was 0, the new one applies to earlier runs too. If runs were
  // recorded at another rate, the profile holds only ticks, and no gate passes it, until reset().
  void set_tick_hz(std::uint32_t tick_hz) {
    if (raw_.tick_hz != 0 && raw_.tick_hz != tick_hz && runs() != 0) {
      raw_.run_times.has_mixed_rates = true;
    }
    raw_.tick_hz = tick_hz;
  }

  // Notes how many bytes of its tensor arena the model uses, for the profile to report.
  void set_arena_bytes(std::size_t bytes) { raw_.arena_bytes = bytes; }

  // The number of runs since construction or reset().
  std::uint32_t runs() const { return raw_.ops.runs(); }
  // The number of the runs' events that are in no op's statistics: the recorder had no room for
  // their op, they were inside a dropped event, or they never ended. No gate passes a profile
  // that has any.
  std::uint32_t dropped_events() const { return raw_.ops.dropped(); }

 protected:
  Recorder(detail::OpNode* storage, detail::OpIndex capacity, TickFunction read_ticks,
           std::uint32_t tick_hz, unsigned counter_bits) noexcept
      : raw_{{storage, capacity}, tick_hz}, read_ticks_(read_ticks) {
    // Clang evaluates a global's constructor at compile time if it can, and then stores the whole
    // object in flash as initial data, including the empty array of ops. A volatile store prevents
    // that.
    volatile std::uint32_t& mask = raw_.counter_mask;
    mask = counter_bits < 32 ? (std::uint32_t{1} << counter_bits) - 1 : UINT32_MAX;
  }
  ~Recorder() = default;

 private:
  friend struct detail::Access;

  // Reads the counter and extends it to 64 bits, by adding the ticks since the last reading. So an
  // op or a run may outlast the counter's period, if it is read at least once in each period.
  PROFWIRE_DETAIL_INLINE std::uint64_t now() {
    const std::uint32_t ticks = read_ticks_();
    return raw_.clock += (ticks - static_cast<std::uint32_t>(raw_.clock)) & raw_.counter_mask;
  }

  // The last step of beginning an event, so that finding its op is not timed.
  PROFWIRE_DETAIL_INLINE void start_timing(detail::OpIndex op) {
    const auto started = static_cast<std::uint32_t>(now());
    if (op != detail::no_op_index) raw_.ops[op].started = started;
  }

  detail::Recording raw_;
  TickFunction read_ticks_;
};

// A recorder with room for `Capacity` ops, nested ones included. A global one lies in .bss, and
// needs start-up code that runs constructors.
template <std::size_t Capacity>
class FixedRecorder : public Recorder {
  static_assert(Capacity >= 1 && Capacity < detail::no_op_index,
                "A recorder holds 1 to 65,534 ops");

 public:
  // `tick_hz` is the counter's rate, or 0 if it is unknown; the profile then holds ticks. During an
  // op, and during a run that end_run() measures, the recorder must be called more often than the
  // counter wraps: a whole period between two calls is lost. So under 32 bits, no gate passes a
  // profile with an op, or gaps between ops, of over a tenth of the period.
  FixedRecorder(TickFunction read_ticks, std::uint32_t tick_hz, CounterBits counter_bits)
      : Recorder(ops_, Capacity, read_ticks, tick_hz, static_cast<unsigned>(counter_bits)) {}

 private:
  detail::OpNode ops_[Capacity];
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

// A call of a stage that lasts as long as this object.
class ScopedStage {
 public:
  PROFWIRE_DETAIL_NODISCARD_CONSTRUCTOR ScopedStage(Recorder& recorder, const char* name)
      : recorder_(recorder), stage_(recorder.begin_stage(name)) {}
  template <std::size_t Size>
  ScopedStage(Recorder& recorder, char (&buffer)[Size]) = delete;  // as for Recorder::begin
  ScopedStage(const ScopedStage&) = delete;
  ScopedStage& operator=(const ScopedStage&) = delete;
  ~ScopedStage() { recorder_.end(stage_); }

 private:
  Recorder& recorder_;
  std::uint32_t stage_;
};

}  // namespace profwire
