// Finds the frames in a console, and groups them into dumps. It serves a saved log and an open port
// alike, so its memory depends on the size of a dump and not on the console's length. See
// docs/console-frames.md.
//
//   @pw<version> <dump> <number>/<total> <body>*<checksum>
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "tool/read/console/reading.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {

// What every frame of a dump repeats.
struct DumpId {
  std::uint64_t version = 0;
  std::uint32_t crc = 0;
  std::uint64_t total = 0;  // of its frames

  bool operator==(const DumpId& other) const {
    return version == other.version && crc == other.crc && total == other.total;
  }
};

struct Dump {
  DumpId id;
  std::size_t number = 0;      // from 1, in the order in which the log's dumps start
  std::size_t first_line = 0;  // in the log
  std::size_t last_line = 0;
  std::map<std::uint64_t, std::string> bodies = {};  // by the frame's number
};

// If the dump is not whole, the error starts with a name such as "dump 2 (log lines 7 to 9)".
Reading read_frames_of(const Dump& dump, const Models& models);

class FrameReader {
 public:
  // Gets each dump at its last frame, or once it seems to get no more; it has an error unless it is
  // whole. If the missing frames do come, it is given again.
  using OnDump = std::function<void(Reading&)>;
  // Gets each sign that a dump may be lost, or that a run failed.
  using OnLoss = std::function<void(const std::string&)>;

  FrameReader(const Models& models, OnDump on_dump, OnLoss on_loss)
      : models_(models), on_dump_(std::move(on_dump)), on_loss_(std::move(on_loss)) {}

  // Reads any number of lines, of which the first has the number `first_line`.
  void read(std::string_view text, std::size_t first_line = 1);
  // Gives the dumps that are left. After an interrupt, one that is still being printed is not lost,
  // unless other output has taken its place, as after a crash.
  void finish(bool is_interrupted = false);

  // How many dumps have started.
  std::size_t dump_count() const { return recent_.empty() ? 0 : recent_.back().number; }
  // Whether dump 1 lacks only frames from before the capture started, which is not damage.
  bool began_late() const { return began_late_; }
  // The last line with a damaged frame, or 0.
  std::size_t damaged_line() const { return damaged_line_; }
  // Names the first intact frame of a version that cannot be read. It is empty if there is none.
  const std::string& other_version() const { return other_version_; }

 private:
  struct RecentDump : Dump {
    std::size_t failed_line = 0;   // as of its first frame
    std::size_t other_lines = 0;   // as of its latest frame
    std::uint64_t last_frame = 0;  // the number of that frame
    bool is_given = false;
  };
  // The latest whole dump of a model.
  struct LastDump {
    std::size_t reset_line = 0;  // the last line that is known to come before the latest reset
    std::size_t line = 0;
    std::uint32_t crc = 0;
    std::uint64_t runs = 0;
  };

  void read_line(std::string_view text);
  bool read_frame(std::string_view text, bool starts_a_word);
  RecentDump& dump_for(const DumpId& id, std::uint64_t number, std::string_view body);
  void add_frame(const DumpId& id, std::uint64_t number, std::string_view body);
  void give(RecentDump& dump);
  void doubt_failed_run(const RecentDump& dump, Profile& profile);

  const Models& models_;
  OnDump on_dump_;
  OnLoss on_loss_;
  std::deque<RecentDump> recent_;  // at most most_devices, oldest first
  std::map<std::string, LastDump> last_by_name_;
  std::size_t line_ = 0;
  std::size_t first_whole_line_ = 2;  // 2 if line 1 may be the end of a frame, and otherwise 1
  std::size_t damaged_line_ = 0;
  std::size_t failed_line_ = 0;    // the last line that says that an op failed
  std::size_t other_lines_ = 0;    // how many had no frame
  bool mixes_its_output_ = false;  // whether such a line has stood inside a dump
  bool began_late_ = false;
  std::string other_version_;
};

}  // namespace profwire::tool
