// Holds a profile of TFLite's or LiteRT's, which numbers its rows by nodes, against the models.
#pragma once

#include <cstddef>
#include <string>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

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

// Gives the rows their layers. Pre: the fit has no error, and the sections have their roles.
void add_layers(const Models& models, const ModelFit& fit, Profile& profile);

// Such as: node 3 of subgraph 0 is "ADD" in the model.
std::string op_text(const Layer& layer);
// `tried` is the number of models, of which none fits.
std::string misfit_text(std::size_t tried, const Model& nearest, const std::string& why);

}  // namespace profwire::tool
