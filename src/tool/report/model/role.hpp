// How a section of a profile relates to its run.
#pragma once

#include <cstdint>
#include <string_view>

#include "tool/common/enum_table.hpp"

namespace profwire::tool::report {

enum class Role : std::uint8_t {
  run,
  // The breakdowns, which are no addition to the run:
  subgraph,
  nested_events,
  delegate,
  ops_stats,
  signature,  // a subgraph that no op could have called
  signature_subgraph,
  initialization,
  subgraph_initialization,
  count,
};

enum class Accounting : std::uint8_t { in_the_total, beside_the_total, before_the_runs };

struct RoleSpec {
  Role id;
  std::string_view kind;   // for programs
  std::string_view title;  // where it ends in a space, the section's name follows
  std::string_view remark;
  Accounting accounting;
  bool is_subgraph;  // of the model, in a run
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

}  // namespace profwire::tool::report
