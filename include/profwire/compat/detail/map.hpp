// The stand-in for libprotobuf's Map.
#pragma once

#include <profwire/compat/detail/symbols.hpp>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
namespace google::protobuf {
inline namespace profwire_stand_in {

template <class Key, class T>
using MapPair = std::pair<const Key, T>;

// libprotobuf's is a hash table in no set order, whose entries keep their addresses. This one is a
// tree, so equal messages give equal bytes, which are those of libprotobuf's deterministic mode.
// Only the members that libprotobuf's has are public.
template <class Key, class T>
class Map : private std::map<Key, T, std::less<>> {
  using Tree = std::map<Key, T, std::less<>>;

  // Converts a key that is looked for. A view saves the copy of a string.
  template <class K>
  static auto searched(const K& key) {
    constexpr bool has_view = std::is_convertible_v<const K&, std::string_view>;
    return static_cast<std::conditional_t<has_view, std::string_view, Key>>(key);
  }

 public:
  using typename Tree::const_iterator;
  using typename Tree::const_pointer;
  using typename Tree::const_reference;
  using typename Tree::iterator;
  using typename Tree::key_type;
  using typename Tree::mapped_type;
  using typename Tree::pointer;
  using typename Tree::reference;
  using typename Tree::size_type;
  using typename Tree::value_type;

  Map() = default;
  template <class Iterator>
  Map(Iterator first, Iterator last) : Tree(first, last) {}
  Map(const Map& other) = default;
  Map(Map&& other) noexcept { swap(other); }
  Map& operator=(const Map& other) = default;
  Map& operator=(Map&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Map() = default;

  using Tree::begin;
  using Tree::cbegin;
  using Tree::cend;
  using Tree::clear;
  using Tree::emplace;
  using Tree::empty;
  using Tree::end;
  using Tree::insert;
  using Tree::size;

  template <class K = Key>
  iterator find(const K& key) {
    return Tree::find(searched(key));
  }
  template <class K = Key>
  const_iterator find(const K& key) const {
    return Tree::find(searched(key));
  }
  template <class K = Key>
  bool contains(const K& key) const {
    return find(key) != end();
  }
  template <class K = Key>
  size_type count(const K& key) const {
    return Tree::count(searched(key));
  }
  template <class K = Key>
  std::pair<iterator, iterator> equal_range(const K& key) {
    return Tree::equal_range(searched(key));
  }
  template <class K = Key>
  std::pair<const_iterator, const_iterator> equal_range(const K& key) const {
    return Tree::equal_range(searched(key));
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
    const auto wanted = searched(key);
    const auto next = Tree::lower_bound(wanted);
    if (next != end() && next->first == wanted) return {next, false};
    const auto added =
        Tree::try_emplace(next, Key(std::forward<K>(key)), std::forward<Arguments>(arguments)...);
    return {added, true};
  }

  template <class K = Key>
  size_type erase(const K& key) {
    const auto found = find(key);
    if (found == end()) return 0;
    erase(found);
    return 1;
  }
  iterator erase(iterator position) { return Tree::erase(position); }
  void erase(iterator first, iterator last) { Tree::erase(first, last); }

  void swap(Map& other) noexcept { Tree::swap(other); }
};

}  // namespace profwire_stand_in
}  // namespace google::protobuf
// NOLINTEND(readability-identifier-naming)
