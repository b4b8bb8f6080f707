// An alignment is a path through a grid that has a row for each old item and a column for each new
// one. A step down drops an old item, a step right takes a new one, and a diagonal step pairs two.
//
// Searching the whole grid would take quadratic time, so there are two passes. Myers' diff
// algorithm finds a short path from the keys alone. Dynamic programming in a band around that path
// then finds the best one, taking the costs into account.
#include "tool/profile/align.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "formats/common/characters.hpp"

namespace profwire::tool {
namespace {

using Items = std::vector<AlignedItem>;

enum class Move : std::uint8_t { pair, drop_old, take_new };

// Myers' greedy O(ND) algorithm, where an edit is a dropped or a taken item. To bound the work for
// each item, a search stops after max_edits, keeps the path that got furthest, and starts again
// from its end.
class MyersSearch {
 public:
  MyersSearch(const Items& a, const Items& b) : a_(a), b_(b), end_a_(a.size()), end_b_(b.size()) {}

  std::vector<Move> path() {
    // Set the common suffix aside. A single inserted or removed block of any size is then what is
    // left over after the common prefix.
    for (; end_a_ != 0 && end_b_ != 0 && a_[end_a_ - 1].key == b_[end_b_ - 1].key; --end_a_) {
      --end_b_;
    }
    std::vector<Move> moves;
    while (start_a_ != end_a_ && start_b_ != end_b_) advance(moves);
    moves.insert(moves.end(), end_a_ - start_a_, Move::drop_old);
    moves.insert(moves.end(), end_b_ - start_b_, Move::take_new);
    moves.insert(moves.end(), a_.size() - end_a_, Move::pair);
    return moves;
  }

 private:
  static constexpr std::size_t max_edits = 1024;

  // The number of pairs on the best path that drops `dropped` old items and takes `taken` new ones.
  // pairs_ is a triangle: one entry for 0 edits, two for 1 edit, and so on.
  std::size_t& pairs(std::size_t dropped, std::size_t taken) {
    const std::size_t edits = dropped + taken;
    return pairs_[edits * (edits + 1) / 2 + dropped];
  }

  bool came_by_dropping(std::size_t dropped, std::size_t taken) {
    return taken == 0 || (dropped != 0 && pairs(dropped - 1, taken) >= pairs(dropped, taken - 1));
  }

  std::size_t pairs_before(std::size_t dropped, std::size_t taken) {
    if (dropped + taken == 0) return 0;
    return came_by_dropping(dropped, taken) ? pairs(dropped - 1, taken) : pairs(dropped, taken - 1);
  }

  // Runs one search from (start_a_, start_b_), moves that point to where the search ended, and
  // appends the path to `moves`.
  void advance(std::vector<Move>& moves) {
    std::size_t dropped = 0;
    std::size_t taken = 0;
    for (std::size_t edits = 0; !extend(edits, dropped, taken) && edits != max_edits;) ++edits;
    start_a_ += dropped + pairs(dropped, taken);
    start_b_ += taken + pairs(dropped, taken);

    // Trace the path back from its end, and then reverse it.
    const auto first = static_cast<std::ptrdiff_t>(moves.size());
    for (;;) {
      moves.insert(moves.end(), pairs(dropped, taken) - pairs_before(dropped, taken), Move::pair);
      if (dropped + taken == 0) break;
      const bool drops = came_by_dropping(dropped, taken);
      moves.push_back(drops ? Move::drop_old : Move::take_new);
      --(drops ? dropped : taken);
    }
    std::reverse(moves.begin() + first, moves.end());
  }

  // Extends every path to `edits` edits, and stores the best one that is inside the grid in
  // `best_dropped` and `best_taken`. Returns true if that path has reached the end of both lists.
  bool extend(std::size_t edits, std::size_t& best_dropped, std::size_t& best_taken) {
    pairs_.resize((edits + 1) * (edits + 2) / 2);
    std::pair<std::size_t, std::size_t> best{unpaired, unpaired};
    for (std::size_t dropped = 0; dropped <= edits; ++dropped) {
      const std::size_t taken = edits - dropped;
      std::size_t count = pairs_before(dropped, taken);
      std::size_t i = start_a_ + dropped + count;
      std::size_t j = start_b_ + taken + count;
      for (; i < end_a_ && j < end_b_ && a_[i].key == b_[j].key; ++i, ++j) ++count;
      pairs(dropped, taken) = count;
      if (i > end_a_ || j > end_b_) continue;

      // Prefer the path with the fewest items left, and then the one that leaves the two lists most
      // equal in length.
      const std::size_t rest_a = end_a_ - i;
      const std::size_t rest_b = end_b_ - j;
      const std::pair<std::size_t, std::size_t> rest{rest_a + rest_b, std::max(rest_a, rest_b)};
      if (rest < best) std::tie(best, best_dropped, best_taken) = std::tie(rest, dropped, taken);
    }
    return best.first == 0;
  }

