// The fuzzing functions over std::string, and small messages whose mutants are easy to judge.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/fuzzing/mutate.hpp>
#include <profwire/fuzzing/random_message.hpp>

#include "support/bytes.hpp"

namespace profwire::test {

struct Packet {
  Optional<std::uint32_t> length;
  Optional<Str> text;
  Repeated<std::int64_t> numbers;
  Box<Packet> inner;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Packet>) {
  return proto2("test.Packet",
                field<1, &Packet::length, as::required>("length"),
                field<2, &Packet::text>("text"),
                field<3, &Packet::numbers>("numbers"),
                field<4, &Packet::inner>("inner"));
}

inline void set_length(Packet& packet, GrowingArena& /*arena*/) {
  packet.length = static_cast<std::uint32_t>(packet.text->size());
}

inline const std::uint8_t* data_of(const std::string& bytes) { return Bytes(bytes).data(); }

inline std::size_t must(const Result<std::size_t>& size) {
  REQUIRE(size.ok());
  return *size;
}

// The buffers are no larger than the functions may use, so that ASan sees any overrun.
template <class Message>
std::string mutant(const std::string& bytes, std::size_t max_size, std::uint64_t seed,
                   const fuzzing::Options<Message>& options = {}) {
  std::vector<std::uint8_t> buffer(std::max(bytes.size(), max_size));
  std::copy(bytes.begin(), bytes.end(), buffer.begin());
  const std::size_t size =
      must(fuzzing::mutate(buffer.data(), bytes.size(), max_size, seed, options));
  REQUIRE(size <= max_size);
  return {buffer.data(), buffer.data() + size};
}

template <class Message>
std::string offspring(const std::string& first, const std::string& second, std::size_t max_size,
                      std::uint64_t seed, const fuzzing::Options<Message>& options = {}) {
  std::vector<std::uint8_t> out(max_size);
  const std::size_t size = must(fuzzing::cross_over(data_of(first),
                                                    first.size(),
                                                    data_of(second),
                                                    second.size(),
                                                    out.data(),
                                                    max_size,
                                                    seed,
                                                    options));
  REQUIRE(size <= max_size);
  return {out.data(), out.data() + size};
}

template <class Message>
std::string random_bytes(std::uint64_t seed, std::size_t max_size,
                         const fuzzing::Options<Message>& options = {}) {
  Document<Message> document;
  REQUIRE(fuzzing::random_message(document, max_size, seed, options).ok());
  std::string bytes = encoded(*document);
  REQUIRE(bytes.size() <= max_size);
  return bytes;
}

// Calls visit(bytes) for `count` messages from all three functions, each bred from those before.
template <class Message, class Visitor>
void for_each_descendant(std::size_t count, std::size_t max_size, Visitor visit,
                         const fuzzing::Options<Message>& options = {}) {
  std::string bytes;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    if (seed % 16 == 0) {
      bytes = random_bytes(seed, max_size, options);
    } else if (seed % 16 == 8) {
      bytes = offspring(bytes, random_bytes(seed, max_size, options), max_size, seed, options);
    } else {
      bytes = mutant(bytes, max_size, seed, options);
    }
    INFO("seed ", seed);
    visit(bytes);
  }
}

}  // namespace profwire::test
