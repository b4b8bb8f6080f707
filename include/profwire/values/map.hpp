// A map field.
#pragma once

#include <profwire/values/detail/adding.hpp>
#include <profwire/values/detail/map_index.hpp>

namespace profwire {
namespace detail {

// Tells libFuzzer which strings a program looks up in a map. It could not see that by itself: a map
// that lacks the key compares little or nothing, and its index counts as no coverage.
template <class Number>
PROFWIRE_DETAIL_INLINE void suggest_to_fuzzer(Number /*key*/) {}

#if PROFWIRE_DETAIL_FUZZED && PROFWIRE_DETAIL_BUILTINS && defined(__ELF__)
// How a sanitizer reports a call of memmem, whose needle libFuzzer then tries as a word.
static void report_search(void* caller, const void* text, std::size_t text_size, const void* needle,
                          std::size_t needle_size, void* found)
    __attribute__((weakref("__sanitizer_weak_hook_memmem")));

inline void suggest_to_fuzzer(Str key) {
  if (report_search != nullptr) report_search(nullptr, "", 0, key.data(), key.size(), nullptr);
}
#endif

}  // namespace detail

template <class Key, class Value>
struct MapEntry {
  const Key key;
  Value value;
};

// Entries stay in the order they were read or added, so a file is written back as it came. A key
// that comes again replaces its value in place. Look-up and adding take log n. Adding may move the
// entries, and references to them then go stale.
template <class Key, class Value>
class Map {
  // Where the key or the value is a Str, these are any kind of string.
  using KeyArgument = detail::Argument<Key>;
  using ValueArgument = detail::Argument<Value>;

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
  Value* get(KeyArgument key) { return const_cast<Value*>(detail::stl::as_const(*this).get(key)); }
  const Value* get(KeyArgument key) const {
    const std::uint32_t at = position_of(key);
    return at != detail::no_entry ? &begin()[at].value : nullptr;
  }
  bool contains(KeyArgument key) const { return position_of(key) != detail::no_entry; }

  // The value under `key`, added empty if there was none; null when the arena is full. A new key's
  // text is copied into the arena.
  [[nodiscard]] Value* ensure(Arena& arena, KeyArgument key) {
    Value* value = get(key);
    if (value == nullptr && detail::move_into(arena, key) &&
        Index::reserve_more(raw_, 1, sizeof(value_type), arena)) {
      index().unpoison_next();
      value = &(::new (detail::Placement{end()}) value_type{key, Value{}})->value;
      index().insert_next();
      ++raw_.size;
    }
    return value;
  }

  // As ensure(), and then the value is replaced. It is copied or moved as in Repeated::add.
  [[nodiscard]] Value* set(Arena& arena, KeyArgument key, ValueArgument value) {
    Value* const stored = detail::move_into(arena, value) ? ensure(arena, key) : nullptr;
    if (stored != nullptr) *stored = Value(detail::stl::move(value));
    return stored;
  }

  // Those two with a GrowingArena, which is never full.
  template <class Growing, detail::IfGrowing<Growing> = 0>
  Value& ensure(Growing& arena, KeyArgument key) {
    return detail::or_abort(ensure(detail::as_plain_arena(arena), key));
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  Value& set(Growing& arena, KeyArgument key, ValueArgument value) {
    return detail::or_abort(set(detail::as_plain_arena(arena), key, detail::stl::move(value)));
  }

  // False if there was no such key. The others keep their order, at a cost of n log n.
  bool erase(KeyArgument key) {
    const std::uint32_t at = position_of(key);
    if (at == detail::no_entry) return false;
    for (iterator entry = begin() + at; entry + 1 != end(); ++entry) {
      // A key is const, so an entry is made anew and not assigned to.
      Value& value = (::new (detail::Placement{entry}) value_type{entry[1].key, Value{}})->value;
      detail::copy_bytes(static_cast<void*>(&value), &entry[1].value, sizeof value);
    }
    detail::shorten(raw_, raw_.size - 1, sizeof(value_type));
    index().rebuild();
    return true;
  }

  // Keeps the room for later additions.
  void clear() {
    detail::shorten(raw_, 0, sizeof(value_type));
    index().rebuild();
  }

 private:
  friend struct detail::Access;
  using Index = detail::MapIndex<detail::TypedKeys<Key>>;

  Index index() const { return Index(raw_, sizeof(value_type)); }

  std::uint32_t position_of(Key key) const {
    detail::suggest_to_fuzzer(key);
    return index().find(&key);
  }

  detail::RawList raw_;
};

namespace detail {

// MapIndex::neighbor, out of line so that its index takes no room in a recursive caller's frame.
template <class Key, class Value>
PROFWIRE_DETAIL_NOINLINE std::uint32_t neighbor_in(const Map<Key, Value>& map, std::uint32_t from,
                                                   bool above) {
  const MapIndex<TypedKeys<Key>> index(Access::raw(map), sizeof(MapEntry<Key, Value>));
  return index.neighbor(from, above);
}

}  // namespace detail
}  // namespace profwire