  const Items& a_;
  const Items& b_;
  std::size_t start_a_ = 0;
  std::size_t start_b_ = 0;
  std::size_t end_a_;
  std::size_t end_b_;
  std::vector<std::size_t> pairs_;
};

// The range of columns that the second pass visits in one row of the grid.
struct BandRow {
  std::size_t first;
  std::size_t last;
  std::size_t offset;  // the number of cells in the band's earlier rows

  bool has(std::size_t column) const { return column >= first && column <= last; }
};

// Widens the path by a margin to the left and right. The margin limits how far the costs can shift
// a pair. It shrinks for long lists, to keep the band's size near twice cells_on_each_side.
std::vector<BandRow> band_around(const std::vector<Move>& path, std::size_t rows,
                                 std::size_t columns) {
  constexpr std::size_t cells_on_each_side = 250000;
  constexpr std::size_t min_margin = 16;
  constexpr std::size_t max_margin = 128;
  const std::size_t margin = std::clamp(cells_on_each_side / (rows + 1), min_margin, max_margin);
  std::vector<BandRow> band{{0, std::min(columns, margin), 0}};
  std::size_t column = 0;
  for (const Move move : path) {
    if (move != Move::drop_old) ++column;
    if (move != Move::take_new) {
      const BandRow above = band.back();
      const std::size_t offset = above.offset + (above.last - above.first + 1);
      band.push_back({column - std::min(column, margin), 0, offset});
    }
    band.back().last = std::min(columns, column + margin);
  }
  return band;
}

// Finds the best path within the band, and returns the partner of each item of `a`.
Partners best_pairs(const Items& a, const Items& b, const std::vector<BandRow>& band) {
  // The number of unpaired items, and then the sum of the pairs' cost differences. Lower is better.
  using Score = std::pair<std::size_t, double>;
  std::vector<Move> moves;
  std::vector<Score> above(b.size() + 1);
  std::vector<Score> here(b.size() + 1);
  for (std::size_t i = 0; i <= a.size(); ++i, here.swap(above)) {
    for (std::size_t j = band[i].first; j <= band[i].last; ++j) {
      here[j] = {i + j == 0 ? 0 : unpaired, 0};
      moves.push_back(Move::pair);
      const auto consider = [&](Score score, Move move) {
        if (score < here[j]) std::tie(here[j], moves.back()) = std::tie(score, move);
      };
      if (i != 0 && j != 0 && band[i - 1].has(j - 1) && a[i - 1].key == b[j - 1].key) {
        const double difference = std::fabs(a[i - 1].cost - b[j - 1].cost);
        consider({above[j - 1].first, above[j - 1].second + difference}, Move::pair);
      }
      if (i != 0 && band[i - 1].has(j)) {
        consider({above[j].first + 1, above[j].second}, Move::drop_old);
      }
      if (j != band[i].first) {
        consider({here[j - 1].first + 1, here[j - 1].second}, Move::take_new);
      }
    }
  }

  Partners partners(a.size(), unpaired);
  for (std::size_t i = a.size(), j = b.size(); i != 0 && j != 0;) {
    const Move move = moves[band[i].offset + (j - band[i].first)];
    if (move != Move::take_new) --i;
    if (move != Move::drop_old) --j;
    if (move == Move::pair) partners[i] = j;
  }
  return partners;
}

struct KeyUse {
  std::size_t in_old = 0;
  std::size_t in_new = 0;
  std::size_t new_position = 0;
};

std::vector<KeyUse> count_keys(const Items& old_items, const Items& new_items) {
  std::vector<KeyUse> uses;
  const auto use_of = [&uses](const AlignedItem& item) -> KeyUse& {
    if (item.key >= uses.size()) uses.resize(item.key + 1);
    return uses[item.key];
  };
  for (const AlignedItem& item : old_items) ++use_of(item).in_old;
  for (std::size_t j = 0; j != new_items.size(); ++j) {
    ++use_of(new_items[j]).in_new;
    use_of(new_items[j]).new_position = j;
  }
  return uses;
}

// The items whose key occurs on both sides, with their original positions. No other item can be
// paired, so leaving the others out saves the search from spending its edits on them.
struct SharedItems {
  SharedItems(const Items& all, const std::vector<KeyUse>& uses) {
    for (std::size_t i = 0; i != all.size(); ++i) {
      if (uses[all[i].key].in_old == 0 || uses[all[i].key].in_new == 0) continue;
      items.push_back(all[i]);
      positions.push_back(i);
    }
  }

