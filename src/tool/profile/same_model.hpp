// Tells which profiles are of one model, since two models are never averaged or compared by chance.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

inline constexpr std::size_t most_models = 256;
inline constexpr std::string_view too_many_models_text =
    "there are more than 256 models; name them, or give fewer files or one dump";

// What a model is known by. It does not point into the profile.
struct ModelKey {
  std::string name;
  bool is_of_tflite, is_of_a_recorder, may_be_cut;
  std::unordered_set<std::string> ops = {};
  std::vector<std::string> types = {};  // in the order of the rows
};

// Numbers the models from 0, in the order in which they first come.
class ModelIndex {
 public:
  // Returns nothing if that would be more than most_models.
  std::optional<std::size_t> number_of(const Profile& profile);

 private:
  std::vector<ModelKey> keys_;
};

struct ModelPair {
  Profile* before;  // null if the model is new
  Profile* after;   // null if it is gone
  // Whether two models of a device are paired only since each is alone: their names and their ops
  // differ.
  bool is_by_default = false;
};

// Pairs each model with its namesake. If that leaves one on each side, they are paired too, unless
// both have a name and there are others. The pairs are in the order of `after`.
std::vector<ModelPair> pair_models(std::vector<Profile>& before, std::vector<Profile>& after);

// Returns `the model "kws"`, or if it has no name "the model of dump 2" or "the model of 13 ops".
std::string model_title(const Profile& profile);

}  // namespace profwire::tool
