// The fields of a message that its declaration does not know.
#pragma once

#include <profwire/values/detail/allocation.hpp>
#include <profwire/wire/bytes.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire {

// Kept as they came and written after the known fields. Reader walks them. Every message has one,
// so it is a single pointer.
class UnknownFields {
 public:
  constexpr UnknownFields() = default;
  constexpr UnknownFields(UnknownFields&& other) noexcept : raw_(detail::take(other.raw_)) {}
  constexpr UnknownFields& operator=(UnknownFields&& other) noexcept {
    raw_ = detail::take(other.raw_);
    return *this;
  }
  UnknownFields(const UnknownFields&) = delete;             // a message is copied with clone()
  UnknownFields& operator=(const UnknownFields&) = delete;  // a message is copied with clone()

  constexpr bool empty() const { return raw_ == nullptr; }
  Bytes bytes() const {
    return raw_ == nullptr ? Bytes()
                           : Bytes(static_cast<const std::uint8_t*>(raw_->data), raw_->size);
  }
  constexpr void clear() { raw_ = nullptr; }

 private:
  friend struct detail::Access;
  detail::RawList* raw_ = nullptr;  // never to an empty list
};

namespace detail {

// Appends `size` bytes for the caller to fill with whole, valid fields; null when the arena is
// full. Pre: size > 0.
template <CopyFunction Copy = copy_with_library>
PROFWIRE_DETAIL_NOINLINE std::uint8_t* extend_unknown(UnknownFields& unknown, std::size_t size,
                                                      Arena& arena) {
  RawList* list = Access::raw(unknown);
  if (list == nullptr) list = allocate_empty<RawList>(arena);
  if (list == nullptr) return nullptr;
  if (size > list->capacity - list->size && !grow<Copy>(*list, size, 1, arena)) return nullptr;
  Access::raw(unknown) = list;
  mark_end_for_asan(*list, list->size, list->size + size, 1);
  list->size += static_cast<std::uint32_t>(size);
  return static_cast<std::uint8_t*>(list->data) + (list->size - size);
}

PROFWIRE_DETAIL_NOINLINE bool same_bytes(Bytes a, Bytes b) {
  return make_str(a.data(), a.size()) == make_str(b.data(), b.size());
}

PROFWIRE_DETAIL_INLINE bool same_unknown(const UnknownFields& a, const UnknownFields& b) {
  return PROFWIRE_DETAIL_LIKELY(a.empty() && b.empty()) || same_bytes(a.bytes(), b.bytes());
}

// Pre: `fields` holds whole, valid fields.
template <CopyFunction Copy = copy_with_library>
bool append_unknown(UnknownFields& unknown, Bytes fields, Arena& arena) {
  if (fields.empty()) return true;
  std::uint8_t* const room = extend_unknown<Copy>(unknown, fields.size(), arena);
  if (room == nullptr) return false;
  unpoison(fields.data(), fields.size());  // they may be the very bytes that were just moved
  Copy(room, fields.data(), fields.size());
  return true;
}

}  // namespace detail
}  // namespace profwire
PROFWIRE_DETAIL_END_UNTRACED
