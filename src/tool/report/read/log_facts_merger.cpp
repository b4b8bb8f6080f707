#include "tool/report/read/log_facts_merger.hpp"

#include <algorithm>

namespace profwire::tool::report {

void LogFactsMerger::add(const Profile& profile) {
  if (profile.whole_run) add_whole_run(*profile.whole_run);
  lacks_whole_run_ |= !profile.whole_run;
  if (profile.benchmark_runs) add_benchmark_runs(*profile.benchmark_runs);
  const std::uint64_t rate = profile.log ? profile.log->tick_hz : 0;
  tick_hz_ = tick_hz_.value_or(rate) == rate ? rate : 0;
  if (!profile.log) return;
  const LogFacts& next = *profile.log;
  LogFacts& log = log_ ? *log_ : log_.emplace();
  log.is_from_device = next.is_from_device;
  log.dropped_events = saturating_add(log.dropped_events, next.dropped_events);
  log.arena_bytes = std::max(log.arena_bytes, next.arena_bytes);
  log.may_lack_its_start |= next.may_lack_its_start;
  log.may_lack_its_end |= next.may_lack_its_end;
}

void LogFactsMerger::write_to(Profile& profile, Doubts& doubts) const {
  profile.log = log_;
  profile.benchmark_runs = benchmark_runs_;
  if (profile.log) profile.log->tick_hz = *tick_hz_;
  profile.whole_run = lacks_whole_run_ ? std::nullopt : whole_run_;
  if (!lacks_whole_run_ || !whole_run_) return;
  doubts.broken("only some have the whole run's time, so it is left out");
}

void LogFactsMerger::add_whole_run(const WholeRun& next) {
  if (!whole_run_) {
    whole_run_ = next;
    return;
  }
  WholeRun& whole = *whole_run_;
  const auto runs = static_cast<double>(whole.runs);
  const auto more = static_cast<double>(next.runs);
  const auto mean = [&](double a, double b) { return (a * runs + b * more) / (runs + more); };
  whole.runs = saturating_add(whole.runs, next.runs);
  whole.mean = mean(whole.mean, next.mean);
  whole.min = std::min(whole.min, next.min);
  whole.max = std::max(whole.max, next.max);
  whole.between_ops = whole.between_ops && next.between_ops
                          ? std::optional(mean(*whole.between_ops, *next.between_ops))
                          : std::nullopt;
}

void LogFactsMerger::add_benchmark_runs(const BenchmarkRuns& next) {
  BenchmarkRuns& all = benchmark_runs_ ? *benchmark_runs_ : benchmark_runs_.emplace();
  const auto runs = static_cast<double>(all.count);
  const auto more = static_cast<double>(next.count);
  all.count = saturating_add(all.count, next.count);
  all.mean_us = (all.mean_us * runs + next.mean_us * more) / (runs + more);
  all.max_us = std::max(all.max_us, next.max_us);
}

}  // namespace profwire::tool::report
