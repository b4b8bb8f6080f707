// A pass forwards finds the places in the models that each position can be at, and a pass backwards
// keeps those from which the rest of the events can follow.
#include "tool/read/model/positions.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {
namespace positions {
namespace {

// The index of a model's next op, and that of the model. The last in a set has come furthest.
using Place = std::pair<std::size_t, std::size_t>;
using Places = std::set<Place>;

// The rows that have one position.
struct Position {
  std::size_t first_row;
  std::size_t end_row;
  double calls = 0;
  std::vector<Place> places = {};  // before its event
};

class Matcher {
 public:
  Matcher(const Models& models, const std::vector<std::size_t>& tried, const OpTypes& types,
          const Section& section)
      : models_(models), types_(types), section_(section), rows_(section.rows) {
    for (const std::size_t model : tried) {
      if (!ops_of(model).empty()) starts_.emplace(0, model);
    }
  }

  PositionFit match(bool may_be_cut) && {
    fit_.layers.resize(rows_.size());
    if (starts_.empty()) return fit_;
    Places places = starts_;
    std::string error = go_forwards(places);
    if (error.empty() && places.begin()->first != 0 && !may_be_cut) {
      error = misfit_at(*places.rbegin(), "ends before it");
    }
    if (!error.empty()) return {error, {}, {}};
    go_backwards(may_be_cut ? places : starts_);
    return std::move(fit_);
  }

 private:
  const std::vector<Model::Op>& ops_of(std::size_t model) const {
    return models_[model].subgraphs[0].ops;
  }

  std::string misfit_at(Place place, const std::string& instead) const {
    const Model& model = models_[place.second];
    const bool is_the_run = section_.role == Role::run;
    return misfit_text(starts_.size(),
                       model,
                       op_text(model, 0, place.first) + ", and " +
                           (is_the_run ? "the profile" : detail::quoted_excerpt(section_.name)) +
                           " " + instead +
                           (has_ended_a_run_ || !is_the_run
                                ? "; if other models ran too, give each with --model"
                                : ""));
  }

  // Where an event can lead from a place.
  struct Step {
    bool stays;     // it is the program's own
    bool goes_on;   // to the model's next op
    bool ends_run;  // as a streaming model does at a CIRCULAR_BUFFER
  };

  Step step_from(Place place, const Row& row, bool is_op) const {
    const auto& ops = ops_of(place.second);
    const bool fits = !row.is_stage && ops[place.first].may_be(row.type);
    const bool is_last = place.first + 1 == ops.size();
    return {!is_op, fits && !is_last, fits && (is_last || may_end_a_run(row.type))};
  }

  std::string go_forwards(Places& places) {
    // Only several models of the same ops, or runs that differ, give a model more than one place.
    std::size_t work_left = 65536 + 64 * starts_.size() * rows_.size();
    for (std::size_t i = 0; i != rows_.size();) {
      Position& position = positions_.emplace_back(Position{i, i});
      position.places.assign(places.begin(), places.end());
      places.clear();
      for (const auto index = split_index(rows_[i].name).index;
           i != rows_.size() && split_index(rows_[i].name).index == index;
           position.end_row = ++i) {
        if (position.places.size() > work_left) {
          return "its events can be matched to the models' ops in too many ways; leave out --model";
        }
        work_left -= position.places.size();
        position.calls += rows_[i].calls.value_or(1);
        if (!add_places_after(position.places, rows_[i], places)) {
          return misfit_at(position.places.back(), "has " + detail::quoted_excerpt(rows_[i].name));
        }
      }
    }
    return {};
  }

  // Returns false if the event can follow none of the places.
  bool add_places_after(const std::vector<Place>& before, const Row& row, Places& after) {
    const bool is_op = types_.is_op(row);
    bool can_follow = false;
    for (const Place& place : before) {
      const Step step = step_from(place, row, is_op);
      if (step.stays) after.insert(place);
      if (step.goes_on) after.emplace(place.first + 1, place.second);
      if (step.ends_run) after.insert(starts_.begin(), starts_.end());
      has_ended_a_run_ |= step.ends_run && !step.goes_on;
      can_follow |= step.stays || step.goes_on || step.ends_run;
    }
    return can_follow;
  }

  void go_backwards(Places after) {
    double later_calls = 0;
    for (auto position = positions_.rbegin(); position != positions_.rend(); ++position) {
      // If the next position has fewer calls, some runs ended here.
      if (position->calls > later_calls * (1 + 1e-9)) after.insert(starts_.begin(), starts_.end());
      later_calls = position->calls;
      Places before;
      for (std::size_t i = position->end_row; i-- != position->first_row;) {
        place_row(i, position->places, after, before);
      }
      after = std::move(before);
    }
  }

  // Adds the places from which the row leads to one of `after`.
  void place_row(std::size_t i, const std::vector<Place>& places, const Places& after,
                 Places& before) {
    const bool is_op = types_.is_op(rows_[i]);
    const bool can_start = !after.empty() && after.begin()->first == 0;
    std::set<std::size_t> models;
    std::size_t readings = 0;
    for (const Place& place : places) {
      const Step step = step_from(place, rows_[i], is_op);
      const bool is_own = step.stays && after.count(place) != 0;
      const bool is_this_op = (step.goes_on && after.count({place.first + 1, place.second}) != 0) ||
                              (step.ends_run && can_start);
      if (is_own || is_this_op) before.insert(place);
      if (!is_this_op) continue;
      readings += is_own ? 2 : 1;
      models.insert(place.second);
      fit_.layers[i] = &ops_of(place.second)[place.first].layer;
    }
    fit_.models.insert(models.begin(), models.end());
    if (readings < 2) return;
    fit_.layers[i] = nullptr;
    fit_.unsure = &rows_[i];
    fit_.is_unsure_of_the_model = models.size() > 1;
  }

  const Models& models_;
  const OpTypes& types_;
  const Section& section_;
  const std::vector<Row>& rows_;
  Places starts_;
  std::vector<Position> positions_;
  bool has_ended_a_run_ = false;
  PositionFit fit_;
};

}  // namespace
}  // namespace positions

OpTypes::OpTypes(const Models& models) {
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const Model::Op& op : subgraph.ops) types_.insert(op.type);
    }
  }
  for (std::string_view rest = custom_ops_of_tflite_micro; !rest.empty();)
    types_.insert(take_until(rest, ' '));
  types_.erase("");
}

PositionFit fit_positions(const Models& models, const std::vector<std::size_t>& tried,
                          const OpTypes& types, const Section& section, bool may_be_cut) {
  return positions::Matcher(models, tried, types, section).match(may_be_cut);
}

}  // namespace profwire::tool
