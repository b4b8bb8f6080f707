// The constants and the checksum that the writer and the reader of console frames share. See
// docs/console-frames.md.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

inline constexpr char frame_marker[] = "@pw";
inline constexpr std::uint32_t frame_version = 2;

// The CRC-32 of zlib and Ethernet, continued from `crc`. It works bit by bit, because a table would
// cost 1 KiB of flash.
PROFWIRE_DETAIL_NOINLINE std::uint32_t frame_crc(const void* data, std::size_t size,
                                                 std::uint32_t crc = 0) {
  crc = ~crc;
  for (const auto* byte = static_cast<const std::uint8_t*>(data); size != 0; --size) {
    crc ^= *byte++;
    for (int step = 0; step < 8; ++step) crc = crc >> 1U ^ (0xEDB88320U & (0U - (crc & 1U)));
  }
  return ~crc;
}

}  // namespace profwire::detail
