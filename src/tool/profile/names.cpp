#include "tool/profile/names.hpp"

#include "formats/common/unicode.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {

std::string_view TextStore::clip(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes != 0 && detail::is_continuation(text[max_bytes])) --max_bytes;
  return keep(std::string(text.substr(0, max_bytes)) + "…");
}

Tree::Id Tree::child(Id parent, std::string_view label) {
  const auto [entry, is_new] = ids_.try_emplace({parent, label}, nodes_.size());
  if (is_new) nodes_.push_back({label, parent, nodes_[parent].depth + 1});
  return entry->second;
}

std::string default_subgraph_name(std::int64_t index) {
  return index == 0 ? "main" : "subgraph_" + std::to_string(index);
}

std::string SubgraphNames::next(std::string_view name, std::int64_t index) {
  const std::string text = name.empty() ? default_subgraph_name(index) : std::string(name);
  const std::size_t count = ++counts_[text];
  return count == 1 ? text : text + " (" + std::to_string(count) + ")";
}

IndexedName split_index(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  const std::string_view index = colon == std::string_view::npos ? "" : name.substr(colon + 1);
  if (index.empty() || !has_only(index, detail::is_digit)) return {name, {}};
  return {name.substr(0, colon), index};
}

std::optional<std::uint64_t> index_in(std::string_view name) {
  std::string_view digits = split_index(name).index;
  return take_decimal(digits);
}

}  // namespace profwire::tool
