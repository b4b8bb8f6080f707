// Reads the dumps of a console that is still open, and delivers each as soon as it is whole. The
// memory that this takes depends on the size of a dump, and not on how long the console runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "tool/read/console/arena_size.hpp"
#include "tool/read/console/reading.hpp"
#include "tool/read/frames/dump.hpp"
#include "tool/read/frames/resets.hpp"

namespace profwire::tool {

class LiveConsole {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    // It has an error if the dump cannot be used. Return false to stop the reading.
    virtual bool on_dump(Reading& dump) = 0;
    // Called instead of on_dump() for a first dump that began before the reading did.
    virtual bool on_late_start(const std::string& dump_name) = 0;
    // These two belong to no particular dump. After a doubt, one may have been lost.
    virtual void on_doubt(const std::string& text) = 0;
    virtual void on_warning(const std::string& text) = 0;
  };

  LiveConsole(const Models& models, Listener& listener) : models_(models), listener_(listener) {}

  // Returns how many bytes it consumed. That is all of them, unless the listener stopped the
  // reading at the end of a line.
  std::size_t read(std::string_view piece);
  bool is_stopped() const { return is_stopped_; }
  // Call this at the end of the input. It delivers the incomplete dumps, with their errors.
  void finish();
  // Call this instead if the user interrupts. A dump that is still being printed is not reported,
  // unless other output has taken its place, as after a crash.
  void finish_early();
  // The sizes of the arena that were printed after the last dump, unless that gave its own.
  ArenaSizes late_arena() const {
    return dumps_before_arena_ == dump_count_ && !has_its_own_arena_ ? printed_arena_
                                                                     : ArenaSizes();
  }
  // How many frames have begun, whole or not.
  std::size_t marker_count() const { return marker_count_; }

 private:
  struct RecentDump {
    Dump dump;
    std::size_t failure_line;
    bool is_delivered = false;
  };

  void read_line(std::string_view raw);
  void read_other_output(std::string_view line);
  void add_frame(ConsoleFrame frame);
  void deliver(RecentDump& recent);
  void deliver_the_rest(bool excuses_newest);
  std::size_t line_number() const {
    return 1 + (line_feeds_ != 0 ? line_feeds_ : carriage_returns_);
  }

  const Models& models_;
  Listener& listener_;
  bool is_stopped_ = false;

  std::string line_;  // the part of the current line that has arrived
  std::string first_line_;
  std::size_t line_feeds_ = 0;
  std::size_t carriage_returns_ = 0;

  std::deque<RecentDump> recent_;  // at most most_devices, oldest first
  std::size_t dump_count_ = 0;
  std::size_t marker_count_ = 0;
  std::size_t other_lines_ = 0;    // how many had no frame
  bool mixes_its_output_ = false;  // whether such a line has stood inside a dump
  ResetTracker resets_;
  std::size_t failure_line_ = 0;           // the last line that says that an op failed
  std::size_t reported_failure_line_ = 0;  // the same, as of the last dump that was delivered
  ArenaSizes printed_arena_;
  std::size_t dumps_before_arena_ = 0;
  bool has_its_own_arena_ = false;  // of the last dump
  bool has_seen_damage_ = false;
  bool has_seen_a_table_ = false;
  bool has_seen_another_version_ = false;
};

}  // namespace profwire::tool
