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

  // The value under `key`, added empty if there was none; null when the arena is full.
  [[nodiscard]] Value* ensure(Arena& arena, Key key) {
    Value* value = get(key);
    if (value == nullptr && Index::reserve_more(raw_, 1, sizeof(value_type), arena)) {
      value = &detail::make_empty<value_type>(end())->value;
      detail::copy_bytes(static_cast<void*>(end()), &key, sizeof key);
      index().adopt_next();
      ++raw_.size;
    }
    return value;
  }

  // The same for a key that is no Str, such as a std::string: a new one is copied into the arena.
  template <class Text, detail::IfCopied<Key, Text> = 0>
  [[nodiscard]] Value* ensure(Arena& arena, Text&& key) {
    if (Value* const value = get(detail::view_of(key))) return value;
    const Result<Str> copy = arena.copy(key);
    return copy.ok() ? ensure(arena, *copy) : nullptr;
  }

  // As ensure(), and then the value is replaced.
  template <class AnyKey = Key>
  [[nodiscard]] Value* set(Arena& arena, AnyKey&& key, Value value) {
    Value* stored = nullptr;
    if constexpr (detail::copies_text<Key, AnyKey>) {
      stored = ensure(arena, std::forward<AnyKey>(key));
    } else {
      stored = ensure(arena, static_cast<Key>(key));
    }
    if (stored != nullptr) *stored = std::move(value);
    return stored;
  }

  // The same for a value that is a string but no Str: it is copied into the arena.
  template <class AnyKey, class Text, detail::IfCopied<Value, Text> = 0>
  [[nodiscard]] Value* set(Arena& arena, AnyKey&& key, Text&& text) {
    const Result<Str> copy = arena.copy(text);
    return copy.ok() ? set(arena, std::forward<AnyKey>(key), *copy) : nullptr;
  }

  // Those four with a GrowingArena, which is never full.
  template <class Growing, detail::IfGrowing<Growing> = 0>
  Value& ensure(Growing& arena, Key key) {
    return detail::or_abort(ensure(detail::fallible(arena), key));
  }
  template <class Growing, class Text, detail::IfGrowing<Growing> = 0,
            detail::IfCopied<Key, Text> = 0>
  Value& ensure(Growing& arena, Text&& key) {
    return detail::or_abort(ensure(detail::fallible(arena), std::forward<Text>(key)));
  }
  template <class Growing, class AnyKey = Key, detail::IfGrowing<Growing> = 0>
  Value& set(Growing& arena, AnyKey&& key, Value value) {
    return detail::or_abort(
        set(detail::fallible(arena), std::forward<AnyKey>(key), std::move(value)));
  }
  template <class Growing, class AnyKey, class Text, detail::IfGrowing<Growing> = 0,
            detail::IfCopied<Value, Text> = 0>
  Value& set(Growing& arena, AnyKey&& key, Text&& text) {
    return set(arena, std::forward<AnyKey>(key), arena.copy(text));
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
