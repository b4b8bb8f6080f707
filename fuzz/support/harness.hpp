// What a harness is, and the list of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/wire/bytes.hpp>

#include "support/streams.hpp"

namespace profwire::fuzz {

// One input: two bytes that choose what is done, and what it is done to.
struct Case {
  static constexpr std::size_t header_size = 2;

  std::uint8_t selector;  // usually the message's type
  std::uint8_t knobs;     // options, sizes and limits
  Bytes payload;

  bool knob(unsigned position) const { return (knobs >> position & 1) != 0; }
  std::string_view text() const {
    return {reinterpret_cast<const char*>(payload.data()), payload.size()};
  }
};

inline std::string make_input(std::size_t selector, std::size_t knobs, const std::string& payload) {
  return std::string{static_cast<char>(selector), static_cast<char>(knobs)} + payload;
}

// The odd step gives each seed other knobs.
inline void add_seed(std::vector<std::string>& seeds, std::size_t selector,
                     const std::string& payload) {
  seeds.push_back(make_input(selector, seeds.size() * 37, payload));
}

using test::append_to;

struct MessageType;

inline const MessageType* not_a_message(const Case& /*input*/) { return nullptr; }

struct Harness {
  std::string_view name;
  // Aborts when a property does not hold.
  void (*check)(const Case& input);
  // Inputs to start from, made from the samples and from random messages.
  std::vector<std::string> (*seeds)();
  // The type whose encoding the payload should be, or null.
  const MessageType* (*payload_type)(const Case& input);

  void run(Bytes input) const {
    if (input.size() < Case::header_size) return;
    check(
        {input[0], input[1], {input.data() + Case::header_size, input.size() - Case::header_size}});
  }
};

extern const Harness binary_harness;
extern const Harness differential_harness;
extern const Harness engines_harness;
extern const Harness scan_harness;
extern const Harness delimited_harness;
extern const Harness text_harness;
extern const Harness json_harness;
extern const Harness schema_harness;
extern const Harness logs_harness;
extern const Harness model_harness;
extern const Harness tool_harness;

// Exits, with the list of names, if there is none of this name.
const Harness& find_harness(std::string_view name);

[[noreturn]] void property_failed(const char* property, const char* file, int line);

}  // namespace profwire::fuzz

#define FUZZ_ASSERT(...) \
  ((__VA_ARGS__) ? void() : ::profwire::fuzz::property_failed(#__VA_ARGS__, __FILE__, __LINE__))
