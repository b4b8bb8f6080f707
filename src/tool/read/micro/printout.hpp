// The steps from the tables of one form to a profile. Each returns an error, or an empty string.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "tool/read/console/reading.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {

// The events that become one section of the profile.
struct List {
  Role role;
  std::string name;
  std::optional<std::int32_t> subgraph_index = {};
  std::uint32_t model = 0;

  bool operator<(const List& other) const {
    return std::tie(name, subgraph_index, model) <
           std::tie(other.name, other.subgraph_index, other.model);
  }
};

struct Printout {
  const LogRequest& request;
  Reading& reading;
  Form form;  // only its tables that are read
  bool has_failed_op = false;
  Events set_up = {};
  std::vector<Events> runs = {};
  std::vector<List> lists = {{Role::run, "main", 0}};
  std::map<List, std::uint32_t> list_numbers = {};
  Doubts losses = {};  // about each table or run that is left out

  bool has_models() const { return !request.models.empty(); }
  bool is_all_marked() const {
    return std::all_of(form.tables.begin(), form.tables.end(), [](const Table& table) {
      return table.is_marked;
    });
  }
  std::uint32_t number_of(const List& list) {
    const auto [entry, is_new] =
        list_numbers.emplace(list, static_cast<std::uint32_t>(lists.size()));
    if (is_new) lists.push_back(list);
    return entry->second;
  }
};

// Ops in the order of the log, without the program's own events between them.
using Ops = std::vector<Event*>;

inline Ops ops_of(Tables::iterator first, Tables::iterator last) {
  Ops ops;
  for (; first != last; ++first) {
    for (Event& event : first->events) {
      if (event.is_op) ops.push_back(&event);
    }
  }
  return ops;
}

// Makes ops[first] up to ops[last] a run that is not counted.
inline void leave_out(const Ops& ops, std::size_t first, std::size_t last) {
  ops[first]->starts_run = true;
  for (std::size_t i = first; i != last; ++i) ops[i]->is_left_out = true;
}

inline std::string row_name(const Event& event) {
  return std::string(event.tag) + (event.index ? ":" + std::to_string(*event.index) : "");
}

// 1. Either of these marks the op with which each run starts, and the ops that are left out.
std::string mark_runs_by_model(Printout& printout);
std::string mark_runs_without_model(Printout& printout);

// 2. Moves the events into `runs`, with the program's own where they belong.
std::string gather_runs(Printout& printout);
// The last part of that: takes what an event holds out of the total, or asks whether it holds it.
std::string place_outer_events(Printout& printout);

// 3. Fills in the reading's profile.
void make_rows(Printout& printout, const Events& decompression);

}  // namespace profwire::tool::micro
