// One seeded call on a Map. Nothing that is printed may depend on the order of its entries.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "lists.hpp"

namespace twin {

// There are few keys, so that they meet.
inline std::string make_key(Script& script) {
  const char* const keys[] = {"", "a", "b", "ab", "\xc3\xa4", "a key that lies outside its string"};
  return keys[script.below(6)];
}

template <class Map>
std::vector<std::string> sorted_keys(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) keys.push_back(key);
  std::sort(keys.begin(), keys.end());
  return keys;
}

template <class T>
void look_up(const google::protobuf::Map<std::string, T>& map, const std::string& key) {
  const auto [first, last] = map.equal_range(key);
  say(map.count(key),
      map.contains(key.c_str()),
      map.find(key) == map.cend(),
      std::distance(first, last));
  if (first != last) say(hex(first->first), key_of(first->second), &map.at(key) == &first->second);
}

template <class T>
void call_on_map(google::protobuf::Map<std::string, T>& map, Script& script) {
  using Map = google::protobuf::Map<std::string, T>;
  using Entry = google::protobuf::MapPair<std::string, T>;
  const std::string key = make_key(script);
  const std::vector<std::pair<std::string, T>> more = {{make_key(script), make<T>(script)},
                                                       {make_key(script), make<T>(script)}};
  const T& value = more[0].second;
  Map other(more.begin(), more.end());
  switch (script.choose("map", 17)) {
    case 0: map[key.c_str()] = value; break;
    case 1: say(key_of(map[std::string(key)])); break;
    case 2: say(map.insert({key, value}).second); break;
    case 3: map.insert({Entry(key, value), Entry("b", more[1].second)}); break;
    case 4: map.insert(more.begin(), more.end()); break;
    case 5: say(map.emplace(key, value).second); break;
    case 6: say(key_of(map.try_emplace(key, value).first->second)); break;
    case 7: say(map.erase(key)); break;
    case 8:
      for (auto at = map.begin(); at != map.end();) at = at->first < key ? map.erase(at) : ++at;
      break;
    case 9: {
      const auto [first, last] = map.equal_range(key);
      map.erase(first, last);
      break;
    }
    case 10: map.swap(other); break;
    case 11: map = std::move(other); break;
    case 12: other = map; break;
    case 13: say(Map(map).size(), Map(std::move(other)).size()); break;
    case 14:
      if (map.find(key) != map.end()) map.at(key).MergeFrom(value);
      break;
    case 15: {
      T* const kept = &map[key];
      for (int i = 0; i < 40; ++i) map[std::to_string(i)];
      *kept = value;
      for (int i = 0; i < 40; ++i) map.erase(std::to_string(i));
      break;
    }
    default: map.clear();
  }
  look_up(map, key);
  look_up(other, key);  // NOLINT(bugprone-use-after-move): a swap
}

}  // namespace twin
