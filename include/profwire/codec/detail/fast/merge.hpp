// The fast engine's merge.
#pragma once

#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::fast {

class Merger {
 public:
  explicit Merger(Arena& arena) : arena_(arena) {}

  StatusCode code() const { return code_; }

  template <class Message>
  bool merge_message(const Message& from, Message& into, std::uint32_t depth_left) {
    return merge_fields(from, into, FieldsOf<Message>{}, depth_left) &&
           (from.unknown_fields.empty() || merge_unknown(from.unknown_fields, into.unknown_fields));
  }

 private:
  bool fail(StatusCode code) {
    code_ = code;
    return false;
  }
  bool out_of_memory() { return fail(StatusCode::out_of_memory); }

  PROFWIRE_DETAIL_NOINLINE bool merge_unknown(const UnknownFields& from, UnknownFields& into) {
    return append_unknown(into, from.bytes(), arena_) || out_of_memory();
  }

  template <class Message, class... Fields>
  bool merge_fields([[maybe_unused]] const Message& from, [[maybe_unused]] Message& into,
                    FieldList<Fields...> /*fields*/, [[maybe_unused]] std::uint32_t depth_left) {
    return (merge_member<typename Fields::Slot>(Fields::in(from), Fields::in(into), depth_left) &&
            ...);
  }

  PROFWIRE_DETAIL_NOINLINE bool copy_text(Str from, Str& into) {
    const Result<Str> copy = arena_.copy(from);
    if (copy.ok()) into = *copy;
    return copy.ok() || out_of_memory();
  }

  template <class T>
  bool merge_value(const T& from, T& into, [[maybe_unused]] std::uint32_t depth_left) {
    if constexpr (natural_type<T>() == FieldType::message) {
      return depth_left != 0 ? merge_message(from, into, depth_left - 1)
                             : fail(StatusCode::too_deep);
    } else if constexpr (stl::is_same_v<T, Str>) {
      return copy_text(from, into);
    } else {
      into = from;
      return true;
    }
  }

  // `from` may be `into`, so its size is taken once and its elements are reached by index.
  template <class T>
  bool merge_list(const Repeated<T>& from, Repeated<T>& into, std::uint32_t depth_left) {
    const std::size_t count = from.size();
    if (count == 0) return true;
    RawList& list = Access::raw(into);
    if (!(list.size == 0 ? reserve_inline(list, count, sizeof(T), arena_)
                         : reserve_more(list, count, sizeof(T), arena_))) {
      return out_of_memory();
    }
    for (std::size_t i = 0; i < count; ++i) {
      T& element = *construct_empty<T>(into.end());
      // A message that fails stays, partly merged. A string is there whole or not at all.
      const bool ok = merge_value(from[i], element, depth_left);
      if (ok || natural_type<T>() == FieldType::message) ++list.size;
      if (!ok) return false;
    }
    return true;
  }

  // An empty value under `key`, in place of any old one; null when the arena is full.
  template <class Key, class T>
  PROFWIRE_DETAIL_NOINLINE T* fresh_value(Map<Key, T>& map, Key key) {
    T* const value = map.ensure(arena_, key);
    return value != nullptr ? construct_empty<T>(value) : nullptr;
  }

  template <class Key, class T>
  bool merge_map(const Map<Key, T>& from, Map<Key, T>& into, std::uint32_t depth_left) {
    if (from.empty() || &from == &into) return true;
    if (depth_left == 0) return fail(StatusCode::too_deep);
    using Index = MapIndex<TypedKeys<Key>>;
    if (into.empty() &&
        !Index::reserve_more(Access::raw(into), from.size(), sizeof(MapEntry<Key, T>), arena_)) {
      return out_of_memory();
    }
    for (const auto& entry : from) {
      T* const value = fresh_value(into, entry.key);
      if (value == nullptr) return out_of_memory();
      if (!merge_value(entry.value, *value, depth_left - 1)) return false;
    }
    return true;
  }

  template <class Slot>
  PROFWIRE_DETAIL_NOINLINE bool merge_text(const typename Slot::Member& from,
                                           typename Slot::Member& into) {
    Str text;
    if (!copy_text(Slot::get(from), text)) return false;
    Slot::set(into, text);
    return true;
  }

  template <class Slot>
  bool merge_member(const typename Slot::Member& from, typename Slot::Member& into,
                    [[maybe_unused]] std::uint32_t depth_left) {
    using Value = typename Slot::Value;
    if constexpr (Slot::shape == Shape::repeated) {
      return merge_list(from, into, depth_left);
    } else if constexpr (Slot::shape == Shape::map) {
      return merge_map(from, into, depth_left);
    } else if (!Slot::has(from)) {
      return true;
    } else if constexpr (natural_type<Value>() == FieldType::message) {
      const Value& source = Slot::get(from);
      Value* const child = Slot::ensure(into, arena_);
      return child != nullptr ? merge_value(source, *child, depth_left) : out_of_memory();
    } else if constexpr (stl::is_same_v<Value, Str>) {
      return merge_text<Slot>(from, into);
    } else {
      Slot::set(into, Slot::get(from));
      return true;
    }
  }

  Arena& arena_;
  StatusCode code_ = StatusCode::ok;
};

template <class Message>
StatusCode merge(const Message& from, Message& into, Arena& arena, std::uint32_t max_depth) {
  Merger merger(arena);
  merger.merge_message(from, into, max_depth);
  return merger.code();
}

}  // namespace profwire::detail::fast
