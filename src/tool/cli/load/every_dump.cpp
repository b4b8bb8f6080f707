#include "tool/cli/load/every_dump.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/cli/load/log.hpp"
#include "tool/logs/frames/dump.hpp"

namespace profwire::tool {
namespace {

using tflite_profiling::BenchmarkProfilingData;
using tflite_profiling::OpProfileData;

// Whether `later` could be `earlier` with more calls added. The added time must then lie between
// the added calls times the minimum and times the maximum. Each figure was rounded, so it may be
// off by 1.
bool is_continued_by(const OpProfileData& earlier, const OpProfileData& later) {
  const auto& old_time = *earlier.inference_microseconds;
  const auto& new_time = *later.inference_microseconds;
  const auto real = [](Optional<std::int64_t> figure) { return static_cast<double>(*figure); };
  const double calls = real(new_time.count) - real(old_time.count);
  const double time = real(new_time.sum) - real(old_time.sum);
  return later.name == earlier.name && new_time.first == old_time.first &&
         new_time.min <= old_time.min && new_time.max >= old_time.max && calls >= 0 && time >= 0 &&
         time >= calls * (real(new_time.min) - 1) - 1 &&
         time <= calls * (real(new_time.max) + 1) + 1;
}

bool is_continued_by(const RunTicks& earlier, const RunTicks& later) {
  return later.count >= earlier.count && later.sum >= earlier.sum &&
         later.shortest <= earlier.shortest && later.longest >= earlier.longest;
}

// Whether the dump `later` includes the runs of `earlier`, as it does when the recorder was not
// reset between them. It then has more runs, and each op has the same time for its first call.
bool is_continued_by(const Input& earlier, const Input& later) {
  if (!later.log || !later.log->is_from_device) return false;
  if (later.log->run_count <= earlier.log->run_count) return false;
  if (const auto& whole = earlier.log->run_ticks;
      whole && !is_continued_by(*whole, later.log->run_ticks.value_or(RunTicks()))) {
    return false;
  }
  const auto& old_graphs =
      earlier.message<BenchmarkProfilingData>().runtime_profile->subgraph_profiles;
  const auto& new_graphs =
      later.message<BenchmarkProfilingData>().runtime_profile->subgraph_profiles;
  const auto& old_ops = old_graphs.front().per_op_profiles;
  const auto& new_ops = new_graphs.front().per_op_profiles;
  // The later dump may have new ops between the old ones.
  const OpProfileData* next = new_ops.begin();
  return std::all_of(old_ops.begin(), old_ops.end(), [&](const OpProfileData& op) {
    while (next != new_ops.end() && next->name != op.name) ++next;
    return next != new_ops.end() && is_continued_by(op, *next++);
  });
}

class DumpCollector {
 public:
  explicit DumpCollector(LoadContext& context) : context_(context) {}

  void add(std::size_t number, logs::ConsoleLog& log) {
    Input dump;
    const std::string name = "dump " + std::to_string(number);
    dump.name = context_.input.name + ", " + name;
    dump.size = context_.input.size;
    LoadContext context{context_.options, dump, {}, {}};
    LoadResult result = load_parsed_log(log, context);
    for (const Doubt& doubt : result.doubts) {
      doubts_[doubt.kind].push_back(name + ": " + doubt.text);
    }
    if (dumps_.empty()) warnings_ = std::move(result.warnings);
    if (!result.ok()) return errors_.push_back(error_of_dump(number, result.error));
    // Several devices may share the console, so the dump that this one continues need not be the
    // last.
    const auto recent =
        dumps_.end() - static_cast<std::ptrdiff_t>(std::min(dumps_.size(), logs::most_devices));
    const auto superseded = std::remove_if(recent, dumps_.end(), [&](const Input& earlier) {
      return is_continued_by(earlier, dump);
    });
    superseded_count_ += static_cast<std::size_t>(dumps_.end() - superseded);
    dumps_.erase(superseded, dumps_.end());
    dumps_.push_back(std::move(dump));
  }

  LoadResult finish() && {
    LoadResult result{{}, true};
    if (dumps_.empty()) {
      result.error = (errors_.size() > 1 ? "no dump can be used: " : "") + errors_.back();
      return result;
    }
    for (auto& [kind, texts] : doubts_) {
      result.doubts.add_last_few(kind, std::move(texts), "doubts were raised");
    }
    for (std::string& error : errors_) error += ", so it is left out";
    result.doubts.add_last_few(Doubt::Kind::broken, std::move(errors_), "dumps cannot be used");
    result.warnings = std::move(warnings_);
    if (superseded_count_ != 0) {
      result.notes.push_back("leaving out " + detail::counted(superseded_count_, "dump") +
                             " whose runs seem to be in a later one too, as from a recorder that "
                             "is not reset; if they are not, give each dump a file");
    }
    Input& input = context_.input;
    dumps_.back().name = input.name;
    dumps_.back().bytes = std::move(input.bytes);
    input = std::move(dumps_.back());
    dumps_.pop_back();
    input.earlier_dumps = std::move(dumps_);
    return result;
  }

 private:
  LoadContext& context_;
  std::vector<Input> dumps_;
  std::size_t superseded_count_ = 0;
  std::vector<std::string> errors_;
  std::map<Doubt::Kind, std::vector<std::string>> doubts_;
  std::vector<std::string> warnings_;  // only the first dump's, as they are about the flags
};

}  // namespace

std::optional<LoadResult> load_every_dump(LoadContext& context) {
  DumpCollector collector(context);
  const auto take = [&](std::size_t number, logs::ConsoleLog& log) { collector.add(number, log); };
  if (!logs::read_every_dump(context.text, context.options.input.tick_hz, take)) {
    return std::nullopt;
  }
  return std::move(collector).finish();
}

}  // namespace profwire::tool
