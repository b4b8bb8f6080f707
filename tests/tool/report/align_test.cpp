#include "tool/profile/align.hpp"

#include <algorithm>
#include <cstddef>
#include <random>
#include <vector>

#include <doctest/doctest.h>

namespace profwire::tool {
namespace {

using Items = std::vector<AlignedItem>;

// The textbook quadratic algorithm, as a reference.
std::size_t longest_common_subsequence(const Items& a, const Items& b) {
  std::vector<std::size_t> above(b.size() + 1);
  for (const AlignedItem& item : a) {
    std::vector<std::size_t> here(b.size() + 1);
    for (std::size_t j = 0; j != b.size(); ++j) {
      here[j + 1] = item.key == b[j].key ? above[j] + 1 : std::max(above[j + 1], here[j]);
    }
    above = here;
  }
  return above.back();
}

// Aligns the items, checks that the pairs have equal keys and keep their order, and counts them.
// Pre: no key occurs exactly once on both sides, since such a pair may be out of order.
std::size_t count_pairs(const Items& a, const Items& b) {
  const std::vector<std::size_t> partners = align(a, b);
  std::size_t count = 0;
  std::size_t next_free = 0;
  bool is_sound = partners.size() == a.size();
  for (std::size_t i = 0; is_sound && i != a.size(); ++i) {
    if (partners[i] == unpaired) continue;
    is_sound = partners[i] >= next_free && a[i].key == b.at(partners[i]).key;
    next_free = partners[i] + 1;
    ++count;
  }
  CHECK(is_sound);
  return count;
}

Items random_items(std::size_t count, std::size_t keys, std::mt19937& random) {
  Items items;
  while (items.size() < count) {
    items.push_back({random() % keys, static_cast<double>(random() % 9)});
  }
  return items;
}

TEST_CASE("as many ops are paired as in a longest common subsequence") {
  std::mt19937 random(1);
  for (int round = 0; round != 300; ++round) {
    Items a = random_items(random() % 20, 3, random);
    for (const std::size_t key : {0U, 1U, 2U, 0U, 1U, 2U}) a.push_back({key, 0});
    std::shuffle(a.begin(), a.end(), random);
    const Items b = random_items(random() % 30, 4, random);
    CHECK(count_pairs(a, b) == longest_common_subsequence(a, b));
  }
}

TEST_CASE("among ops that are all alike, the costs tell which were inserted") {
  const Items before{{0, 10}, {0, 20}, {0, 30}, {0, 40}};
  const Items after{{0, 11}, {0, 500}, {0, 19}, {0, 31}, {0, 2}, {0, 42}};
  CHECK(align(before, after) == std::vector<std::size_t>{0, 2, 3, 5});
}

TEST_CASE("an op with a name of its own is paired though it moved") {
  CHECK(align({{0, 1}, {1, 1}, {2, 1}}, {{1, 1}, {2, 1}, {0, 1}}) ==
        std::vector<std::size_t>{2, 0, 1});
}

TEST_CASE("a long run with thousands of scattered insertions loses no pair") {
  std::mt19937 random(2);
  const Items before = random_items(20000, 4, random);
  Items after;
  for (const AlignedItem& item : before) {
    if (random() % 9 == 0) after.push_back({random() % 4, 100});
    after.push_back(item);
  }
  CHECK(count_pairs(before, after) == before.size());
  CHECK(count_pairs(after, before) == before.size());
}

TEST_CASE("a long run loses no pair to one large inserted block") {
  std::mt19937 random(3);
  const Items before = random_items(4000, 4, random);
  const Items block = random_items(3000, 4, random);
  Items after = before;
  after.insert(after.begin() + 2000, block.begin(), block.end());
  CHECK(count_pairs(before, after) == before.size());
  CHECK(count_pairs(after, before) == before.size());
}

TEST_CASE("a block of 900 ops that moved is all that stays unpaired") {
  std::mt19937 random(5);
  const Items before = random_items(2500, 12, random);
  Items after = before;
  std::rotate(after.begin(), after.begin() + 900, after.end());
  CHECK(count_pairs(before, after) >= 1600);
}

TEST_CASE("a long run loses no pair to 900 ops in front of it") {
  std::mt19937 random(6);
  const Items before = random_items(13000, 12, random);
  Items after = random_items(900, 12, random);
  after.insert(after.end(), before.begin(), before.end());
  CHECK(count_pairs(before, after) == before.size());
}

TEST_CASE("long runs with nothing in common but their keys still align soundly") {
  std::mt19937 random(4);
  const Items before = random_items(5000, 50, random);
  CHECK(count_pairs(before, random_items(3000, 50, random)) > 500);
  CHECK(count_pairs(before, {}) == 0);
  CHECK(count_pairs({}, before) == 0);
}

}  // namespace
}  // namespace profwire::tool
