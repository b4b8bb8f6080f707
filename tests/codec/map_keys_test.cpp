// A decoded map beside std::map. The keys 0 to n - 1 take a path of their own through the fast
// engine.
#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#include "support/bytes.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using Keys = std::vector<std::int64_t>;

std::string entry(std::int64_t key, const std::string& value) {
  return payload_field(2,
                       number_field(1, static_cast<std::uint64_t>(key)) + payload_field(2, value));
}

Keys shuffled_up_to(std::int64_t count) {
  Keys keys(static_cast<std::size_t>(count));
  std::iota(keys.begin(), keys.end(), 0);
  std::stable_sort(keys.begin(), keys.end(), [](auto a, auto b) {
    return a * 37 % 101 < b * 37 % 101;
  });
  return keys;
}

// Each list of keys is a block of its own. Afterwards the map must also take more keys.
bool reads_as_std_map(const std::vector<Keys>& blocks) {
  std::string input;
  std::map<std::int64_t, std::string> expected;
  Keys order;
  for (const Keys& block : blocks) {
    for (const std::int64_t key : block) {
      if (expected.count(key) == 0) order.push_back(key);
      input += entry(key, expected[key] = std::to_string(input.size()));
    }
    input += payload_field(1, "");
  }
  auto document = decoded<tfprof::OpLogProto>(input);
  document->log_entries.clear();
  auto& map = document->id_to_string;
  for (std::int64_t step = 1; step <= 40; ++step) {
    for (const std::int64_t key : {1000 + step, -1000 - step}) {
      map.set(document.arena(), key, expected[key] = "added");
      order.push_back(key);
    }
  }

  std::string as_read;
  std::string by_key;
  for (const std::int64_t key : order) as_read += entry(key, expected[key]);
  for (const auto& [key, value] : expected) {
    if (map.get(key) == nullptr || *map.get(key) != value) return false;
    by_key += entry(key, value);
  }
  EncodeOptions sorted;
  sorted.sort_maps = true;
  return !map.contains(999) && encoded(*document) == as_read &&
         encoded_hex(*document, sorted) == to_hex(by_key);
}

TEST_CASE(
    "a map of the keys 0 to n - 1, or nearly those, is found, ordered and extended like any "
    "other") {
  for (std::int64_t count = 1; count <= 140; ++count) {
    INFO(count);
    const Keys dense = shuffled_up_to(count);
    CHECK(reads_as_std_map({dense}));
    CHECK(reads_as_std_map({dense, dense}));
    CHECK(reads_as_std_map({{count}, dense}));
    for (const std::int64_t odd :
         {count, std::int64_t{-1}, std::int64_t{1} << 32U, dense.front()}) {
      Keys nearly = dense;
      nearly[nearly.size() / 2] = odd;
      CHECK(reads_as_std_map({nearly}));
    }
  }
}

}  // namespace
}  // namespace profwire::test
