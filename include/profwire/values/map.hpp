// A map field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <profwire/values/detail/map_index.hpp>
#include <profwire/values/str.hpp>

namespace profwire {

template <class Key, class Value>
struct MapEntry {
  const Key key;
  Value value;
};

// Entries stay in the order they were read or added, so a file is written back as it came. Look-up
// takes log n. Adding may move the entries, and references to them then go stale.
template <class Key, class Value>
class Map {
  // Any kind of string can be looked up, since looking keeps nothing.
  using Sought = std::conditional_t<std::is_same_v<Key, Str>, std::string_view, Key>;

 public:
  using key_type = Key;
  using mapped_type = Value;
  using value_type = MapEntry<Key, Value>;
  using iterator = value_type*;
  using const_iterator = const value_type*;

  constexpr Map() = default;
  constexpr Map(Map&& other) noexcept : raw_(detail::take(other.raw_)) {}
  constexpr Map& operator=(Map&& other) noexcept {
    raw_ = detail::take(other.raw_);
    return *this;
  }
  Map(const Map&) = delete;             // copies would share room: move, or use clone()
  Map& operator=(const Map&) = delete;  // copies would share room: move, or use clone()

  constexpr std::size_t size() const { return raw_.size; }
  constexpr bool empty() const { return raw_.size == 0; }

  iterator begin() { return static_cast<iterator>(raw_.data); }
  const_iterator begin() const { return static_cast<const_iterator>(raw_.data); }
  iterator end() { return begin() + size(); }
  const_iterator end() const { return begin() + size(); }

  // The value under `key`, or null.
  Value* get(Sought key) { return const_cast<Value*>(std::as_const(*this).get(key)); }
  const Value* get(Sought key) const {
    const std::uint32_t at = position_of(key);
    return at != detail::no_entry ? &begin()[at].value : nullptr;
  }
  bool contains(Sought key) const { return position_of(key) != detail::no_entry; }

  // The value under `key`, added empty if there was none: a reference with a GrowingArena,
  // otherwise a pointer that is null when the arena is full.
  template <class AnArena>
  detail::Added<AnArena, Value> ensure(AnArena& arena, Key key) {
    Value* value = get(key);
    if (value == nullptr && Index::reserve_more(raw_, 1, sizeof(value_type), arena)) {
      value = &detail::make_empty<value_type>(end())->value;
      detail::copy_bytes(static_cast<void*>(end()), &key, sizeof key);
      index().adopt_next();
      ++raw_.size;
    }
    return detail::added<AnArena>(value);
  }

  // The same for a key that is no Str, such as a std::string: a new one is copied into the arena.
  template <class AnArena, class Text, std::enable_if_t<detail::copies_text<Key, Text>, int> = 0>
  detail::Added<AnArena, Value> ensure(AnArena& arena, Text&& key) {
    if (Value* const value = get(detail::view_of(key))) return detail::added<AnArena>(value);
    const Result<Str> copy = arena.Arena::copy(key);
    return detail::added<AnArena>(copy.ok() ? ensure<Arena>(arena, *copy) : nullptr);
  }

  // As ensure(), and then the value is replaced.
  template <class AnArena, class AnyKey = Key>
  detail::Added<AnArena, Value> set(AnArena& arena, AnyKey&& key, Value value) {
    Value* stored = nullptr;
    if constexpr (detail::copies_text<Key, AnyKey>) {
      stored = ensure<Arena>(arena, std::forward<AnyKey>(key));
    } else {
      stored = ensure<Arena>(arena, static_cast<Key>(key));
    }
    if (stored != nullptr) *stored = std::move(value);
    return detail::added<AnArena>(stored);
  }

  template <class AnArena, class AnyKey, class Text,
            std::enable_if_t<detail::copies_text<Value, Text>, int> = 0>
  detail::Added<AnArena, Value> set(AnArena& arena, AnyKey&& key, Text&& text) {
    const Result<Str> copy = arena.Arena::copy(text);
    return detail::added<AnArena>(copy.ok() ? set<Arena>(arena, std::forward<AnyKey>(key), *copy)
                                            : nullptr);
  }

  // False if there was no such key. The others keep their order, at a cost of n log n.
  bool erase(Sought key) {
    const std::uint32_t at = position_of(key);
    if (at == detail::no_entry) return false;
    for (iterator entry = begin() + at; entry + 1 != end(); ++entry) {
      detail::copy_bytes(static_cast<void*>(entry), entry + 1, sizeof *entry);
    }
    --raw_.size;
    index().rebuild();
    return true;
  }

  // Keeps the room for later additions.
  void clear() {
    raw_.size = 0;
    index().rebuild();
  }

 private:
  friend struct detail::Access;
  using Index = detail::MapIndex<Key>;

  Index index() const { return Index(raw_, sizeof(value_type)); }

  std::uint32_t position_of(Sought key) const {
    if constexpr (std::is_same_v<Key, Str>) {
      return index().find(detail::make_str(key.data(), key.size()));
    } else {
      return index().find(key);
    }
  }

  detail::RawList raw_;
};

namespace detail {

template <class Key, class Value>
PROFWIRE_DETAIL_INLINE MapIndex<Key> index_of(const Map<Key, Value>& map) {
  return MapIndex<Key>(Access::raw(map), sizeof(MapEntry<Key, Value>));
}

// MapIndex::neighbor, out of line so that its index takes no room in a recursive caller's frame.
template <class Key, class Value>
PROFWIRE_DETAIL_NOINLINE std::uint32_t neighbor_in(const Map<Key, Value>& map, std::uint32_t from,
                                                   bool above) {
  return detail::index_of(map).neighbor(from, above);
}

}  // namespace detail
}  // namespace profwire
