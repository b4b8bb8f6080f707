// One library's ways of decoding and encoding one input.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace profwire::bench {

struct Input {
  std::string name;
  std::string type;
  std::string bytes;
};

enum class Job { decode, encode };

struct Contender {
  std::string library;
  std::string mode;
  Job job;
  std::function<void()> run;
  // Runs once more and returns the result as bytes, for checking: what was written, or what was
  // read written out again. Empty for a contender that builds nothing.
  std::function<std::string()> result;
  // The bytes that one decode takes from its arena; 0 where it is not reported.
  std::size_t memory = 0;
};

using Contenders = std::vector<Contender>;

// Each adds its contenders, or none when it cannot read this type. `input` outlives them.
void add_profwire(const Input& input, Contenders& contenders);
void add_libprotobuf(const Input& input, Contenders& contenders);
void add_upb(const Input& input, Contenders& contenders);
void add_nanopb(const Input& input, Contenders& contenders);
void add_protozero(const Input& input, Contenders& contenders);

// Whether `bytes` holds the same message as `input`; maps may be in another order.
bool same_message(const Input& input, std::string_view bytes);

std::string libprotobuf_version();

// Encoders get room to spare, as a caller who does not know the size would give them.
inline std::string output_buffer(const Input& input) {
  return std::string(input.bytes.size() * 5 / 4 + 64, '\0');
}

// Arenas that are used again start with one block that holds the whole message.
inline std::size_t warm_arena_size(const Input& input) { return input.bytes.size() * 12 + 65536; }

}  // namespace profwire::bench
