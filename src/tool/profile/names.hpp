// Support for the names in a profile: storage for strings that are not in the input, a tree of
// labels, and the index at the end of an op's name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace profwire::tool {

// Owns strings, so that rows can refer to them with a string_view.
class TextStore {
 public:
  // Ordinary types and frames are far shorter than this.
  static constexpr std::size_t default_clip_bytes = 256;

  // The returned view stays valid when the store is moved.
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  // Returns `text`, or if it is too long a copy that is cut at a character boundary and ends in
  // "…". Use it for text that is printed once for each of many rows, where one huge name would make
  // the output far larger than the input.
  std::string_view clip(std::string_view text, std::size_t max_bytes = default_clip_bytes);

 private:
  std::deque<std::string> texts_;
};

// A tree of labels, in which siblings have different labels. A node's id is larger than its
// parent's, so a loop over the ids visits parents first.
class Tree {
 public:
  using Id = std::size_t;
  static constexpr Id root = 0;

  struct Node {
    std::string_view label;
    Id parent = root;
    std::size_t depth = 0;
  };

  // Returns the child of `parent` with this label, and adds it if there is none.
  Id child(Id parent, std::string_view label);

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](Id id) const { return nodes_[id]; }

 private:
  std::vector<Node> nodes_{Node()};
  std::map<std::pair<Id, std::string_view>, Id> ids_;
};

// Returns "main" or "subgraph_3", as Model Explorer calls a subgraph that has no name.
std::string default_subgraph_name(std::int64_t index);

// Names a model's subgraphs as Model Explorer does, if it gets them in the order of their indices.
// A second "body" is "body (2)".
class SubgraphNames {
 public:
  std::string next(std::string_view name, std::int64_t index);

 private:
  std::map<std::string, std::size_t> counts_;
};

// "conv:12" has the stem "conv" and the index "12". A name that does not end in a colon and digits
// is all stem.
struct IndexedName {
  std::string_view stem;
  std::string_view index;
};
IndexedName split_index(std::string_view name);
// The index as a number, if there is one.
std::optional<std::uint64_t> index_in(std::string_view name);

}  // namespace profwire::tool
