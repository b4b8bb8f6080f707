// The steps from the tables of one form to a profile. Each returns an error, or an empty string.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/read/console/reading.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {

using detail::counted;
using detail::quoted_excerpt;

// The events that become one section: its role, its name, its subgraph's index and its model.
using List = std::tuple<Role, std::string, std::optional<std::int32_t>, std::size_t>;

// The form that is read.
struct Printout : Form {
  const LogRequest& request;
  Reading& reading;
  std::size_t failure_line;  // where the interpreter says that an op failed, or 0
  std::vector<Events> runs = {};
  std::map<List, std::size_t> lists = {};  // with their numbers, from 1
  Doubts losses = {};                      // about each table or run that is left out
  std::size_t work_left = 0;               // for matching the ops to the models

  std::uint32_t nanoseconds() const { return tables.front().nanoseconds; }
  bool has_models() const { return !request.models.empty(); }
  bool is_all_marked() const {
    return has_only(tables, [](const Table& table) { return table.is_marked; });
  }
  void lose(const std::string& what) { losses.push_back("leaving out " + what); }
  std::size_t number_of(const List& list) {
    return lists.emplace(list, lists.size() + 1).first->second;
  }
};

// Ops in the order of the log, without the program's own events between them.
using Ops = std::vector<Event*>;

inline Ops ops_of(Table& table) {
  Ops ops;
  for (Event& event : table.events) {
    if (event.is_op) ops.push_back(&event);
  }
  return ops;
}

inline std::string lines_of(const Ops& ops) {
  return log_lines(ops.front()->line, ops.back()->line);
}
inline std::string lines_of(const Events& run) {
  return log_lines(run.front().line, run.back().line);
}

// Makes the ops a run that is not counted.
inline void leave_out(Printout& printout, const Ops& ops, const std::string& why) {
  ops.front()->starts_run = true;
  for (Event* const op : ops) op->is_left_out = true;
  printout.lose(lines_of(ops) + " as no whole run: " + why);
}

inline Events::iterator first_op(Events& run) { return find_where(run, is_op); }
inline Events::iterator after_last_op(Events& run) {
  return std::find_if(run.rbegin(), run.rend(), is_op).base();
}

inline std::string tag_at_line(const Event& event) {
  return quoted_excerpt(event.tag) + " at " + log_line(event.line);
}
inline std::string row_name(const Event& event) {
  return std::string(event.tag) + (event.index ? ":" + std::to_string(*event.index) : "");
}

// 1. Either of these marks the op with which each run starts, and the ops that are left out.
std::string mark_runs_by_model(Printout& printout, const Ops& ops);
std::string mark_runs_without_model(Printout& printout, const Ops& ops);
// 2. Moves the events into `runs`, with the program's own where they belong.
std::string gather_runs(Printout& printout);
// 3. Fills in the reading's profile.
void make_rows(Printout& printout);

}  // namespace profwire::tool::micro
