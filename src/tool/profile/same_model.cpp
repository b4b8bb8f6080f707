#include "tool/profile/same_model.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"

namespace profwire::tool {

ModelKey::ModelKey(const Profile& profile)
    : name_(profile.name_of_model()),
      is_of_tflite_(profile.producer == "TFLite"),
      is_of_a_recorder_(profile.recorder.has_value()),
      may_be_cut_(profile.may_be_cut()) {
  for (const Row& row : profile.run().rows) {
    ops_.emplace(row.name);
    types_.emplace_back(row.type);
  }
}

bool ModelKey::matches(const Profile& profile) const {
  const std::string_view name = profile.name_of_model();
  // Many models are in a file called model.tflite.
  if (!name_.empty() && !name.empty())
    return name_ == name && (!profile.model_name.empty() || has_ops_of(profile));
  // A recorder names all its dumps or none, while some other forms have no place for a name.
  return !(is_of_a_recorder_ && profile.recorder && name_ != name) && has_ops_of(profile);
}

bool ModelKey::has_ops_of(const Profile& profile) const {
  const std::vector<Row>& rows = profile.run().rows;
  const auto is_known = [this](const Row& row) { return ops_.count(std::string(row.name)) != 0; };
  const auto shared = static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), is_known));
  const std::size_t most = std::max(rows.size(), types_.size());
  if (!is_of_tflite_) return 2 * shared > most;
  if (shared == most) return true;
  if (!(rows.size() < most ? profile.may_be_cut() : types_.size() < most && may_be_cut_))
    return false;
  const auto agree = [](auto type, auto end_of_types, auto row, auto end_of_rows) {
    while (type != end_of_types && row != end_of_rows && *type == row->type) ++type, ++row;
    return type == end_of_types || row == end_of_rows;
  };
  return agree(types_.begin(), types_.end(), rows.begin(), rows.end()) ||
         agree(types_.rbegin(), types_.rend(), rows.rbegin(), rows.rend());
}

std::optional<std::size_t> ModelIndex::number_of(const Profile& profile) {
  for (std::size_t i = 0; i != keys_.size(); ++i) {
    if (!keys_[i].matches(profile)) continue;
    if (keys_[i].name_.empty()) keys_[i].name_ = profile.name_of_model();
    return i;
  }
  if (keys_.size() == most_models) return std::nullopt;
  keys_.emplace_back(profile);
  return keys_.size() - 1;
}

std::vector<ModelPair> pair_models(std::vector<Profile>& before, std::vector<Profile>& after) {
  const auto have_names = [](const Profile& a, const Profile& b) {
    return !a.name_of_model().empty() && !b.name_of_model().empty();
  };
  if (before.size() == 1 && after.size() == 1) {
    const bool is_another = before[0].timed_by == TimedBy::device &&
                            have_names(before[0], after[0]) &&
                            before[0].name_of_model() != after[0].name_of_model() &&
                            !ModelKey(before[0]).has_ops_of(after[0]);
    return {{before.data(), after.data(), is_another}};
  }
  std::vector<ModelPair> pairs;
  pairs.reserve(before.size() + after.size());
  for (Profile& profile : after) pairs.push_back({nullptr, &profile});
  std::vector<Profile*> left;
  left.reserve(before.size());
  for (Profile& profile : before) left.push_back(&profile);
  // A model whose ops have changed still has its name.
  for (const bool takes_name_alone : {false, true}) {
    for (Profile* const profile : std::exchange(left, {})) {
      const ModelKey key(*profile);
      const auto pair = std::find_if(pairs.begin(), pairs.end(), [&](const ModelPair& one) {
        if (one.before != nullptr) return false;
        if (!takes_name_alone) return key.matches(*one.after);
        return have_names(*profile, *one.after) &&
               profile->name_of_model() == one.after->name_of_model();
      });
      if (pair != pairs.end()) {
        pair->before = profile;
      } else {
        left.push_back(profile);
      }
    }
  }
  if (left.size() == 1 && before.size() == after.size()) {
    ModelPair& pair = *std::find_if(pairs.begin(), pairs.end(), [](const ModelPair& one) {
      return one.before == nullptr;
    });
    if (!have_names(*left[0], *pair.after)) {
      pair.before = left[0];
      return pairs;
    }
  }
  for (Profile* const profile : left) pairs.push_back({profile, nullptr});
  return pairs;
}

std::string model_title(const Profile& profile) {
  if (!profile.name_of_model().empty())
    return "the model " + detail::quoted_excerpt(profile.name_of_model());
  if (profile.whole_model && profile.dump_number == 0) return "an earlier result";
  return "the model of " + (profile.dump_number != 0 ? "dump " + std::to_string(profile.dump_number)
                                                     : counted(profile.run().rows.size(), "op"));
}

}  // namespace profwire::tool
