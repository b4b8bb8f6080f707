// `profwire top` lists the costliest ops: of files, or with --follow of a device as it runs.
#include <algorithm>
#include <cerrno>
#include <chrono>
#include <string>
#include <utility>

#include <profwire/firmware/detail/frame_format.hpp>

#include "tool/commands/commands.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/gates.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/wording.hpp"
#include "tool/read/console/arena_size.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/frames/frame_reader.hpp"
#include "tool/read/live_input.hpp"
#include "tool/read/load.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

ExitStatus write_report(const NamedProfile& named, const CommandContext& context,
                        FollowState* series) {
  const ReportOptions& asked = context.options.report;
  Output& output = context.output;
  Diagnostics& diagnostics = context.diagnostics;
  const Profile& profile = *named.profile;
  if (profile.whole_model && asked.metric && !choose_metric({named}, asked.metric, diagnostics)) {
    return ExitStatus::failed;
  }
  if (profile.advice || profile.whole_model) {
    (profile.advice ? write_advice : write_result_summary)(profile, asked.format, output);
    return ExitStatus::done;
  }
  const std::optional<Metric> metric = choose_metric({named}, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping({named}, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  const Unit unit{*metric, profile.in_ticks};
  const Selection selection = Selection::of(asked, *by);
  const std::optional<Profile> flat =
      asked.format == ReportFormat::csv ? with_stages_unfolded(profile, selection) : std::nullopt;
  const TopReport ranking{rank(flat ? *flat : profile, unit, selection), asked.row_limit, series};

  const bool is_table = asked.format == ReportFormat::table;
  if (profile.run().rows.empty()) {
    if (!is_table) diagnostics.note(named.file, no_runs_text);
  } else if (ranking.sections.size() == 1 && ranking.sections.front().rows.empty()) {
    warn_of_no_match(named, *asked.filter, diagnostics);
  }
  const std::string cover = partial_cover_text(profile);
  if (!cover.empty() && !is_table) diagnostics.note(named.file, "the " + cover);
  switch (asked.format) {
    case ReportFormat::table: write_top_table(ranking, output); break;
    case ReportFormat::json: write_top_json(ranking, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(named, "--format json", diagnostics);
      write_top_csv(ranking, output);
  }
  return ExitStatus::done;
}

// Reports on profiles that have been judged. If the gates could not judge something, and nothing is
// over a limit, there is no report. `series` is null unless --follow is given.
ExitStatus report_top(const std::string& file, std::vector<Profile>& profiles,
                      const TopGates& gates, const CommandContext& context, FollowState* series) {
  if (gates.status() == ExitStatus::failed) return gates.print(context.diagnostics);
  for (const Profile& profile : profiles) {
    const bool is_last = &profile == &profiles.back();
    if (!is_last && context.options.report.format != ReportFormat::table) {
      leave_out_model(profile, profiles.back(), context.diagnostics);
      continue;
    }
    if (write_report({file, &profile}, context, series) != ExitStatus::done)
      return ExitStatus::failed;
    if (!is_last) context.output.write("\n");
  }
  context.output.flush();  // so that a gate's message comes after the report
  return gates.print(context.diagnostics);
}

// Reports each dump as soon as all of it has arrived, until the input ends or the output is closed.
class Follower {
 public:
  explicit Follower(const CommandContext& context) : context_(context) {}

  ExitStatus run() {
    const std::string error = load_models(context_.options.input.models, context_.host, models_);
    if (!error.empty()) return diagnostics_.error(name_, error);
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_frame = Clock::now();
    LiveLines lines([this](std::string_view line, std::size_t number) { read_line(line, number); });
    const auto take = [&](std::string_view piece) {
      for (const char c : piece) {
        lines.put(c);
        if (ends_with(lines.pending(), detail::frame_marker)) last_frame = Clock::now();
        if (!context_.output.status().ok()) return false;
      }
      return true;
    };
    const Status status =
        context_.host.read_as_it_comes(context_.options.files[0], Interrupt::ends_the_input, take);
    const bool is_interrupted = status.system_error() == EINTR;
    if (!status.ok() && !is_interrupted)
      return diagnostics_.error(name_, cause_of_failed_read(status));
    // Even at 1,200 baud a frame takes under a second, so a dump that paused for two has stopped.
    const bool may_be_printing =
        is_interrupted && Clock::now() - last_frame < std::chrono::seconds(2);
    if (!may_be_printing) lines.finish();
    reader_.finish(may_be_printing);
    return verdict();
  }

 private:
  void read_line(std::string_view line, std::size_t number) {
    if (const ArenaSizes sizes = find_arena_sizes(line); sizes.largest) {
      // A size that is printed after a dump replaces those before it, as after a new build.
      const std::size_t count = reader_.dump_count();
      if (std::exchange(dumps_before_arena_, count) != count) printed_arena_ = {};
      printed_arena_.add(sizes);
    }
    const bool had_other_version = !reader_.other_version().empty();
    reader_.read(line, number);
    if (!had_other_version && !reader_.other_version().empty()) add_loss(reader_.other_version());
    // Without this, a board that prints only tables would look like a dead port.
    const bool is_table = contains(line, R"("Event","Tag")") || contains(line, R"("Unique Tag")") ||
                          contains(line, " ticks (") || contains(line, "Timings (microseconds)");
    if (is_table && !std::exchange(has_seen_a_table_, true)) {
      diagnostics_.warning(name_,
                           log_line(number) +
                               " is of a printed table, and --follow reads only the recorder's "
                               "frames; for tables, save the console and give that file");
    }
  }

  void report(Reading& dump) {
    if (dump.number == 1 && reader_.began_late()) {
      return diagnostics_.note(name_, "leaving out dump 1, as the input starts within it");
    }
    Profile& profile = dump.profile;
    has_its_own_arena_ = profile.arena_bytes.has_value();
    printed_arena_.apply_to(profile);
    finish_reading(context_.options.input, dump);
    const std::string own_name = "dump " + std::to_string(dump.number);
    const std::string name = name_ + ", " + own_name;
    for (const std::string& doubt : profile.doubts) diagnostics_.warning(name, doubt);
    // A warning about a flag or the counter is the same for one dump after another.
    if (profile.warnings != std::exchange(last_warnings_, profile.warnings)) {
      for (const std::string& warning : last_warnings_) diagnostics_.warning(name, warning);
    }
    if (!dump.ok()) return add_loss(error_of_dump(own_name, dump));
    series_.dump = dump.number;
    const std::string refusal = prepare_for_report(context_.options, profile);
    TopGates gates(context_.options.report);
    gates.judge(name, profile);
    std::vector<Profile> profiles;
    profiles.push_back(std::move(profile));
    const ExitStatus status = refusal.empty()
                                  ? report_top(name, profiles, gates, context_, &series_)
                                  : diagnostics_.error(name, refusal);
    worst_ = std::max(worst_, status);
    // A report that failed does not count, so the next one is still the first.
    series_.is_first &= status == ExitStatus::failed;
    context_.output.flush();
  }

  void add_loss(const std::string& text) {
    diagnostics_.warning(name_, text);
    last_loss_ = text;
  }

  ExitStatus verdict() const {
    if (worst_ != ExitStatus::done) return worst_;
    if (series_.is_first) {
      return diagnostics_.error(name_, "the input ended with no whole dump");
    }
    TopGates gates(context_.options.report);
    // A size that was printed after the last dump has not been judged with it.
    if (printed_arena_.largest && dumps_before_arena_ == reader_.dump_count() &&
        !has_its_own_arena_) {
      gates.judge_arena(name_, printed_arena_.size());
    }
    if (!last_loss_.empty()) gates.refuse(name_, last_loss_);
    if (!context_.output.status().ok()) {
      gates.refuse(name_, "the output was closed before the input ended");
    }
    return gates.print(diagnostics_);
  }

  const CommandContext& context_;
  Diagnostics& diagnostics_ = context_.diagnostics;
  std::string name_ = input_name(context_.options.files[0]);
  Models models_;
  FrameReader reader_{models_,
                      [this](Reading& dump) { report(dump); },
                      [this](const std::string& text) { add_loss(text); }};
  FollowState series_;
  ExitStatus worst_ = ExitStatus::done;
  std::vector<std::string> last_warnings_;
  std::string last_loss_;
  ArenaSizes printed_arena_;
  std::size_t dumps_before_arena_ = 0;
  bool has_its_own_arena_ = false;  // of the last dump
  bool has_seen_a_table_ = false;
};

}  // namespace

ExitStatus run_top(const CommandContext& context) {
  if (context.options.report.follow) return Follower(context).run();
  std::vector<Input>& inputs = context.inputs;
  TopGates gates(context.options.report);
  std::vector<Profile> profiles =
      profiles_of(inputs.data(), inputs.data() + inputs.size(), context, &gates);
  if (profiles.empty()) return ExitStatus::failed;
  return report_top(inputs.size() == 1 ? inputs[0].name : "", profiles, gates, context, nullptr);
}

}  // namespace profwire::tool
