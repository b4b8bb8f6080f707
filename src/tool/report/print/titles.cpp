#include "tool/report/print/titles.hpp"

#include <cstddef>

#include "tool/report/print/numbers.hpp"

namespace profwire::tool::report {

std::string_view role_name(Role role) {
  switch (role) {
    case Role::run: return "run";
    case Role::subgraph: return "subgraph";
    case Role::nested_events: return "nested_events";
    case Role::delegate: return "delegate";
    case Role::op_times: return "ops_stats";
    case Role::initialization: return "initialization";
    case Role::subgraph_initialization: break;
  }
  return "subgraph_initialization";
}

std::string breakdown_title(const Section& section) {
  const std::string name(section.name);
  switch (section.role) {
    case Role::run: return "Run";
    case Role::subgraph: return "Subgraph " + name;
    case Role::nested_events: return "Inside " + name;
    case Role::delegate: return name.empty() ? "Delegate" : "Delegate " + name;
    case Role::op_times: return "Single ops (ops_stats)";
    case Role::initialization: return "Initialization";
    case Role::subgraph_initialization: break;
  }
  return "Initialization of " + (name.empty() ? "a delegate" : name);
}

std::string_view breakdown_remark(Role role) {
  switch (role) {
    case Role::op_times: return "the same ops, timed apart";
    case Role::initialization: return "not part of a run";
    case Role::subgraph_initialization: return "part of the initialization";
    default: return "already in the total";
  }
}

std::string describe_profile(const Profile& profile) {
  const Section& run = profile.run();
  std::size_t ops = 0;
  for (const Row& row : run.rows) ops += row.op_count;
  std::string text;
  if (!profile.title.empty()) text.append(profile.title).append(" · ");
  if (ops != 0) text += counted(ops, "op") + " · ";
  if (profile.runs != 0) text += counted(profile.runs, "run") + " · ";
  if (profile.dropped_events != 0) text += counted(profile.dropped_events, "event") + " dropped · ";
  return text.append(profile.source);
}

}  // namespace profwire::tool::report
