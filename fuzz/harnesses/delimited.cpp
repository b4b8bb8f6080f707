// Length-delimited streams, from a buffer and from a source in random chunks.
#include <string>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/schemas/prof_dag.hpp>

#include "support/chunks.hpp"
#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

// The framing is the same for every type. This one has required fields.
using Framed = prof_dag::ProfDAGProtos;

// The frame at the start of `stream`, found with none of the reader's code. False if it is not
// whole.
bool split_frame(std::string_view& stream, std::string_view& body) {
  std::uint64_t size = 0;
  for (std::size_t count = 0; count < stream.size() && count < 10;) {
    const auto byte = static_cast<unsigned char>(stream[count]);
    size |= std::uint64_t{byte & 0x7FU} << (7 * count++);
    if (byte >= 0x80) continue;
    if (size > stream.size() - count) return false;
    body = stream.substr(count, static_cast<std::size_t>(size));
    stream.remove_prefix(count + body.size());
    return true;
  }
  return false;
}

void check_rewriting(const Framed& message, Arena& arena) {
  const auto options = partial<EncodeOptions>();
  std::string frame;
  FUZZ_ASSERT(write_delimited(message, append_to(frame), arena, options).ok());
  std::vector<char> exact(frame.size());
  FUZZ_ASSERT(*encode_delimited(message, exact, options) == frame.size());
  std::string_view stream(exact.data(), exact.size());
  FUZZ_ASSERT(stream == frame);

  std::string_view body;
  Framed again;
  FUZZ_ASSERT(split_frame(stream, body) && stream.empty());
  FUZZ_ASSERT(decode(body, again, arena, partial()).ok() && again == message);
}

void check_delimited(const Case& input) {
  DecodeOptions options;
  options.allow_partial = input.knob(0);
  options.copy_strings = input.knob(1);
  if (input.knob(2)) options.max_depth = input.knobs >> 6U;

  Chunks chunks(input);
  DelimitedReader from_buffer(input.payload);
  DelimitedReader from_source(chunks);
  GrowingArena arena;
  for (std::string_view left = input.text();; arena.reset()) {
    const std::size_t offset = input.payload.size() - left.size();
    const bool at_end = left.empty();
    std::string_view body;
    Framed expected;
    const bool valid = split_frame(left, body) && decode(body, expected, arena, options).ok();

    Framed first;
    Framed second;
    FUZZ_ASSERT(from_buffer.next(first, arena, options) == valid && first == expected);
    FUZZ_ASSERT(from_source.next(second, arena, options) == valid && second == expected);
    FUZZ_ASSERT(from_buffer.offset() == offset && from_source.offset() == offset);
    FUZZ_ASSERT(same_status(from_buffer.status(), from_source.status()));
    FUZZ_ASSERT(from_buffer.status().ok() == (valid || at_end));
    if (!valid) break;
    FUZZ_ASSERT(chunks.bytes_left() == left.size());
    check_rewriting(expected, arena);
  }
  FUZZ_ASSERT(arena.used() == 0);
}

std::vector<std::string> delimited_seeds() {
  std::vector<std::string> inputs;
  std::string stream;
  for (const auto& bytes : sample_messages(type_described_by(detail::descriptor_of<Framed>()))) {
    std::uint8_t length[detail::max_varint_size];
    stream.append(length, detail::write_varint(length, bytes.size())) += bytes;
    add_seed(inputs, 0, stream);
    if (inputs.size() % 3 == 0) stream.clear();
  }
  return inputs;
}

}  // namespace

const Harness delimited_harness = {"delimited", check_delimited, delimited_seeds, not_a_message};

}  // namespace profwire::fuzz
