#include "tool/cli/follow.hpp"

#include <cerrno>
#include <string>
#include <utility>

#include "tool/cli/load/load.hpp"
#include "tool/cli/load/log.hpp"
#include "tool/logs/frames/live_console.hpp"
#include "tool/report/commands.hpp"

namespace profwire::tool {
namespace {

class Follower : public logs::LiveConsole::Listener {
 public:
  explicit Follower(const CommandContext& context)
      : context_(context), name_(input_name(context.options.files[0])) {}

  bool on_dump(std::size_t number, logs::ConsoleLog& log) override {
    Input input;
    LoadContext context{context_.options, input, {}, {}};
    LoadResult result = load_parsed_log(log, context);
    input.name = name_ + ", dump " + std::to_string(number);
    // Warnings are about the flags, so they would be the same for every dump.
    if (!series_.is_first) result.warnings.clear();
    print_diagnostics(result, input.name, context_.diagnostics);
    if (!result.ok()) {
      on_doubt({Doubt::Kind::broken, error_of_dump(number, result.error)});
      return true;
    }
    input.doubts = std::move(result.doubts);
    series_.dump = number;
    const ExitStatus status =
        run_top({&input}, context_.options, context_.output, context_.diagnostics, &series_);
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

  void on_doubt(const Doubt& doubt) override {
    context_.diagnostics.warning(name_, doubt.text);
    has_lost_a_dump_ |= doubt.kind == Doubt::Kind::broken;
  }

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
  bool has_failed_ = false;
  bool is_over_threshold_ = false;
  bool has_lost_a_dump_ = false;
};

}  // namespace

ExitStatus run_follow(const CommandContext& context) {
  Follower follower(context);
  logs::LiveConsole console(context.options.input.tick_hz, follower);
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
