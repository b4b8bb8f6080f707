#include "tool/commands/follow.hpp"

#include <cerrno>
#include <chrono>
#include <string>
#include <utility>

#include "tool/commands/profiles.hpp"
#include "tool/commands/top.hpp"
#include "tool/read/choose_dumps.hpp"
#include "tool/read/frames/live_console.hpp"
#include "tool/read/load.hpp"
#include "tool/read/log.hpp"

namespace profwire::tool {
namespace {

class Follower : public LiveConsole::Listener {
 public:
  explicit Follower(const CommandContext& context)
      : context_(context), name_(input_name(context.options.files[0])) {}

  bool on_dump(Reading& dump) override {
    const std::string name = name_ + ", dump " + std::to_string(dump.number);
    finish_reading(context_.options.input, dump);
    Diagnostics& diagnostics = context_.diagnostics;
    for (const std::string& doubt : dump.profile.doubts) diagnostics.warning(name, doubt);
    // A warning about a flag or the counter is the same for one dump after another.
    if (dump.profile.warnings != std::exchange(last_warnings_, dump.profile.warnings)) {
      for (const std::string& warning : last_warnings_) diagnostics.warning(name, warning);
    }
    if (!dump.ok()) {
      on_doubt(error_of_dump(dump));
      return true;
    }
    series_.dump = dump.number;
    const std::string refusal = prepare_for_report(context_.options, dump.profile);
    TopGates gates(context_.options.report);
    gates.judge(name, dump.profile);
    std::vector<Profile> profiles;
    profiles.push_back(std::move(dump.profile));
    const ExitStatus status = refusal.empty()
                                  ? report_top(name, profiles, gates, context_, &series_)
                                  : diagnostics.error(name, refusal);
    has_failed_ |= status == ExitStatus::failed;
    is_over_threshold_ |= status == ExitStatus::over_threshold;
    // A report that failed does not count, so the next one is still the first.
    series_.is_first &= status == ExitStatus::failed;
    return context_.output.flush();
  }

  bool on_late_start(const std::string& dump_name) override {
    context_.diagnostics.note(name_,
                              "leaving out " + dump_name + ", as the input starts within it");
    return true;
  }

  void on_doubt(const std::string& text) override {
    on_warning(text);
    loss_ = text;
  }

  void on_warning(const std::string& text) override { context_.diagnostics.warning(name_, text); }

  ExitStatus finish(Status reading, const ArenaSizes& late_arena) const {
    if (!reading.ok() && reading.system_error() != EINTR) {
      return context_.diagnostics.error(name_, detail::diagnose::cause_of_status(reading));
    }
    if (is_over_threshold_) return ExitStatus::over_threshold;
    if (has_failed_) return ExitStatus::failed;
    if (series_.is_first) {
      return context_.diagnostics.error(name_,
                                        "the input ended with no whole dump of console frames");
    }
    TopGates gates(context_.options.report);
    if (late_arena.largest) gates.judge_arena(name_, late_arena.size());
    if (!loss_.empty()) gates.refuse(name_, loss_);
    if (!context_.output.status().ok())
      gates.refuse(name_, "the output was closed before the input ended");
    return gates.print(context_.diagnostics);
  }

 private:
  const CommandContext& context_;
  std::string name_;
  FollowState series_;
  std::vector<std::string> last_warnings_;
  bool has_failed_ = false;
  bool is_over_threshold_ = false;
  std::string loss_;  // the last sign of a lost dump or a failed run
};

}  // namespace

ExitStatus run_follow(const CommandContext& context) {
  Models models;
  const std::string error = load_models(context.options.input.models, context.host, models);
  if (!error.empty()) return context.diagnostics.error(input_name(context.options.files[0]), error);
  Follower follower(context);
  LiveConsole console(models, follower);
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_frame = Clock::now();
  const auto take = [&](std::string_view piece) {
    const std::size_t markers = console.marker_count();
    console.read(piece);
    if (console.marker_count() != markers) last_frame = Clock::now();
    return !console.is_stopped();
  };
  const Status status =
      context.host.read_as_it_comes(context.options.files[0], Interrupt::ends_the_input, take);
  // Even at 1,200 baud a frame takes under a second, so a dump that paused for two has stopped.
  if (status.system_error() == EINTR && Clock::now() - last_frame < std::chrono::seconds(2)) {
    console.finish_early();
  } else {
    console.finish();
  }
  return follower.finish(status, console.late_arena());
}

}  // namespace profwire::tool
