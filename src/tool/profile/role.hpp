// The roles that a section can have in a profile, and a table of what follows from each.
#pragma once

#include <cstdint>
#include <string_view>

#include "tool/common/enum_table.hpp"

namespace profwire::tool {

enum class Role : std::uint8_t {
  run,
  // The rest are breakdowns.
  subgraph,                 // called by an op of the run, such as WHILE
  nested_events,            // events that a device recorded inside other events
  stage,                    // a device's event whose children are known by their position
  delegate,                 // the ops inside a TFLite delegate
  ops_stats,                // Caffe2's second list of the run's ops
  signature,                // a subgraph that no op could have called
  signature_subgraph,       // called by an op of such a subgraph
  initialization,           // what ran once, before the runs
  subgraph_initialization,  // the part of that in other subgraphs and in delegates
  count,
};

// Whether the run's total already includes a section's time, and if not, why.
enum class Accounting : std::uint8_t { in_the_total, beside_the_total, before_the_runs };

struct RoleSpec {
  Role id;
  std::string_view kind;    // the value of "kind" in JSON
  std::string_view title;   // if it ends in a space, the section's name is appended
  std::string_view remark;  // printed after the title
  Accounting accounting;
  bool is_subgraph;  // whether its rows are nodes of the model's graph
};

inline constexpr RoleSpec role_specs[] = {
    {Role::run, "run", "Run", "the total", Accounting::in_the_total, true},
    {Role::subgraph,
     "subgraph",
     "Subgraph ",
     "already in the total",
     Accounting::in_the_total,
     true},
    {Role::nested_events,
     "nested_events",
     "Inside ",
     "already in the total",
     Accounting::in_the_total,
     false},
    {Role::stage, "stage", "Stage ", "already in the total", Accounting::in_the_total, false},
    {Role::delegate,
     "delegate",
     "Delegate ",
     "already in the total",
     Accounting::in_the_total,
     false},
    {Role::ops_stats,
     "ops_stats",
     "Single ops (ops_stats)",
     "the same ops, timed apart",
     Accounting::in_the_total,
     false},
    {Role::signature,
     "subgraph",
     "Subgraph ",
     "not in the total: no op could have called it",
     Accounting::beside_the_total,
     true},
    {Role::signature_subgraph,
     "subgraph",
     "Subgraph ",
     "not in the total: part of another signature",
     Accounting::beside_the_total,
     true},
    {Role::initialization,
     "initialization",
     "Initialization",
     "not part of a run",
     Accounting::before_the_runs,
     false},
    {Role::subgraph_initialization,
     "subgraph_initialization",
     "Initialization of ",
     "part of the initialization",
     Accounting::before_the_runs,
     false},
};

constexpr const RoleSpec& role_spec(Role role) { return row_for<role_specs>(role); }

}  // namespace profwire::tool
