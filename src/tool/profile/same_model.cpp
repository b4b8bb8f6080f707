#include "tool/profile/same_model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/numbers.hpp"

namespace profwire::tool {
namespace {

ModelKey key_of_model(const Profile& profile) {
  ModelKey key{std::string(profile.name_of_model()),
               profile.producer == "TFLite",
               profile.recorder.has_value(),
               profile.may_be_cut()};
  for (const Row& row : profile.run().rows) {
    key.ops.emplace(row.name);
    key.types.emplace_back(row.type);
  }
  return key;
}

// A device or a delegate names an op by its type and position, so TFLite's models share many names:
// all the ops must be the same, unless one list may be the cut-off start or end of the other. The
// other producers' lists differ from step to step, so most must be the same.
bool has_ops_of(const ModelKey& key, const Profile& profile) {
  const std::vector<Row>& rows = profile.run().rows;
  const auto is_known = [&](const Row& row) { return key.ops.count(std::string(row.name)) != 0; };
  const std::size_t shared = count_where(rows, is_known);
  const std::size_t most = std::max(rows.size(), key.types.size());
  if (!key.is_of_tflite) return 2 * shared > most;
  if (shared == most) return true;
  if (!(rows.size() < most ? profile.may_be_cut() : key.types.size() < most && key.may_be_cut))
    return false;
  const auto count = static_cast<std::ptrdiff_t>(std::min(rows.size(), key.types.size()));
  const auto agree = [](const Row& row, const std::string& type) { return row.type == type; };
  return std::equal(rows.begin(), rows.begin() + count, key.types.begin(), agree) ||
         std::equal(rows.rbegin(), rows.rbegin() + count, key.types.rbegin(), agree);
}

// If both have a name, that decides, unless it is only a file's, as many are called model.tflite.
// Otherwise the ops do. A recorder names all its dumps or none.
bool is_of_model(const ModelKey& key, const Profile& profile) {
  const std::string_view name = profile.name_of_model();
  const bool have_names = !key.name.empty() && !name.empty();
  if (key.name != name && (have_names || (key.is_of_a_recorder && profile.recorder))) return false;
  return (have_names && !profile.model_name.empty()) || has_ops_of(key, profile);
}

}  // namespace

std::optional<std::size_t> ModelIndex::number_of(const Profile& profile) {
  for (std::size_t i = 0; i != keys_.size(); ++i) {
    if (!is_of_model(keys_[i], profile)) continue;
    if (keys_[i].name.empty()) keys_[i].name = profile.name_of_model();
    return i;
  }
  if (keys_.size() == most_models) return std::nullopt;
  keys_.push_back(key_of_model(profile));
  return keys_.size() - 1;
}

std::vector<ModelPair> pair_models(std::vector<Profile>& before, std::vector<Profile>& after) {
  std::vector<ModelPair> pairs(after.size());
  for (std::size_t j = 0; j != after.size(); ++j) pairs[j].after = &after[j];
  std::vector<Profile*> left(before.size());
  std::iota(left.begin(), left.end(), before.data());
  // A model whose ops have changed still has its name.
  enum class By : std::uint8_t { key, name, elimination };
  for (const By by : {By::key, By::name, By::elimination}) {
    if (by == By::elimination && (left.size() != 1 || before.size() != after.size())) break;
    for (Profile* const profile : std::exchange(left, {})) {
      const ModelKey key = key_of_model(*profile);
      const auto pair = find_where(pairs, [&](const ModelPair& one) {
        const std::string_view name = one.after->name_of_model();
        if (one.before != nullptr) return false;
        if (by == By::key) return is_of_model(key, *one.after);
        if (by == By::name) return !name.empty() && key.name == name;
        return pairs.size() == 1 || key.name.empty() || name.empty();
      });
      if (pair == pairs.end()) {
        left.push_back(profile);
        continue;
      }
      pair->before = profile;
      pair->is_by_default = by == By::elimination && profile->timed_by == TimedBy::device &&
                            !key.name.empty() && !pair->after->name_of_model().empty() &&
                            !has_ops_of(key, *pair->after);
    }
  }
  for (Profile* const profile : left) pairs.push_back({profile, nullptr});
  return pairs;
}

std::string model_title(const Profile& profile) {
  const std::string_view name = profile.name_of_model();
  if (!name.empty()) return "the model " + detail::quoted_excerpt(name);
  if (profile.dump_number != 0) return "the model of dump " + std::to_string(profile.dump_number);
  if (profile.whole_model) return "an earlier result";
  return "the model of " + counted(profile.run().rows.size(), "op");
}

}  // namespace profwire::tool
