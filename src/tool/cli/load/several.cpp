#include "tool/cli/load/several.hpp"

#include <algorithm>
#include <cstddef>
#include <map>

#include <profwire/wire/reader.hpp>

#include "formats/diagnose/thresholds.hpp"
#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

std::string sign_of_joined_messages(Bytes message, const detail::MessageDescriptor& type) {
  std::map<std::uint32_t, std::size_t> items_before;  // the first occurrence of each singular field
  std::size_t items = 0;                              // of all lists
  const detail::FieldDescriptor* repeated = nullptr;
  std::size_t items_between = 0;
  bool has_two_submessages = false;
  for (Reader reader(message, UINT32_MAX); !has_two_submessages && reader.next();) {
    const detail::FieldDescriptor* const field = type.find(reader.number());
    if (field == nullptr) continue;
    if (!field->is_singular()) {
      ++items;
      continue;
    }
    const auto [first, is_new] = items_before.try_emplace(field->number, items);
    if (is_new) continue;
    has_two_submessages = field->type == detail::FieldType::message;
    if (has_two_submessages || items_between == 0) {
      repeated = field;
      items_between = items - first->second;
    }
  }
  // A name or a number that is only set again, with one list beside the two, adds nothing up.
  if (!has_two_submessages && (items_between == 0 || items_between == items)) return {};
  return "the input holds " + std::string(repeated->name) +
         " twice, as if several messages were joined, and their figures would be mixed; give each "
         "a file of its own, or a length in front and use --delimited";
}

std::string sign_of_joined_types(Bytes message, const detail::MessageDescriptor& type,
                                 const detail::diagnose::Candidates& candidates,
                                 std::uint32_t max_depth) {
  using namespace detail::diagnose;
  const auto type_of = [&](Bytes part) -> const detail::MessageDescriptor* {
    const std::vector<Survey> surveys = survey_each({part}, candidates, max_depth);
    const Survey* const best = best_fit(surveys);
    return best != nullptr && fits_wholly(*best) && best->known >= threshold::fields_beyond_chance
               ? best->type
               : nullptr;
  };
  // Each try surveys the whole input.
  constexpr int most_tries = 4;
  int tries = 0;
  std::uint32_t last_number = 0;
  for (Reader reader(message, UINT32_MAX); tries != most_tries && reader.next();) {
    const detail::FieldDescriptor* const field = type.find(reader.number());
    const bool starts_again =
        reader.number() < last_number ||
        (reader.number() == last_number && field != nullptr && field->is_singular());
    last_number = reader.number();
    if (!starts_again) continue;
    if (tries++ == 0 && fits_wholly(survey_of(message, type, max_depth))) break;
    const auto* const first = type_of(Bytes(message.data(), reader.offset()));
    const auto* const second =
        first != nullptr
            ? type_of(Bytes(message.data() + reader.offset(), message.size() - reader.offset()))
            : nullptr;
    if (second != nullptr && second != first) {
      return of_joined_types(first->full_name, second->full_name);
    }
  }
  return {};
}

std::string sign_of_mixed_types(const std::vector<Bytes>& messages,
                                const detail::diagnose::Candidates& candidates,
                                std::uint32_t max_depth) {
  using namespace detail::diagnose;
  const auto misfits = [](const Survey& survey) { return !fits_wholly(survey); };
  std::vector<Survey> shared;  // of the types that all messages so far fit
  for (std::size_t i = 0; i != messages.size(); ++i) {
    std::vector<Survey> own = survey_each({messages[i]}, candidates, max_depth);
    own.erase(std::remove_if(own.begin(), own.end(), misfits), own.end());
    if (own.empty() || own.front().known < threshold::fields_beyond_chance) continue;
    const auto is_not_shared = [&](const Survey& survey) {
      const auto has_its_type = [&](const Survey& other) { return other.type == survey.type; };
      return !shared.empty() && std::none_of(shared.begin(), shared.end(), has_its_type);
    };
    if (std::all_of(own.begin(), own.end(), is_not_shared)) {
      return of_mixed_types(i, own.front().type->full_name, shared.front().type->full_name);
    }
    own.erase(std::remove_if(own.begin(), own.end(), is_not_shared), own.end());
    shared = std::move(own);
  }
  return {};
}

}  // namespace profwire::tool
