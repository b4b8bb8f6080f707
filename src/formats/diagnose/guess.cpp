#include "formats/diagnose/guess.hpp"

#include <algorithm>
#include <utility>

#include "formats/diagnose/thresholds.hpp"

namespace profwire::detail::diagnose {

std::vector<WireStats> stats_per_candidate(const std::vector<Bytes>& messages,
                                           const Candidates& candidates, std::uint32_t max_depth) {
  std::vector<WireStats> all_stats;
  for (const MessageDescriptor* const type : candidates) {
    WireStats& stats = all_stats.emplace_back();
    stats.type = type;
    for (const Bytes message : messages) {
      add_wire_stats(message, stats, max_depth, StopPolicy::when_hopeless);
    }
  }
  return all_stats;
}

std::int64_t score_of(const WireStats& stats) {
  const std::uint64_t odd = stats.undeclared + stats.suspicious;
  const std::uint64_t wrong = stats.conflicting + stats.error_count;
  return static_cast<std::int64_t>(stats.known) -
         static_cast<std::int64_t>(odd + threshold::cost_of_a_wrong_field * wrong);
}

bool is_plausible(const WireStats& stats) {
  if (stats.abandoned || stats.known == 0) return false;
  // So few known fields could be chance, unless they make up at least half of the bytes.
  if (stats.known < threshold::fields_beyond_chance && stats.mismatched_bytes > stats.size / 2) {
    return false;
  }
  return stats.undeclared + stats.suspicious <= stats.known &&
         stats.conflicting <= stats.known / threshold::known_fields_per_conflict &&
         stats.error_count <= stats.known / threshold::known_fields_per_error;
}

const WireStats* best_fit(const std::vector<WireStats>& all_stats) {
  const WireStats* valid = nullptr;
  const WireStats* invalid = nullptr;
  for (const WireStats& stats : all_stats) {
    const WireStats*& best = stats.error ? invalid : valid;
    const bool is_better = best == nullptr || score_of(stats) > score_of(*best);
    if (is_better && is_plausible(stats)) best = &stats;
  }
  if (invalid == nullptr || invalid->known < threshold::fields_beyond_chance) return valid;
  return valid == nullptr || threshold::outweighs_its_error(score_of(*invalid), score_of(*valid))
             ? invalid
             : valid;
}

const WireStats* clear_winner(const std::vector<WireStats>& all_stats) {
  const WireStats* const best = best_fit(all_stats);
  if (best == nullptr || best->known < threshold::fields_of_a_clear_start ||
      best->mismatched() + best->error_count != 0) {
    return nullptr;
  }
  const auto comes_near = [&](const WireStats& rival) {
    return &rival != best && threshold::comes_near(score_of(rival), score_of(*best));
  };
  return std::none_of(all_stats.begin(), all_stats.end(), comes_near) ? best : nullptr;
}

const WireStats& nearest_fit(const std::vector<WireStats>& all_stats) {
  if (const WireStats* const best = best_fit(all_stats)) return *best;
  return *std::max_element(all_stats.begin(),
                           all_stats.end(),
                           [](const WireStats& a, const WireStats& b) {
                             return std::pair(a.known, !a.error) < std::pair(b.known, !b.error);
                           });
}

}  // namespace profwire::detail::diagnose
