// Finding a repeated block (see decode_state.hpp), making room for it and stepping through it.
#pragma once

#include <profwire/codec/detail/fast/decoder.hpp>
#include <profwire/codec/detail/fast/tuning.hpp>

namespace profwire::detail::fast {

struct RepeatedBlock {
  const std::uint8_t* end;  // of its last field
  std::size_t count;
};

// In this file, `TagSize` is the tag's short_tag_size().

// Whether the tag is next, with a byte after it.
template <std::size_t TagSize>
PROFWIRE_DETAIL_INLINE bool block_goes_on(Cursor in, std::uint32_t tag_bytes) {
  using TagBytes = stl::conditional_t<TagSize == 1, std::uint8_t, std::uint16_t>;
  return TagSize != 0 && has_left(in, TagSize + 1) && load_little<TagBytes>(in.at) == tag_bytes;
}

// Counts the fields of a block, and finds its end. `in` is just past the first field, which is
// counted too. A malformed field ends the block, and the failure comes when the decoder reaches it.
template <std::size_t TagSize>
PROFWIRE_DETAIL_INLINE RepeatedBlock find_block(Cursor in, std::uint32_t tag_bytes) {
  std::size_t count = 1;
  while (block_goes_on<TagSize>(in, tag_bytes)) {
    Cursor next{in.at + TagSize, in.end};
    Cursor payload{};
    prefetch(in.at, prefetch_distance);
    if (!read_payload<InlineVarints::two_bytes>(next, payload)) break;
    in.at = next.at;
    ++count;
  }
  return {in.at, count};
}

struct AppendedBlock {
  const std::uint8_t* end;
  void* first_element;  // null on failure
};

// Finds a block as find_block does, and lengthens `list` by its count.
template <std::size_t TagSize>
PROFWIRE_DETAIL_INLINE AppendedBlock append_block(Cursor in, std::uint32_t tag_bytes, RawList& list,
                                                  std::size_t element_size, Decoder& decoder) {
  const RepeatedBlock block = find_block<TagSize>(in, tag_bytes);
  if (!reserve_inline(list, block.count, element_size, decoder.arena)) {
    decoder.fail_to_allocate(in.at);
    return {block.end, nullptr};
  }
  void* const first = static_cast<unsigned char*>(list.data) + list.size * element_size;
  list.size += static_cast<std::uint32_t>(block.count);
  return {block.end, first};
}

// The same, compiled once, for elements that are large enough to hide a call's cost.
template <std::size_t TagSize>
PROFWIRE_DETAIL_NOINLINE AppendedBlock call_append_block(Cursor in, std::uint32_t tag_bytes,
                                                         RawList& list, std::size_t element_size,
                                                         Decoder& decoder) {
  return append_block<TagSize>(in, tag_bytes, list, element_size, decoder);
}

// The payload after the one that ends at `at`. Pre: find_block has checked it.
template <std::size_t TagSize>
PROFWIRE_DETAIL_INLINE Cursor next_in_block(const std::uint8_t* at, const std::uint8_t* block_end) {
  at += TagSize;
  const std::size_t first = *at;
  if (PROFWIRE_DETAIL_LIKELY(first < 0x80)) return {at + 1, at + 1 + first};
  if (at[1] < 0x80) return {at + 2, at + 2 + value_of_two_bytes({at, block_end})};
  const ParsedVarint length = parse_long_length({at, block_end});
  return {length.after, length.after + length.value};
}

}  // namespace profwire::detail::fast
