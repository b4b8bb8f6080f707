// The stand-in for libprotobuf's Map.
#pragma once

#include <profwire/compat/detail/no_libprotobuf.hpp>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <profwire/compat/detail/symbols.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
namespace google::protobuf {
inline namespace profwire_stand_in {

template <class Key, class T>
using MapPair = std::pair<const Key, T>;

// libprotobuf's is a hash table in no set order, whose entries keep their addresses. This one is a
// tree, so equal messages give equal bytes, which are those of libprotobuf's deterministic mode.
template <class Key, class T>
class Map {
  using Tree = std::map<Key, T, std::less<>>;

  // Converts a key that is looked for. A view saves the copy of a string.
  template <class K>
  static auto searched(const K& key) {
    constexpr bool has_view = std::is_convertible_v<const K&, std::string_view>;
    return static_cast<std::conditional_t<has_view, std::string_view, Key>>(key);
  }

 public:
  using key_type = Key;
  using mapped_type = T;
  using value_type = MapPair<Key, T>;
  using size_type = typename Tree::size_type;
  using reference = value_type&;
  using const_reference = const value_type&;
  using pointer = value_type*;
  using const_pointer = const value_type*;
  using iterator = typename Tree::iterator;
  using const_iterator = typename Tree::const_iterator;

  Map() = default;
  template <class Iterator>
  Map(Iterator first, Iterator last) {
    insert(first, last);
  }
  Map(const Map& other) = default;
  Map(Map&& other) noexcept { swap(other); }
  Map& operator=(const Map& other) = default;
  Map& operator=(Map&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Map() = default;

  bool empty() const { return tree_.empty(); }
  size_type size() const { return tree_.size(); }
  iterator begin() { return tree_.begin(); }
  iterator end() { return tree_.end(); }
  const_iterator begin() const { return tree_.begin(); }
  const_iterator end() const { return tree_.end(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }

  template <class K = Key>
  iterator find(const K& key) {
    return tree_.find(searched(key));
  }
  template <class K = Key>
  const_iterator find(const K& key) const {
    return tree_.find(searched(key));
  }
  template <class K = Key>
  bool contains(const K& key) const {
    return find(key) != end();
  }
  template <class K = Key>
  size_type count(const K& key) const {
    return tree_.count(searched(key));
  }
  template <class K = Key>
  std::pair<iterator, iterator> equal_range(const K& key) {
    return tree_.equal_range(searched(key));
  }
  template <class K = Key>
  std::pair<const_iterator, const_iterator> equal_range(const K& key) const {
    return tree_.equal_range(searched(key));
  }
  template <class K = Key>
  const T& at(const K& key) const {
    const auto found = find(key);
    if (found != end()) return found->second;
    static_cast<void>(
        std::fputs("profwire: Map::at() was given a key that is not there\n", stderr));
    std::abort();
  }
  template <class K = Key>
  T& at(const K& key) {
    return const_cast<T&>(std::as_const(*this).at(key));
  }

  template <class K = Key>
  T& operator[](K&& key) {
    return try_emplace(std::forward<K>(key)).first->second;
  }
  template <class K = Key, class... Arguments>
  std::pair<iterator, bool> try_emplace(K&& key, Arguments&&... arguments) {
    if (const auto found = find(key); found != end()) return {found, false};
    return tree_.try_emplace(Key(std::forward<K>(key)), std::forward<Arguments>(arguments)...);
  }
  template <class... Arguments>
  std::pair<iterator, bool> emplace(Arguments&&... arguments) {
    return tree_.emplace(std::forward<Arguments>(arguments)...);
  }
  std::pair<iterator, bool> insert(const value_type& entry) { return tree_.insert(entry); }
  std::pair<iterator, bool> insert(value_type&& entry) { return tree_.insert(std::move(entry)); }
  template <class Iterator>
  void insert(Iterator first, Iterator last) {
    for (; first != last; ++first) try_emplace(first->first, first->second);
  }
  void insert(std::initializer_list<value_type> entries) { tree_.insert(entries); }

  template <class K = Key>
  size_type erase(const K& key) {
    const auto found = find(key);
    if (found == end()) return 0;
    erase(found);
    return 1;
  }
  iterator erase(iterator position) { return tree_.erase(position); }
  void erase(iterator first, iterator last) { tree_.erase(first, last); }
  void clear() { tree_.clear(); }

  void swap(Map& other) noexcept { tree_.swap(other.tree_); }

 private:
  Tree tree_;
};

}  // namespace profwire_stand_in
}  // namespace google::protobuf
// NOLINTEND(readability-identifier-naming)
