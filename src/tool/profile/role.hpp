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
  std::string_view kind;   // the value of "kind" in JSON
  std::string_view title;  // if it ends in a space, the section's name is appended
  Accounting accounting;
  bool is_subgraph;  // whether its rows are nodes of the model's graph
};

inline constexpr RoleSpec role_specs[] = {
    {Role::run, "run", "Run", Accounting::in_the_total, true},
    {Role::subgraph, "subgraph", "Subgraph ", Accounting::in_the_total, true},
    {Role::nested_events, "nested_events", "Inside ", Accounting::in_the_total, false},
    {Role::stage, "stage", "Stage ", Accounting::in_the_total, false},
    {Role::delegate, "delegate", "Delegate ", Accounting::in_the_total, false},
    {Role::ops_stats, "ops_stats", "Single ops (ops_stats)", Accounting::in_the_total, false},
    {Role::signature, "subgraph", "Subgraph ", Accounting::beside_the_total, true},
    {Role::signature_subgraph, "subgraph", "Subgraph ", Accounting::beside_the_total, true},
    {Role::initialization, "initialization", "Initialization", Accounting::before_the_runs, false},
    {Role::subgraph_initialization,
     "subgraph_initialization",
     "Initialization of ",
     Accounting::before_the_runs,
     false},
};

constexpr const RoleSpec& role_spec(Role role) { return row_for<role_specs>(role); }

}  // namespace profwire::tool
