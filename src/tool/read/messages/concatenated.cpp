#include "tool/read/messages/concatenated.hpp"

#include <algorithm>
#include <cstddef>
#include <map>

#include <profwire/wire/reader.hpp>

#include "formats/diagnose/thresholds.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

std::string detect_concatenated_messages(Bytes message, const detail::MessageDescriptor& type) {
  // `items` counts the elements of all lists so far. For each singular field, `items_before` keeps
  // that count as it was at the field's first occurrence.
  std::map<std::uint32_t, std::size_t> items_before;
  std::size_t items = 0;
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
  // A scalar that is set twice is harmless if all list elements lie between its two occurrences, or
  // none do: then no two lists were joined.
  if (!has_two_submessages && (items_between == 0 || items_between == items)) return {};
  return "the input holds " + std::string(repeated->name) +
         " twice, as if several messages were joined, and their figures would be mixed; give each "
         "a file of its own, or a length in front and use --delimited";
}

std::string detect_concatenated_types(Bytes message, const detail::MessageDescriptor& type,
                                      const detail::diagnose::Candidates& candidates,
                                      std::uint32_t max_depth) {
  using namespace detail::diagnose;
  const auto type_of = [&](Bytes part) -> const detail::MessageDescriptor* {
    const std::vector<WireStats> all_stats = stats_per_candidate({part}, candidates, max_depth);
    const WireStats* const best = best_fit(all_stats);
    return best != nullptr && fits_wholly(*best) && best->known >= threshold::fields_beyond_chance
               ? best->type
               : nullptr;
  };
  // Each try reads the whole input once for every candidate, so there are only a few.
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
    if (tries++ == 0 && fits_wholly(wire_stats_of(message, type, max_depth))) break;
    const auto* const first = type_of(Bytes(message.data(), reader.offset()));
    const auto* const second =
        first != nullptr
            ? type_of(Bytes(message.data() + reader.offset(), message.size() - reader.offset()))
            : nullptr;
    if (second != nullptr && second != first) {
      return concatenated_types_error(first->full_name, second->full_name);
    }
  }
  return {};
}

std::string detect_mixed_types(const std::vector<Bytes>& messages,
                               const detail::diagnose::Candidates& candidates,
                               std::uint32_t max_depth) {
  using namespace detail::diagnose;
  const auto misfits = [](const WireStats& stats) { return !fits_wholly(stats); };
  std::vector<WireStats> shared;  // the types that fit every message so far
  for (std::size_t i = 0; i != messages.size(); ++i) {
    std::vector<WireStats> own = stats_per_candidate({messages[i]}, candidates, max_depth);
    own.erase(std::remove_if(own.begin(), own.end(), misfits), own.end());
    if (own.empty() || own.front().known < threshold::fields_beyond_chance) continue;
    const auto is_not_shared = [&](const WireStats& stats) {
      const auto has_its_type = [&](const WireStats& other) { return other.type == stats.type; };
      return !shared.empty() && std::none_of(shared.begin(), shared.end(), has_its_type);
    };
    if (std::all_of(own.begin(), own.end(), is_not_shared)) {
      return mixed_types_error(i, own.front().type->full_name, shared.front().type->full_name);
    }
    own.erase(std::remove_if(own.begin(), own.end(), is_not_shared), own.end());
    shared = std::move(own);
  }
  return {};
}

}  // namespace profwire::tool
