// The text and the hierarchy that rows point into, where the input does not hold them already.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace profwire::tool::report {

class TextStore {
 public:
  // The view stays valid when the store is moved.
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  // For text that is printed once for each of many rows, where a huge one would multiply.
  std::string_view clip(std::string_view text, std::size_t max_bytes = 256);

 private:
  std::deque<std::string> texts_;
};

// Labels under one root. A node's number is larger than its parent's.
class Tree {
 public:
  using Id = std::size_t;
  static constexpr Id root = 0;

  struct Node {
    std::string_view label;
    Id parent = root;
    std::size_t depth = 0;
  };

  // Finds it or adds it.
  Id child(Id parent, std::string_view label);

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](Id id) const { return nodes_[id]; }

 private:
  std::vector<Node> nodes_{Node()};
  std::map<std::pair<Id, std::string_view>, Id> ids_;
};

// "conv:12" is "conv" and "12". The index is empty when the name does not end in one.
struct IndexedName {
  std::string_view stem;
  std::string_view index;
};
IndexedName split_index(std::string_view name);

}  // namespace profwire::tool::report
