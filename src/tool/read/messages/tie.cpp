#include "tool/read/messages/tie.hpp"

#include <algorithm>
#include <climits>
#include <string>
#include <tuple>

#include <profwire/hosted/growing_arena.hpp>

namespace profwire::tool {
namespace {

using TieScore = std::tuple<bool, bool, bool, int>;

TieScore tie_score(const std::vector<Bytes>& messages, const RootType& root) {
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
  TieScore highest{false, false, false, INT_MIN};
  for (const RootType& root : tied) {
    const TieScore score = tie_score(messages, root);
    if (score > highest) winners.clear();
    if (score >= highest) winners.push_back(root.type);
    highest = std::max(highest, score);
  }
  return winners;
}

}  // namespace profwire::tool
