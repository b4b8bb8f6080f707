#include "tool/report/read/read.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <type_traits>

#include "formats/common/phrases.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/read/mean.hpp"
#include "tool/report/read/producers.hpp"

namespace profwire::tool::report {
namespace {

void note_signatures(std::string_view file, const Profile& profile, Diagnostics& diagnostics) {
  const auto is_signature = [](const Section& section) { return section.role == Role::signature; };
  const auto& sections = profile.sections;
  const auto first = std::find_if(sections.begin(), sections.end(), is_signature);
  if (first == sections.end()) return;
  const auto more =
      static_cast<std::size_t>(std::count_if(first + 1, sections.end(), is_signature));
  diagnostics.note(file,
                   "the subgraph " + std::string(first->name) +
                       " is not in the total, as no op of " + std::string(profile.run().name) +
                       " could have called it" +
                       (more != 0 ? ", and so it is with " + std::to_string(more) + " more" : ""));
}

// Returns why the input cannot be shown with these options, or an empty string if it can. `count`
// is the number of messages in all the inputs.
std::string reason_to_refuse(const Input& input, const ReportOptions& options, std::size_t count) {
  bool is_a_profile = false;
  for_each_file_type([&](auto type) {
    is_a_profile = is_a_profile || input.is<typename decltype(type)::Message>();
  });
  if (!is_a_profile || input.is<tfprof::AdviceProto>()) {
    return std::string(input.type->name()) + " is not a profile of ops; " +
           (is_a_profile ? "top prints its reports, when it is given no other file"
                         : "convert --to text shows what it holds");
  }
  if (options.in_ticks && !(input.log && input.log->has_ticks())) {
    return input.log && input.log->is_from_device
               ? "--ticks needs the device's ticks, and this log has only microseconds"
               : "--ticks needs a device's log, and this profile has only times";
  }
  if (!input.is<tflite_benchmark::BenchmarkResult>()) return {};
  if (options.by || options.filter) return lacks_ops_text(options.by ? "--by" : "--filter");
  if (count == 1) return {};
  if (input.messages.size() == 1) {
    return "a BenchmarkResult has percentiles, which cannot be averaged; give it to top alone";
  }
  return "it holds " + counted(input.messages.size(), "BenchmarkResult") +
         ", whose percentiles cannot be averaged; give each a file of its own";
}

}  // namespace

std::string lacks_ops_text(std::string_view wanted_for) {
  return "a BenchmarkResult times only whole runs, and " + std::string(wanted_for) +
         " needs ops; " + std::string(how_to_profile_ops);
}

void doubt_repeated_names(const Section& section, Profile& profile) {
  if (profile.doubts.find(Doubt::Kind::broken) != nullptr) return;
  std::set<std::string_view> names;
  for (const Row& row : section.rows) {
    if (row.name.empty() || names.insert(row.name).second) continue;
    return profile.doubts.broken(
        detail::quoted_excerpt(row.name) +
        " is listed twice, as if several messages were joined, and both are in the total");
  }
}

void read_one_message(const Input& input, std::size_t index, const ReportOptions& options,
                      Profile& profile) {
  profile.sections = {Section()};
  profile.runs = 0;
  profile.whole_run.reset();
  profile.log = input.log;
  profile.measurements.clear();
  profile.lacks_tick_rate = input.values_are_ticks();
  profile.in_ticks = options.in_ticks || profile.lacks_tick_rate;
  profile.message_type = input.type->name();
  for_each_file_type([&](auto type) {
    using Message = typename decltype(type)::Message;
    if constexpr (!std::is_same_v<Message, tfprof::AdviceProto>) {
      if (!input.is<Message>()) return;
      profile.producer = type.producer;
      read_message(input.message<Message>(index), {options.by == Grouping::op}, profile);
    }
  });
  // If the console timed another number of runs than the profile has, its timings belong to the
  // warm-up or to another signature.
  const auto& timed = input.benchmark_runs;
  profile.benchmark_runs = timed && timed->count == profile.runs ? timed : std::nullopt;
  finish_reading(profile);
}

std::string_view name_of(const Inputs& files) {
  return files.size() == 1 ? std::string_view(files.front()->name) : "";
}

std::optional<Profile> read_profile(const Inputs& files, const ReportOptions& options,
                                    Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const Input* file : files) count += file->messages.size() + file->earlier_dumps.size();
  for (const Input* file : files) {
    const std::string reason = reason_to_refuse(*file, options, count);
    if (reason.empty()) continue;
    diagnostics.error(file->name, reason);
    return std::nullopt;
  }

  const Input& first = *files.front();
  Profile profile;
  if (count == 1) {
    read_one_message(first, 0, options, profile);
    for (const Doubt& doubt : profile.doubts) diagnostics.warning(first.name, doubt.text);
    profile.doubts.add(first.doubts);
  } else if (!read_mean(files, options, profile, diagnostics)) {
    return std::nullopt;
  }
  if (first.is<tflite_profiling::ModelRuntimeDetails>() && profile.run().rows.empty()) {
    diagnostics.error(first.name,
                      "this ModelRuntimeDetails has the model's graph, but no times of its ops; " +
                          std::string(how_to_profile_ops));
    return std::nullopt;
  }
  note_signatures(name_of(files), profile, diagnostics);
  return profile;
}

}  // namespace profwire::tool::report
