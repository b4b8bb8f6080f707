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
  explicit Follower(const Job& job) : job_(job), name_(input_name(job.options.files[0])) {}

  bool on_dump(std::size_t number, logs::ConsoleLog& log) override {
    Input input;
    Source source{job_.options, input, {}, {}};
    Attempt attempt = keep_log(log, source);
    input.name = name_ + ", dump " + std::to_string(number);
    if (!series_.is_first) attempt.warnings.clear();  // they are about the flags
    tell(attempt, input.name, job_.diagnostics);
    if (!attempt.ok()) {
      on_doubt({Doubt::Kind::broken, error_of_dump(number, attempt.error)});
      return true;
    }
    input.doubts = std::move(attempt.doubts);
    series_.dump = number;
    const ExitStatus status =
        run_top({&input}, job_.options, job_.output, job_.diagnostics, &series_);
    has_failed_ |= status == ExitStatus::failed;
    is_over_ |= status == ExitStatus::over_threshold;
    series_.is_first &= status == ExitStatus::failed;
    return job_.output.flush();
  }

  bool on_late_start(const std::string& dump_name) override {
    job_.diagnostics.note(name_, "leaving out " + dump_name + ", as the input starts within it");
    return true;
  }

  void on_doubt(const Doubt& doubt) override {
    job_.diagnostics.warning(name_, doubt.text);
    has_lost_a_dump_ |= doubt.kind == Doubt::Kind::broken;
  }

  ExitStatus finish(Status reading) const {
    if (!reading.ok() && reading.system_error() != EINTR) {
      return job_.diagnostics.error(name_, detail::diagnose::cause_of_status(reading));
    }
    if (is_over_) return ExitStatus::over_threshold;
    if (has_failed_) return ExitStatus::failed;
    if (series_.is_first) {
      return job_.diagnostics.error(name_, "the input ended with no whole dump of console frames");
    }
    const ReportOptions& asked = job_.options.report;
    const bool has_read_all = job_.output.status().ok();
    if (!(asked.budget || asked.deadline) || (has_read_all && !has_lost_a_dump_))
      return ExitStatus::done;
    return job_.diagnostics.error(name_,
                                  std::string(asked.budget ? "--budget" : "--deadline") +
                                      " cannot judge it: " +
                                      (has_read_all
                                           ? "a dump was lost, damaged or cut off"
                                           : "the output was closed before the input ended"));
  }

 private:
  const Job& job_;
  std::string name_;
  Series series_;
  bool has_failed_ = false;
  bool is_over_ = false;
  bool has_lost_a_dump_ = false;
};

}  // namespace

ExitStatus run_follow(const Job& job) {
  Follower follower(job);
  logs::LiveConsole console(job.options.input.tick_hz, follower);
  const Status status = job.host.read_as_it_comes(job.options.files[0],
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
