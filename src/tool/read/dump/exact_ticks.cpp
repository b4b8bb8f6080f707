#include "tool/read/dump/exact_ticks.hpp"

#include <cmath>
#include <cstdint>

#include <profwire/codec/merge.hpp>

namespace profwire::tool {
namespace {

// Replaces the microseconds by the nearest number of ticks that has these low bits. Returns false
// if that would not round to them.
bool restore_ticks(Optional<std::int64_t>& time, std::uint32_t low_bits, double ticks_in_one) {
  constexpr double period = detail::dump::low_ticks_mask + 1.0;
  constexpr double limit = 9e18;  // just under 2^63
  if (!time) return true;
  const double estimate = static_cast<double>(*time) * ticks_in_one;
  const double ticks = low_bits + period * std::round((estimate - low_bits) / period);
  if (ticks < 0 || ticks > limit) return false;
  time = static_cast<std::int64_t>(ticks);
  return std::fabs(ticks - estimate) <= ticks_in_one / 2 + 1e-14 * estimate + 1e-6;
}

}  // namespace

const TfliteMessage* with_exact_ticks(const TfliteMessage& message,
                                      const detail::dump::Facts& facts, GrowingArena& arena) {
  TfliteMessage& copy = Box<TfliteMessage>().ensure(arena);
  if (!merge(message, copy, arena).ok()) return nullptr;
  const double ticks_in_one = *facts.tick_hz / 1e6;
  const std::uint32_t* low_bits = facts.low_ticks.begin();
  for (auto* const model : {&copy.init_profile, &copy.runtime_profile}) {
    for (auto& subgraph : model->ensure(arena).subgraph_profiles) {
      for (auto& op : subgraph.per_op_profiles) {
        detail::dump::Stat& stat = op.inference_microseconds.ensure(arena);
        for (auto* const time : {&stat.first, &stat.min, &stat.max, &stat.sum}) {
          if (low_bits == facts.low_ticks.end()) return nullptr;
          if (!restore_ticks(*time, *low_bits++, ticks_in_one)) return nullptr;
        }
        const double variance = static_cast<double>(*stat.variance) * ticks_in_one * ticks_in_one;
        if (stat.variance) stat.variance = static_cast<float>(std::fmin(variance, 1e38));
        // No report shows `last`, and the other two follow from the rest.
        stat.last.reset();
        stat.avg.reset();
        stat.stddev.reset();
      }
    }
  }
  return low_bits == facts.low_ticks.end() ? &copy : nullptr;
}

}  // namespace profwire::tool
