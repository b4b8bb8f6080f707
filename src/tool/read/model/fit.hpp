// Holds the ops of a profile against those of the models that were given.
#pragma once

#include <string>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

struct ModelFit {
  const Model* model = nullptr;  // the first that fits, or null
  std::string error;             // if none does: the first op that differs in the nearest one
  std::string doubt;             // if the model shows that the profile lost some of its ops
};

// For a profile of TFLite's or LiteRT's, which numbers its rows by the model's nodes.
// Pre: there is a model.
ModelFit fit_nodes(const Models& models, const Profile& profile);

// For a profile of the recorder's, which numbers its rows by their position in a run. Returns why
// the events are not those of the models, or an empty string, as it does if there is no model.
std::string check_recorded_events(const Models& models, const Profile& profile);

}  // namespace profwire::tool
