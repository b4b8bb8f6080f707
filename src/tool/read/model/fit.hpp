// Holds a profile of TFLite's or LiteRT's, which numbers its rows by the model's nodes, against the
// models that were given.
#pragma once

#include <cstddef>
#include <string>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

struct ModelFit {
  const Model* model = nullptr;  // the one that fits best, or null
  std::size_t run = 0;           // its subgraph that is the profile's run
  std::string error;             // if none fits: the first op that differs in the nearest one
  std::string doubt;             // if the model shows that the profile lost some of its ops
  std::string other_name;        // the first row whose name is not that of its node's output
  bool has_a_rival = false;      // another model or signature fits as well
};

// Pre: there is a model.
ModelFit fit_nodes(const Models& models, const Profile& profile);

// Gives the rows their layers. Pre: the fit has a model, and the sections have their roles.
void add_layers(const ModelFit& fit, Profile& profile);

// Such as: node 3 of subgraph 0 is "ADD" in the model.
std::string op_text(const Model& model, std::size_t subgraph, std::size_t node);
// `tried` is the number of models, of which none fits.
std::string misfit_text(std::size_t tried, const Model& nearest, const std::string& why);

}  // namespace profwire::tool
