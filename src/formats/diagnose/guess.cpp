#include "formats/diagnose/guess.hpp"

#include <algorithm>
#include <utility>

#include <profwire/wire/detail/cursor.hpp>

#include "formats/diagnose/thresholds.hpp"

namespace profwire::detail::diagnose {

std::vector<Survey> survey_each(const std::vector<Bytes>& messages, const Candidates& candidates,
                                std::uint32_t max_depth) {
  std::vector<Survey> surveys;
  for (const MessageDescriptor* const type : candidates) {
    Survey& survey = surveys.emplace_back();
    survey.type = type;
    for (const Bytes message : messages) {
      survey_more(message, survey, max_depth, Patience::while_it_may_fit);
    }
  }
  return surveys;
}

std::int64_t score_of(const Survey& survey) {
  const std::uint64_t odd = survey.undeclared + survey.doubtful;
  const std::uint64_t wrong = survey.conflicting + survey.fault_count;
  return static_cast<std::int64_t>(survey.known) -
         static_cast<std::int64_t>(odd + threshold::cost_of_a_wrong_field * wrong);
}

bool is_plausible(const Survey& survey) {
  if (survey.abandoned || survey.known == 0) return false;
  // Fewer fields have to be most of the bytes too.
  if (survey.known < threshold::fields_beyond_chance && survey.foreign_bytes > survey.size / 2) {
    return false;
  }
  return survey.undeclared + survey.doubtful <= survey.known &&
         survey.conflicting <= survey.known / threshold::known_fields_per_conflict &&
         survey.fault_count <= survey.known / threshold::known_fields_per_fault;
}

const Survey* best_fit(const std::vector<Survey>& surveys) {
  const Survey* sound = nullptr;
  const Survey* faulty = nullptr;
  for (const Survey& survey : surveys) {
    const Survey*& best = survey.fault ? faulty : sound;
    const bool is_better = best == nullptr || score_of(survey) > score_of(*best);
    if (is_better && is_plausible(survey)) best = &survey;
  }
  if (faulty == nullptr || faulty->known < threshold::fields_beyond_chance) return sound;
  return sound == nullptr || threshold::outweighs_its_fault(score_of(*faulty), score_of(*sound))
             ? faulty
             : sound;
}

const Survey* clear_winner(const std::vector<Survey>& surveys) {
  const Survey* const best = best_fit(surveys);
  if (best == nullptr || best->known < threshold::fields_of_a_clear_start ||
      best->foreign() + best->fault_count != 0) {
    return nullptr;
  }
  const auto comes_near = [&](const Survey& rival) {
    return &rival != best && threshold::comes_near(score_of(rival), score_of(*best));
  };
  return std::none_of(surveys.begin(), surveys.end(), comes_near) ? best : nullptr;
}

const Survey& nearest_fit(const std::vector<Survey>& surveys) {
  if (const Survey* const best = best_fit(surveys)) return *best;
  return *std::max_element(surveys.begin(), surveys.end(), [](const Survey& a, const Survey& b) {
    return std::pair(a.known, !a.fault) < std::pair(b.known, !b.fault);
  });
}

Records split_records(Bytes stream, std::size_t most) {
  Records records;
  for (Cursor in{stream.begin(), stream.end()}; in.left() != 0 && records.messages.size() < most;) {
    std::uint64_t length = 0;
    const StatusCode code = parse_varint(in, max_varint_size, length);
    records.has_malformed_length = code == StatusCode::malformed || length > max_message_size;
    if (records.has_malformed_length) break;
    if (code == StatusCode::truncated) {
      records.missing_bytes = 1;
      break;
    }
    const Bytes message(in.at, std::min(static_cast<std::size_t>(length), in.left()));
    records.messages.push_back(message);
    records.missing_bytes = length - message.size();
    if (records.missing_bytes != 0) break;
    in.at = message.end();
    records.end = stream.size() - in.left();
  }
  return records;
}

}  // namespace profwire::detail::diagnose
