#include "tool/cli/load/tie.hpp"

#include <algorithm>
#include <climits>
#include <string>
#include <tuple>

#include <profwire/hosted/growing_arena.hpp>

#include "tool/cli/census.hpp"

namespace profwire::tool {
namespace {

using TieMerit = std::tuple<bool, bool, bool, int>;

TieMerit merit_in_tie(const std::vector<Bytes>& messages, const RootType& root) {
  auto [is_complete, same_bytes, same_size] = std::tuple(true, true, true);
  DecodeOptions any_depth;
  any_depth.max_depth = UINT32_MAX;
  GrowingArena arena;
  for (const Bytes bytes : messages) {
    arena.reset();
    void* const message = root.type->descriptor().create(arena);
    std::string written;
    is_complete = is_complete && message != nullptr &&
                  root.type->decode(bytes, message, arena, any_depth).ok() &&
                  root.type->encode(message, written, unchecked_encoding()).ok();
    same_size = same_size && written.size() == bytes.size();
    same_bytes =
        same_bytes && same_size && std::equal(bytes.begin(), bytes.end(), Bytes(written).begin());
  }
  return {is_complete, same_bytes, same_size, -root.rank};
}

}  // namespace

std::vector<const KnownType*> break_tie(const std::vector<Bytes>& messages,
                                        const std::vector<RootType>& tied) {
  std::vector<const KnownType*> winners;
  TieMerit highest{false, false, false, INT_MIN};
  for (const RootType& root : tied) {
    const TieMerit merit = merit_in_tie(messages, root);
    if (merit > highest) winners.clear();
    if (merit >= highest) winners.push_back(root.type);
    highest = std::max(highest, merit);
  }
  return winners;
}

}  // namespace profwire::tool
