#include "formats/diagnose/choose_type.hpp"

#include <algorithm>
#include <tuple>

namespace profwire::detail::diagnose {

std::vector<WireStats> best_readings(const std::vector<Bytes>& messages,
                                     const Candidates& candidates, std::uint32_t max_depth) {
  const auto merit = [](const WireStats& stats) {
    return std::tuple(stats.known_bytes, stats.is_sound(), !stats.has_needless_zero);
  };
  std::vector<WireStats> best;
  for (const MessageDescriptor* const type : candidates) {
    const WireStats stats = wire_stats_of_all(messages, *type, max_depth);
    if (!best.empty() && merit(stats) > merit(best[0])) best.clear();
    if (best.empty() || merit(stats) == merit(best[0])) best.push_back(stats);
  }
  return best;
}

bool is_evident(const WireStats& stats) {
  return stats.known_bytes > stats.size / 2 ||
         stats.known >= fields_beyond_chance * std::max<std::size_t>(stats.mismatched(), 1);
}

}  // namespace profwire::detail::diagnose
