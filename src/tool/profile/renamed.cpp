#include "tool/profile/renamed.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>

#include "tool/profile/align.hpp"

namespace profwire::tool {
namespace renamed {
namespace {

// The rows of one side that have no partner. Two may be paired if they have the same type and come
// after the same pair, which is known by the position of its new row.
struct Leftovers {
  std::vector<AlignedItem> items;
  std::vector<std::size_t> positions;
};
using Keys = std::map<std::pair<std::string_view, std::size_t>, std::size_t>;

Leftovers leftovers_of(const std::vector<Row>& rows, const std::vector<std::size_t>& pairs,
                       Metric metric, Keys& keys) {
  Leftovers left;
  std::size_t last_pair = unpaired;
  for (std::size_t i = 0; i != rows.size(); ++i) {
    if (pairs[i] != unpaired) {
      last_pair = pairs[i];
      continue;
    }
    const std::size_t key = keys.try_emplace({rows[i].type, last_pair}, keys.size()).first->second;
    left.items.push_back({key, rows[i].figures[metric]});
    left.positions.push_back(i);
  }
  return left;
}

// The sum of the sizes of all changes, in which a row with no partner counts in full.
double size_of_changes(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows,
                       Metric metric, const std::vector<std::size_t>& partners) {
  double sum = total_of(old_rows, metric) + total_of(new_rows, metric);
  for (std::size_t i = 0; i != partners.size(); ++i) {
    if (partners[i] == unpaired) continue;
    sum -= 2 * std::min(old_rows[i].figures[metric], new_rows[partners[i]].figures[metric]);
  }
  return sum;
}

}  // namespace
}  // namespace renamed

void pair_renamed_ops(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows,
                      Metric metric, std::vector<std::size_t>& partners) {
  if (std::count(partners.begin(), partners.end(), unpaired) == 0) return;
  std::vector<std::size_t> paired_new(new_rows.size(), unpaired);
  for (const std::size_t j : partners) {
    if (j != unpaired) paired_new[j] = j;
  }
  renamed::Keys keys;
  const renamed::Leftovers a = renamed::leftovers_of(old_rows, partners, metric, keys);
  const renamed::Leftovers b = renamed::leftovers_of(new_rows, paired_new, metric, keys);
  const std::vector<std::size_t> more = align(a.items, b.items);
  for (std::size_t i = 0; i != more.size(); ++i) {
    if (more[i] != unpaired) partners[a.positions[i]] = b.positions[more[i]];
  }

  // Numbered names may have shifted, so that conv_1 is now what conv was called. If the types are
  // the same throughout, the positions are taken where they explain the figures better.
  const auto have_same_type = [](const Row& x, const Row& y) { return x.type == y.type; };
  if (!std::equal(old_rows.begin(),
                  old_rows.end(),
                  new_rows.begin(),
                  new_rows.end(),
                  have_same_type)) {
    return;
  }
  std::vector<std::size_t> by_position(partners.size());
  std::iota(by_position.begin(), by_position.end(), std::size_t{0});
  if (renamed::size_of_changes(old_rows, new_rows, metric, by_position) <
      renamed::size_of_changes(old_rows, new_rows, metric, partners)) {
    partners = by_position;
  }
}

}  // namespace profwire::tool
