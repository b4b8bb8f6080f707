#include "tool/read/load.hpp"

#include <set>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {

void doubt_repeated_names(const Section& section, Profile& profile) {
  std::set<std::string_view> names;
  for (const Row& row : section.rows) {
    if (row.name.empty() || names.insert(row.name).second) continue;
    return profile.doubts.push_back(
        detail::quoted_excerpt(row.name) +
        " is listed twice, as if several messages were joined, and both are in the total");
  }
}

bool holds_a_dump(const Input& input, std::size_t index) {
  return input.is<TfliteMessage>() && is_dump(input.message<TfliteMessage>(index));
}

std::string read_message_at(const Input& input, std::size_t index, const ReadHints& hints,
                            Profile& profile) {
  const Models& models = *input.models;
  profile.message_type = input.type->name();
  if (holds_a_dump(input, index))
    return read_dump(input.message<TfliteMessage>(index), models, profile);
  for_each_file_type([&](auto type) {
    using Message = typename decltype(type)::Message;
    if (!input.is<Message>()) return;
    profile.producer = type.producer;
    read_message(input.message<Message>(index), hints, profile);
  });
  const std::string type(profile.message_type);
  if (profile.producer.empty()) {
    return type + " is not a profile of ops; convert --to text shows what it holds";
  }
  if (profile.producer == "TFLite" && !profile.whole_model) {
    if (std::string misfit = settle_subgraphs(models, profile); !misfit.empty()) return misfit;
  } else if (!models.empty()) {
    return type + " has none of the ops of " + models.front().name + "; leave out --model";
  }
  finish_profile(profile);
  return {};
}

std::string read_profiles(Input& input, const ReadHints& hints, Diagnostics& diagnostics,
                          const TakeProfile& take) {
  for (Input::Logged& logged : input.logged) {
    if (logged.is_shown && !take(logged.name, logged.profile)) break;
  }
  if (!input.logged.empty()) return {};
  const std::size_t count = input.messages.size();
  Profile profile;
  Doubts doubts;
  bool has_rows = false;
  for (std::size_t i = 0; i != count; ++i) {
    const std::string prefix =
        input.places.size() > 1 ? input.dump_name(i + 1) + ": " : message_prefix(count > 1, i);
    const std::string error = read_message_at(input, i, hints, profile);
    if (!error.empty()) return prefix + error;
    if (profile.advice && i + 1 != count) continue;  // the advice of a whole stream is one profile
    for (const std::string& doubt : profile.doubts) doubts.push_back(prefix + doubt);
    for (const std::string& warning : profile.warnings) {
      if (i == 0) diagnostics.warning(input.name, prefix + warning);
    }
    has_rows |= !profile.run().rows.empty();
    if (!take(input.name, profile)) return {};
    profile = {};
  }
  const std::size_t printed = input.doubts.size();
  add_last_few(input.doubts, std::move(doubts), "doubts were raised");
  for (std::size_t i = printed; i != input.doubts.size(); ++i) {
    diagnostics.warning(input.name, input.doubts[i]);
  }
  if (has_rows || !input.is<tflite_profiling::ModelRuntimeDetails>()) return {};
  return "this ModelRuntimeDetails has the model's graph, but no times of its ops; " +
         std::string(how_to_profile_ops);
}

}  // namespace profwire::tool
