// Finds which op of which model each row of a run, or of a stage, is. A pass forwards lists the
// moves through the models that each row allows, and a pass backwards keeps those from which the
// rest of the rows can follow.
#include <map>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {
namespace positions {
namespace {

using Place = const Model::Op*;  // the op that comes next, or null between runs

struct Move {
  std::size_t row;
  Place from;
  Place to;
  const Layer* layer;  // null if the row is the program's own
};

// Where runs differ, several rows have one position.
struct Position {
  std::vector<Move> moves;
  double calls = 0;
};

struct Matcher {
  const OpTypes& types;
  const Section& section;
  std::vector<Place> firsts = {};
  std::map<Place, const Model*> lasts = {};

  void add_moves(std::size_t i, Place from, std::vector<Move>& moves) const {
    const Row& row = section.rows[i];
    if (row.is_stage || types.count(row.type) == 0) moves.push_back({i, from, from, nullptr});
    for (const Place op : from != nullptr ? std::vector{from} : firsts) {
      if (row.is_stage || !op->may_be(row.type)) continue;
      const bool is_last = lasts.count(op) != 0;
      if (!is_last) moves.push_back({i, from, op + 1, &op->layer});
      if (is_last || may_end_a_run(row.type)) moves.push_back({i, from, nullptr, &op->layer});
    }
  }

  // Names the op of the model that has come furthest.
  PositionFit misfit(const std::set<Place>& places, const std::string& instead) const {
    Place furthest = firsts.back();
    for (const Place op : places) {
      if (op != nullptr && op->layer.node > furthest->layer.node) furthest = op;
    }
    const Model& model = *lasts.lower_bound(furthest)->second;  // its ops are one array
    const bool is_the_run = section.role == Role::run;
    return {misfit_text(firsts.size(),
                        model,
                        op_text(furthest->layer) + ", and " +
                            (is_the_run ? "the profile" : detail::quoted_excerpt(section.name)) +
                            instead + "; if other models ran too, give each with --model")};
  }
};

}  // namespace
}  // namespace positions

PositionFit fit_positions(const std::vector<const Model*>& tried, const OpTypes& types,
                          const Section& section, bool may_be_cut) {
  using namespace positions;
  const std::vector<Row>& rows = section.rows;
  Matcher matcher{types, section};
  for (const Model* const model : tried) {
    const std::vector<Model::Op>& ops = model->subgraphs[0].ops;
    if (ops.empty()) continue;
    matcher.firsts.push_back(&ops.front());
    matcher.lasts.emplace(&ops.back(), model);
  }
  if (matcher.firsts.empty()) return {};

  std::vector<Position> all;
  std::set<Place> places{nullptr};
  // Only several models of the same ops, or runs that differ, give a model more than one place.
  std::size_t work_left = 65536 + 64 * tried.size() * rows.size();
  for (std::size_t i = 0; i != rows.size();) {
    auto& [moves, calls] = all.emplace_back();
    const std::string_view index = split_index(rows[i].name).index;
    for (; i != rows.size() && split_index(rows[i].name).index == index; ++i) {
      if (places.size() > work_left) return {"it fits in too many ways; leave out --model"};
      work_left -= places.size();
      calls += rows[i].calls.value_or(1);
      for (const Place place : places) matcher.add_moves(i, place, moves);
      if (moves.empty() || moves.back().row != i) {
        return matcher.misfit(places, " has " + detail::quoted_excerpt(rows[i].name));
      }
    }
    places.clear();
    for (const Move& move : moves) places.insert(move.to);
  }
  if (!may_be_cut && places.count(nullptr) == 0) return matcher.misfit(places, " ends before it");

  PositionFit fit;
  fit.readings.resize(rows.size());
  if (!may_be_cut) places = {nullptr};
  double later_calls = 0;
  for (auto position = all.rbegin(); position != all.rend(); ++position) {
    // If the next position has fewer calls, some runs ended here.
    if (position->calls > later_calls * (1 + 1e-9)) places.insert(nullptr);
    later_calls = position->calls;
    const std::set<Place> after = std::exchange(places, {});
    for (const Move& move : position->moves) {
      if (after.count(move.to) == 0) continue;
      places.insert(move.from);
      fit.readings[move.row].insert(move.layer);
    }
  }
  return fit;
}

}  // namespace profwire::tool
