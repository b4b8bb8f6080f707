#include "tool/profile/align.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

namespace profwire::tool {
namespace {

using Items = std::vector<AlignedItem>;

struct AlignmentScore {
  std::size_t pairs = 0;
  double difference = 0;  // the sum of the pairs' differences in cost

  bool beats(const AlignmentScore& other) const {
    return pairs != other.pairs ? pairs > other.pairs : difference < other.difference;
  }
};

// This is the dynamic program for the longest common subsequence, on a grid with a row for each
// item of `a` and a column for each of `b`. It visits only a band around the diagonal, wide
// enough for the growth and for a thousand items that moved. A limit on the number of cells narrows
// it for long lists, so that the time stays linear.
Partners best_pairs(const Items& a, const Items& b) {
  Partners partners(a.size(), unpaired);
  const auto have_one_key = [](AlignedItem x, AlignedItem y) { return x.key == y.key; };
  if (std::equal(a.begin(), a.end(), b.begin(), b.end(), have_one_key)) {
    std::iota(partners.begin(), partners.end(), 0);
    return partners;
  }
  const std::size_t growth = std::max(a.size(), b.size()) - std::min(a.size(), b.size());
  const auto reach = std::clamp<std::size_t>(64'000'000 / (a.size() + b.size()), 16, growth + 1024);
  const auto diagonal = [&](std::uint64_t i) -> std::size_t { return i * b.size() / a.size(); };
  const auto start_of = [&](std::size_t i) { return diagonal(i) - std::min(diagonal(i), reach); };

  enum class Move : std::uint8_t { pair, skip_old, skip_new };
  std::vector<std::vector<Move>> moves(a.size());
  std::vector<AlignmentScore> best(b.size() + 1);  // for the rows so far and the first j columns
  for (std::size_t i = 0; i != a.size(); ++i) {
    const std::size_t end = std::min(b.size(), diagonal(i + 1) + reach);
    AlignmentScore corner = best[start_of(i)];
    for (std::size_t j = start_of(i); j != end; ++j) {
      const AlignmentScore paired{corner.pairs + 1,
                                  corner.difference + std::fabs(a[i].cost - b[j].cost)};
      AlignmentScore& here = best[j + 1];
      corner = here;
      const bool skips_new = best[j].beats(here);
      if (skips_new) here = best[j];
      const bool pairs = a[i].key == b[j].key && !here.beats(paired);
      if (pairs) here = paired;
      moves[i].push_back(pairs ? Move::pair : (skips_new ? Move::skip_new : Move::skip_old));
    }
  }
  for (std::size_t i = a.size(), j = b.size(); i-- != 0;) {
    const std::size_t start = start_of(i);
    j = std::min(j, start + moves[i].size());
    while (j > start && moves[i][j - 1 - start] == Move::skip_new) --j;
    if (j > start && moves[i][j - 1 - start] == Move::pair) partners[i] = --j;
  }
  return partners;
}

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
  std::map<std::size_t, std::vector<std::size_t>> in_old, in_new;  // the positions of each key
  for (std::size_t i = 0; i != old_items.size(); ++i) in_old[old_items[i].key].push_back(i);
  for (std::size_t j = 0; j != new_items.size(); ++j) in_new[new_items[j].key].push_back(j);
  // An item whose key the other side lacks would only pull the others out of the band.
  const auto shared = [](const Items& all, const auto& other_keys) {
    std::pair<Items, std::vector<std::size_t>> kept;
    for (std::size_t i = 0; i != all.size(); ++i) {
      if (other_keys.count(all[i].key) == 0) continue;
      kept.first.push_back(all[i]);
      kept.second.push_back(i);
    }
    return kept;
  };
  const auto [a, old_positions] = shared(old_items, in_new);
  const auto [b, new_positions] = shared(new_items, in_old);
  const Partners best = best_pairs(a, b);
  Partners partners(old_items.size(), unpaired);
  for (std::size_t i = 0; i != a.size(); ++i) {
    std::size_t& partner = partners[old_positions[i]];
    if (best[i] != unpaired) partner = new_positions[best[i]];
    if (in_old[a[i].key].size() + in_new[a[i].key].size() == 2) partner = in_new[a[i].key][0];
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
    for (const char c : row.stem) family.append(c != '_' && (c < '0' || c > '9') ? 1 : 0, c);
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