  Items items;
  std::vector<std::size_t> positions;
};

// A type, a name, and the pair that a row is in or follows.
using RowKey = std::tuple<std::string_view, std::string, std::size_t>;

// `key_of` is called with each row of a side in turn, its position, and whether it is old.
template <class KeyOf>
Partners align_by(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows, Metric metric,
                  KeyOf key_of) {
  std::map<RowKey, std::size_t> keys;
  const auto items_of = [&](const std::vector<Row>& rows, bool is_old) {
    Items items;
    for (const Row& row : rows) {
      const auto key = keys.try_emplace(key_of(row, items.size(), is_old), keys.size()).first;
      items.push_back({key->second, row.figures[metric]});
    }
    return items;
  };
  return align(items_of(old_rows, true), items_of(new_rows, false));
}

}  // namespace

Partners align(const Items& old_items, const Items& new_items) {
  const std::vector<KeyUse> uses = count_keys(old_items, new_items);
  const SharedItems a(old_items, uses);
  const SharedItems b(new_items, uses);
  const std::vector<Move> path = MyersSearch(a.items, b.items).path();
  const Partners shared_partners =
      best_pairs(a.items, b.items, band_around(path, a.items.size(), b.items.size()));

  Partners partners(old_items.size(), unpaired);
  for (std::size_t i = 0; i != a.items.size(); ++i) {
    const KeyUse& use = uses[a.items[i].key];
    if (use.in_old == 1 && use.in_new == 1) {
      partners[a.positions[i]] = use.new_position;
    } else if (shared_partners[i] != unpaired) {
      partners[a.positions[i]] = b.positions[shared_partners[i]];
    }
  }
  return partners;
}

Partners pair_rows(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows,
                   Metric metric, bool uses_types, bool may_be_renamed) {
  Partners by_name = align_by(old_rows, new_rows, metric, [&](const Row& row, auto, auto) {
    return RowKey(uses_types ? row.type : "", row.stem, 0);
  });
  Partners paired_new(new_rows.size(), unpaired);
  for (const std::size_t j : by_name) {
    if (j != unpaired) paired_new[j] = j;
  }
  const bool has_a_new_name = std::count(paired_new.begin(), paired_new.end(), unpaired) != 0;
  if (!may_be_renamed || !has_a_new_name) return by_name;

  // Two rows that are left over are one op if they have the same type and follow the same pair.
  std::size_t last_pair = unpaired;
  const Partners by_place =
      align_by(old_rows, new_rows, metric, [&](const Row& row, std::size_t i, bool is_old) {
        const std::size_t pair = (is_old ? by_name : paired_new)[i];
        if (pair != unpaired || i == 0) last_pair = pair;
        return RowKey(row.type, pair != unpaired ? "paired" : "left over", last_pair);
      });

  // Numbered names may have shifted, so that conv_1 is now what conv was called. That shows when
  // the names without their numbers leave under half as much change.
  const Partners by_family = align_by(old_rows, new_rows, metric, [](const Row& row, auto, auto) {
    std::string family;
    for (const char c : row.stem) {
      if (c != '_' && !detail::is_digit(c)) family += c;
    }
    return RowKey(row.type, family, 0);
  });
  const auto sum_of_changes = [&](const Partners& partners) {
    double sum = total_of(old_rows, metric) + total_of(new_rows, metric);
    for (std::size_t i = 0; i != partners.size(); ++i) {
      if (partners[i] == unpaired) continue;
      sum -= 2 * std::min(old_rows[i].figures[metric], new_rows[partners[i]].figures[metric]);
    }
    return sum;
  };
  return 2 * sum_of_changes(by_family) < sum_of_changes(by_place) ? by_family : by_place;
}

}  // namespace profwire::tool
