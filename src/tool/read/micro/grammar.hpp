// Matches ops against models. A run is subgraph 0. A WHILE is followed by its condition, and then
// by its body and its condition any number of times; an IF by one branch; a CALL_ONCE by its
// subgraph or by nothing. What an op calls cannot take longer than the op.
//
// All parses that are still possible advance together, one op at a time, so nothing backtracks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {

class Grammar {
 public:
  struct Match {
    std::size_t end = 0;  // of the whole runs
    std::string misfit;   // why the ops from `end` on are no run; empty if there are none
    bool is_cut = false;  // they fit, but end too soon
    std::string error;    // why the log cannot be read at all
  };

  // All calls of match() together do work in proportion to `op_count`, or fail.
  Grammar(Printout& printout, std::size_t op_count);

  // Marks and places the ops of the whole runs from ops[first] on.
  Match match(const Ops& ops, std::size_t first, bool one_run_only);

  // Whether the last run, unlike all others, could also be the start of a longer one. That is how
  // a log looks that is cut within a loop whose body has the same ops as what follows the loop.
  bool may_be_cut() const { return is_last_run_open_ && open_runs_ == 1; }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Frame {
    const Model::Op* caller;
    std::size_t subgraph;
    std::uint64_t time_left;  // of the caller's
    bool is_body = false;
    bool has_twin = false;  // the IF's other branch has the same ops
    std::size_t next = 0;
  };

  // Where a parse has placed an op.
  struct Step {
    std::size_t previous;
    const Model::Op* twins;  // the IF, where the op may be of either branch
    std::uint32_t model;
    std::uint32_t subgraph;
    std::uint32_t node;
    bool is_called;
  };

  struct Parse {
    std::vector<Frame> stack;  // empty between runs
    std::uint32_t model = 0;
    std::size_t last_step = none;
    std::size_t run_start = 0;
    std::size_t rival_line = 0;  // where it met a parse with another past, if it has
    std::size_t open_runs = 0;   // whose last op another parse took for an earlier one
  };

  const std::vector<Model::Op>& ops_in(const Parse& parse, std::size_t subgraph) const;
  void spend(std::size_t work) { work_left_ -= std::min(work, work_left_); }
  void take(Parse parse, const Event& event);
  void call(Parse parse, Frame frame);
  void finish_subgraphs();
  void keep(Parse parse);
  bool note_open_run();
  std::string expected_by(const Parse& parse) const;
  void place(const Parse& parse, const Ops& ops, std::size_t read, std::size_t end);

  Printout& printout_;
  const Models& models_;
  std::size_t work_left_;
  std::vector<Step> steps_;
  std::vector<Parse> moved_;    // past the current op
  std::vector<Parse> settled_;  // and then before an op, or between runs
  std::size_t line_ = 0;
  bool was_too_long_ = false;
  bool is_last_run_open_ = false;
  std::size_t open_runs_ = 0;
};

}  // namespace profwire::tool::micro
