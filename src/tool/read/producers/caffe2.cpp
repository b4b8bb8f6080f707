// Reads Caffe2's ProfDAGProtos, which has an entry for each op or for each op type.
// The times of `stats` are in milliseconds, and those of `ops_stats` in seconds.
#include <optional>
#include <string>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

// Returns the type in a name of the form <net>___<index>___<type>. It searches from the right,
// because the net's name may contain the separator too.
std::optional<std::string_view> type_in_op_name(std::string_view name) {
  constexpr std::string_view separator = "___";
  for (std::size_t end = name.rfind(separator); end != std::string_view::npos && end != 0;
       end = name.rfind(separator, end - 1)) {
    std::string_view front = name.substr(0, end);
    const std::string_view index = longest_suffix(front, detail::is_digit);
    front.remove_suffix(index.size());
    if (!index.empty() && ends_with(front, separator)) return name.substr(end + separator.size());
  }
  return std::nullopt;
}

// The Caffe2 profiler that sets execution_time and output_profile uses the op's own name, and not
// the form above.
bool has_its_own_name(const prof_dag::ProfDAGProto& stat) {
  return stat.execution_time || !stat.output_profile.empty();
}

Section read_stats(const Repeated<prof_dag::ProfDAGProto>& stats) {
  const auto is_an_op = [](const auto& stat) { return type_in_op_name(*stat.name).has_value(); };
  Section section;
  section.has_ops = stats.empty() || has_any(stats, has_its_own_name) || has_any(stats, is_an_op);
  for (const auto& stat : stats) {
    Row& row = section.rows.emplace_back();
    row.name = *stat.name;
    row.type = section.has_ops ? type_in_op_name(row.name).value_or("") : row.name;
    row.stem = row.type.empty() ? row.name : row.type;
    row.op_count = section.has_ops ? 1 : 0;
    if (section.has_ops) row.run_order = static_cast<double>(section.rows.size() - 1);

    // `mean` is a required field, so a writer may set it to 0 and put the time in execution_time.
    const bool uses_execution_time = *stat.mean == 0 && stat.execution_time->mean;
    const Optional<float> mean = uses_execution_time ? stat.execution_time->mean : stat.mean;
    const Optional<float> stddev = uses_execution_time ? stat.execution_time->stddev : stat.stddev;
    row.figures[Metric::time] = mean ? 1e3 * static_cast<double>(*mean) : missing_figure;
    if (mean) section.has_metric[Metric::time] = true;
    if (stddev) row.stddev = 1e3 * static_cast<double>(*stddev);

    for (const auto& blob : stat.output_profile) {
      row.figures[Metric::memory] += static_cast<double>(*blob.bytes_used->mean);
      if (blob.bytes_used->mean) section.has_metric[Metric::memory] = true;
    }
  }
  return section;
}

Section read_ops_stats(const Repeated<prof_dag::OpProfile>& ops, TextStore& texts) {
  Section section;
  for (const auto& op : ops) {
    Row& row = section.rows.emplace_back();
    const std::string place = std::string(*op.net_name) + "___" + std::string(*op.idx);
    row.name = texts.keep(place + "___" + std::string(*op.type));
    row.stem = row.type = *op.type;
    row.run_order = static_cast<double>(section.rows.size() - 1);
    row.figures[Metric::time] =
        op.exec_time_secs ? 1e6 * static_cast<double>(*op.exec_time_secs) : missing_figure;
    if (op.exec_time_secs) section.has_metric[Metric::time] = true;
  }
  return section;
}

}  // namespace

void read_message(const prof_dag::ProfDAGProtos& message, const ReadHints& hints,
                  Profile& profile) {
  profile.source = "Caffe2";
  profile.model_name = *message.net_name;
  profile.may_lack_its_end = profile.model_name.empty();  // the name is written after the ops
  profile.in_run_order = true;
  profile.run() = read_stats(message.stats);
  if (!has_any(message.stats, has_its_own_name)) doubt_repeated_names(profile.run(), profile);
  if (message.ops_stats.empty()) return;

  // The two lists time the same ops, so only one of them can be the run.
  Section ops = read_ops_stats(message.ops_stats, profile.texts);
  if (message.stats.empty() || (hints.needs_ops && !profile.run().has_ops)) {
    profile.run() = std::move(ops);
  } else {
    ops.role = Role::ops_stats;
    profile.sections.push_back(std::move(ops));
  }
}

}  // namespace profwire::tool
