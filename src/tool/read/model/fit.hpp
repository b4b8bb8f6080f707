// Holds a profile against the models, and gives its rows their layers. TFLite and LiteRT number
// their rows by the model's nodes, and a device by their position in a run or a stage.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

// Gives each subgraph its role and its layers, and restates another signature's rows for one of its
// own runs. Returns why the profile fits none of the models, or why it needs one, or an empty
// string. Pre: the run is the subgraph that was invoked first. Each other one has Role::subgraph,
// its subgraph_index and own_runs, and rows for one run of the profile.
std::string settle_subgraphs(const Models& models, Profile& profile);

// Gives a recorder's rows their layers. Returns why the events are not those of the models, or an
// empty string, as it does if there is no model.
std::string fit_events(const Models& models, Profile& profile);

// True for TFLite's control flow, for StableHLO's ops that have a body, and for TensorFlow's
// ("Flex") ops, which may run a function.
bool can_call_subgraph(std::string_view type);

// Whether the rows are named as a device names them, by type and position, as in "ADD:3".
bool is_from_a_device(const Profile& profile);
bool is_numbered_by_position(const Profile& profile);

// For a profile that was read with no model. Returns why the numbers in its names may not be those
// of a model's nodes, or an empty string. Nothing shows that two models ran one after the other.
std::string why_numbers_may_not_be_nodes(const Profile& profile);

// How rows that are numbered by nodes fit the models.
struct ModelFit {
  const Model* model = nullptr;  // the one that fits best, or comes nearest
  std::size_t run = 0;           // its subgraph that is the profile's run
  std::string error = {};        // names the first op that differs
  std::string doubt = {};        // if the model shows that the profile lost some of its ops
  std::string other_name = {};   // the first row whose name is not that of its node's output
  std::size_t matched_rows = 0;
  bool has_a_rival = false;  // another model or signature fits as well
};

// Pre: there is a model.
ModelFit fit_nodes(const Models& models, const Profile& profile);

// Pre: the fit has no error, and the sections have their roles.
void add_layers(const Models& models, const ModelFit& fit, Profile& profile);

// For a row that is one call of each of the subgraph's ops of its type.
void set_work_of_type(const Model::Subgraph& subgraph, Row& row);

// The last step in giving a profile its layers, which notes what the rows without one leave
// unknown. A device's profile `has_every_op` in some row, while a delegate's ops may have none.
void finish_layers(const Models& models, bool has_every_op, Profile& profile);

// Such as: node 3 of subgraph 0 is "ADD" in the model.
std::string op_text(const Layer& layer);
// `tried` is the number of models, of which none fits.
std::string misfit_text(std::size_t tried, const Model& nearest, const std::string& why);

}  // namespace profwire::tool
