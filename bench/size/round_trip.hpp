// Decoding a message and encoding it again.
#pragma once

#include <cstddef>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/encode.hpp>

// The size of what it wrote, or 0.
template <class Message>
std::size_t round_trip(profwire::Bytes input, profwire::Arena& arena,
                       profwire::MutableBytes output) {
  Message message;
  if (!profwire::decode(input, message, arena).ok()) return 0;
  return *profwire::encode(message, output);
}
