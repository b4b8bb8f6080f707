#include "tool/commands/follow.hpp"

#include <cerrno>
#include <string>
#include <utility>

#include "tool/commands/one_profile.hpp"
#include "tool/commands/top.hpp"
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
    if (dump.warnings != std::exchange(last_warnings_, dump.warnings)) {
      for (const std::string& warning : dump.warnings) diagnostics.warning(name, warning);
    }
    if (!dump.ok()) {
      on_doubt(error_of_dump(dump));
      return true;
    }
    series_.dump = dump.number;
    const std::string refusal = prepare_for_report(context_.options, dump.profile);
    const ExitStatus status = refusal.empty()
                                  ? report_top({name, &dump.profile}, context_, &series_)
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
    has_lost_a_dump_ = true;
  }

  void on_warning(const std::string& text) override { context_.diagnostics.warning(name_, text); }

  ExitStatus finish(Status reading) const {
    if (!reading.ok() && reading.system_error() != EINTR) {
      return context_.diagnostics.error(name_, detail::diagnose::cause_of_status(reading));
    }
    if (is_over_threshold_) return ExitStatus::over_threshold;
    if (has_failed_) return ExitStatus::failed;
    if (series_.is_first) {
      return context_.diagnostics.error(name_,
                                        "the input ended with no whole dump of console frames");
    }
    const ReportOptions& asked = context_.options.report;
    const bool has_read_all = context_.output.status().ok();
    if (!(asked.budget || asked.deadline) || (has_read_all && !has_lost_a_dump_)) {
      return ExitStatus::done;
    }
    return context_.diagnostics.error(name_,
                                      std::string(asked.budget ? "--budget" : "--deadline") +
                                          " cannot judge it: " +
                                          (has_read_all
                                               ? "a dump was lost, damaged or cut off"
                                               : "the output was closed before the input ended"));
  }

 private:
  const CommandContext& context_;
  std::string name_;
  FollowState series_;
  std::vector<std::string> last_warnings_;
  bool has_failed_ = false;
  bool is_over_threshold_ = false;
  bool has_lost_a_dump_ = false;
};

}  // namespace

ExitStatus run_follow(const CommandContext& context) {
  Models models;
  const std::string error = load_models(context.options.input.models, context.host, models);
  if (!error.empty()) return context.diagnostics.error(input_name(context.options.files[0]), error);
  Follower follower(context);
  LiveConsole console(models, follower);
  const Status status = context.host.read_as_it_comes(context.options.files[0],
                                                      Interrupt::ends_the_input,
                                                      [&](std::string_view piece) {
                                                        console.read(piece);
                                                        return !console.is_stopped();
                                                      });
  if (status.system_error() == EINTR) {
    console.finish_early();
  } else {
    console.finish();
  }
  return follower.finish(status);
}

}  // namespace profwire::tool
