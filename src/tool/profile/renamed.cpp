#include "tool/profile/renamed.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>

#include <string_view>
#include <utility>

#include "formats/common/characters.hpp"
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
  // Where there is no new name, nothing was renamed.
  const auto gone =
      static_cast<std::size_t>(std::count(partners.begin(), partners.end(), unpaired));
  if (old_rows.size() - gone == new_rows.size()) return;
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

  // Numbered names may have shifted, so that conv_1 is now what conv was called. That shows when
  // the names without their numbers leave under half as much change.
  std::map<std::string, std::size_t> families;
  const auto without_numbers = [&](const std::vector<Row>& rows) {
    std::vector<AlignedItem> items;
    items.reserve(rows.size());
    for (const Row& row : rows) {
      std::string family(row.type);
      std::copy_if(row.stem.begin(), row.stem.end(), std::back_inserter(family), [](char c) {
        return c != '_' && !detail::is_digit(c);
      });
      items.push_back(
          {families.try_emplace(family, families.size()).first->second, row.figures[metric]});
    }
    return items;
  };
  std::vector<std::size_t> shifted = align(without_numbers(old_rows), without_numbers(new_rows));
  if (2 * renamed::size_of_changes(old_rows, new_rows, metric, shifted) <
      renamed::size_of_changes(old_rows, new_rows, metric, partners)) {
    partners = std::move(shifted);
  }
}

}  // namespace profwire::tool
