// A map's entries and their key order, with the value type erased.
#pragma once

#include <profwire/values/detail/allocation.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// Up to this capacity a map has no index and is searched from end to end.
inline constexpr std::uint32_t small_map_capacity = 8;
inline constexpr std::uint32_t no_entry = UINT32_MAX;

// How MapIndex compares the keys at two addresses, and moves its entries.
template <class Key>
struct TypedKeys {
  static constexpr CopyFunction copy = copy_with_library;

  PROFWIRE_DETAIL_INLINE static bool same(const void* a, const void* b) {
    return *static_cast<const Key*>(a) == *static_cast<const Key*>(b);
  }
  PROFWIRE_DETAIL_INLINE static bool less(const void* a, const void* b) {
    return *static_cast<const Key*>(a) < *static_cast<const Key*>(b);
  }
};

// The index is an AA tree of entry positions, stored after the entries in the same allocation. A
// tree and not a hash table, since no choice of keys can slow it and sorted output needs the order.
template <class Keys>
class MapIndex : Keys {
 public:
  // Each entry starts with its key.
  PROFWIRE_DETAIL_INLINE MapIndex(const RawList& entries, std::size_t entry_size, Keys keys = {})
      : Keys(keys), list_(entries), entry_size_(entry_size) {}

  // Makes room for `more` entries.
  PROFWIRE_DETAIL_HOT static bool reserve_more(RawList& list, std::size_t more,
                                               std::size_t entry_size, Arena& arena,
                                               Keys keys = {}) {
    return more <= list.capacity - list.size || grow(list, more, entry_size, arena, keys);
  }

  PROFWIRE_DETAIL_HOT std::uint32_t find(const void* key) const {
    if (indexed()) {
      const Node* const nodes = nodes_after(root());
      std::uint32_t at = root();
      while (at != no_entry && !Keys::same(key_at(at), key)) {
        at = nodes[at].child[Keys::less(key_at(at), key)];
      }
      return at;
    }
    const std::uint32_t at = search(key);
    return at != list_.size ? at : no_entry;
  }

  // For ASan: the entry just past the end is about to be written, or will not be counted after all.
  PROFWIRE_DETAIL_INLINE void unpoison_next() const {
    mark_end_for_asan(list_, list_.size, list_.size + std::size_t{1}, entry_size_);
  }
  PROFWIRE_DETAIL_INLINE void poison_next() const {
    mark_end_for_asan(list_, list_.size + std::size_t{1}, list_.size, entry_size_);
  }

  // Inserts the entry that the caller has written just past the list's end, unless another has its
  // key. Returns the position of the entry that has the key. If that is list.size, the key was new,
  // and the caller increments list.size.
  PROFWIRE_DETAIL_HOT std::uint32_t insert_next() const {
    return indexed() ? insert(list_.size) : search(key_at(list_.size));
  }

