// Finding a repeated block (see decode_state.hpp), making room for it and stepping through it.
#pragma once

#include <profwire/codec/detail/fast/decoder.hpp>

namespace profwire::detail::fast {

struct RepeatedBlock {
  const std::uint8_t* end;  // of its last field
  std::size_t count;
};

// A tag of over two bytes makes blocks of one, where its size is never used.
constexpr std::size_t tag_size_in_block(std::uint32_t tag_bytes) {
  return tag_bytes < 0x80 ? 1 : 2;
}

// Pre: `in` is just past the first field. A malformed one ends the block, and fails in its own
// turn.
PROFWIRE_DETAIL_INLINE RepeatedBlock find_block(Cursor in, std::uint32_t tag_bytes) {
  const std::size_t tag_size = tag_size_in_block(tag_bytes);
  const std::uint32_t mask = tag_bytes < 0x80 ? 0xFFU : 0xFFFFU;
  std::size_t count = 1;
  while (in.left() > tag_size && (load_little<std::uint16_t>(in.at) & mask) == tag_bytes) {
    Cursor next{in.at + tag_size, in.end};
    Cursor payload{};
    if (!read_payload(next, payload)) break;
    in.at = next.at;
    ++count;
  }
  return {in.at, count};
}

struct ClaimedBlock {
  const std::uint8_t* end;
  void* first_element;  // null on failure
};

// Finds a block as find_block does, and lengthens `list` by its count.
PROFWIRE_DETAIL_INLINE ClaimedBlock claim_block(Cursor in, std::uint32_t tag_bytes, RawList& list,
                                                std::size_t element_size, Decoder& decoder) {
  const RepeatedBlock block = find_block(in, tag_bytes);
  if (!reserve_inline(list, block.count, element_size, decoder.arena)) {
    decoder.fail_to_allocate(in.at);
    return {block.end, nullptr};
  }
  void* const first = static_cast<unsigned char*>(list.data) + list.size * element_size;
  list.size += static_cast<std::uint32_t>(block.count);
  return {block.end, first};
}

// The same, compiled once, for elements that are large enough to hide a call's cost.
PROFWIRE_DETAIL_NOINLINE ClaimedBlock call_claim_block(Cursor in, std::uint32_t tag_bytes,
                                                       RawList& list, std::size_t element_size,
                                                       Decoder& decoder) {
  return claim_block(in, tag_bytes, list, element_size, decoder);
}

// The payload after the one that ends at `at`. Pre: find_block has checked it.
PROFWIRE_DETAIL_INLINE Cursor next_in_block(const std::uint8_t* at, const std::uint8_t* block_end,
                                            std::size_t tag_size) {
  Cursor in{at + tag_size, block_end};
  if (PROFWIRE_DETAIL_LIKELY(*in.at < 0x80)) return {in.at + 1, in.at + 1 + *in.at};
  Cursor payload{};
  read_payload(in, payload);
  return payload;
}

}  // namespace profwire::detail::fast