  // The entry with the nearest key above (or below) that of `from`; from no_entry, the lowest (or
  // highest) of all. no_entry when there is none.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t neighbor(std::uint32_t from, bool above) const {
    std::uint32_t best = no_entry;
    if (indexed()) {
      const Node* const nodes = nodes_after(root());
      for (std::uint32_t at = root(); at != no_entry;) {
        const bool beyond = precedes(from, at, above);
        if (beyond) best = at;
        at = nodes[at].child[beyond != above];
      }
      return best;
    }
    for (std::uint32_t at = 0; at < list_.size; ++at) {
      if (precedes(from, at, above) && precedes(best, at, !above)) best = at;
    }
    return best;
  }

  void rebuild() const {
    if (!indexed()) return;
    root() = no_entry;
    for (std::uint32_t at = 0; at < list_.size; ++at) insert(at);
  }

  // A shortcut for tfprof's large maps, whose keys are 0 to count - 1 in some order. If the first
  // `count` entries have such keys, this builds a balanced tree of them in linear time, and returns
  // true. Pre: the map is large enough to have an index, and that is empty.
  template <class Integer>
  PROFWIRE_DETAIL_NOINLINE bool index_if_dense(std::uint32_t count) const {
    // Until set_levels() runs, nodes[k].level is borrowed to hold the position of the entry with
    // key k.
    Node* const nodes = nodes_after(root());
    for (std::uint32_t at = 0; at != count; ++at) nodes[at].level = no_entry;
    for (std::uint32_t at = 0; at != count; ++at) {
      const auto key = static_cast<std::uint64_t>(*static_cast<const Integer*>(key_at(at)));
      if (key >= count || nodes[key].level != no_entry) return false;
      nodes[key].level = at;
    }
    root() = link_keys(nodes, 0, count);
    set_levels(nodes, root());
    return true;
  }

 private:
  struct Node {
    std::uint32_t child[2];  // lower keys, higher keys
    std::uint32_t level;
  };

  PROFWIRE_DETAIL_NOINLINE static bool grow(RawList& list, std::size_t more, std::size_t entry_size,
                                            Arena& arena, Keys keys) {
    const std::uint32_t capacity = grown_capacity(list, more);
    if (capacity <= small_map_capacity) {
      const bool grown = detail::grow<Keys::copy>(list, more, entry_size, arena);
      if (grown) mark_end_for_asan(list, list.size + more, list.size, entry_size);
      return grown;
    }
    // A node to spare covers the root and its alignment.
    void* const data = arena.allocate(array_bytes(capacity + 1, entry_size + sizeof(Node)));
    if (data == nullptr) return false;
    if (list.size != 0) Keys::copy(data, list.data, list.size * entry_size);
    const MapIndex index(list, entry_size, keys);  // it follows `list` to the new room
    const bool had_index = index.indexed();
    const std::uint32_t* const old_root = had_index ? &index.root() : nullptr;
    poison(list.data, list.capacity * entry_size);
    list.data = data;
    list.capacity = capacity;
    if (had_index) {
      Keys::copy(&index.root(), old_root, sizeof *old_root + list.size * sizeof(Node));
    } else {
      index.rebuild();
    }
    mark_end_for_asan(list, capacity + std::size_t{1}, list.size, entry_size);
    return true;
  }

  bool indexed() const { return list_.capacity > small_map_capacity; }
  void* at_offset(std::size_t offset) const {
    return static_cast<unsigned char*>(list_.data) + offset;
  }
  const void* key_at(std::uint32_t at) const { return at_offset(at * entry_size_); }
  // The allocation holds these in turn. The gap has the size of one entry, so that ASan sees an
  // overrun.
  //
  //   | entries | gap | position of the root | a Node for each entry |
  std::uint32_t& root() const {
    return *static_cast<std::uint32_t*>(
        at_offset(((list_.capacity + 1) * entry_size_ + 7) / 8 * 8));
  }
  PROFWIRE_DETAIL_INLINE static Node* nodes_after(std::uint32_t& root) {
    return static_cast<Node*>(static_cast<void*>(&root + 1));
  }

  // Whether `a` comes before `b` on a walk up the keys, or down them. no_entry comes before all.
  PROFWIRE_DETAIL_HOT bool precedes(std::uint32_t a, std::uint32_t b, bool upwards) const {
    return a == no_entry || Keys::less(key_at(upwards ? a : b), key_at(upwards ? b : a));
  }

  // From end to end. list.size if no entry has the key.
  PROFWIRE_DETAIL_HOT std::uint32_t search(const void* key) const {
    std::uint32_t at = 0;
    while (at != list_.size && !Keys::same(key_at(at), key)) ++at;
    return at;
  }

  PROFWIRE_DETAIL_NOINLINE std::uint32_t insert(std::uint32_t entry) const {
    std::uint32_t* path[64];  // an AA tree is at most twice as deep as a perfect one
    std::size_t depth = 0;
    const void* const key = key_at(entry);
    std::uint32_t* link = &root();
    Node* const nodes = nodes_after(*link);
    while (*link != no_entry) {
      const void* const other = key_at(*link);
      if (Keys::same(other, key)) return *link;
      const bool above = Keys::less(other, key);
      path[depth++] = link;
      link = &nodes[*link].child[above];
    }
    nodes[entry].child[0] = nodes[entry].child[1] = no_entry;
    nodes[entry].level = 1;
    *link = entry;
    // Rebalance on the way back up. A node's balance depends only on the two levels below it, so
    // this can stop after two levels in a row that needed no change.
    for (int untouched = 0; depth != 0 && untouched < 2;) {
      untouched = rebalance(nodes, *path[--depth]) ? 0 : untouched + 1;
    }
    return entry;
  }

  // Links the `count` keys from `first` up into a balanced tree, and returns its root. Where the
  // two sides cannot be equal, the right one is larger, as an AA tree requires.
  static std::uint32_t link_keys(Node* nodes, std::uint32_t first, std::uint32_t count) {
    if (count == 0) return no_entry;
    const std::uint32_t lower = (count - 1) / 2;
    const std::uint32_t top = nodes[first + lower].level;
    nodes[top].child[0] = link_keys(nodes, first, lower);
    nodes[top].child[1] = link_keys(nodes, first + lower + 1, count / 2);
    return top;
  }

  // A node is one level above its lower child. Returns the level of `top`.
  static std::uint32_t set_levels(Node* nodes, std::uint32_t top) {
    if (top == no_entry) return 0;
    set_levels(nodes, nodes[top].child[1]);
    return nodes[top].level = set_levels(nodes, nodes[top].child[0]) + 1;
  }

  // The AA tree's skew, then its split. True if either applied.
  static bool rebalance(Node* nodes, std::uint32_t& top) {
    const bool skew = on_level_of(nodes, top, nodes[top].child[0]);
    if (skew) raise_child(nodes, top, 0);
    const std::uint32_t right = nodes[top].child[1];
    if (right == no_entry || !on_level_of(nodes, top, nodes[right].child[1])) return skew;
    raise_child(nodes, top, 1);
    ++nodes[right].level;
    return true;
  }

  PROFWIRE_DETAIL_INLINE static bool on_level_of(const Node* nodes, std::uint32_t top,
                                                 std::uint32_t at) {
    return at != no_entry && nodes[at].level == nodes[top].level;
  }

  static void raise_child(Node* nodes, std::uint32_t& top, std::size_t side) {
    const std::uint32_t child = nodes[top].child[side];
    nodes[top].child[side] = nodes[child].child[1 - side];
    nodes[child].child[1 - side] = top;
    top = child;
  }

  const RawList& list_;
  std::size_t entry_size_;
};

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
