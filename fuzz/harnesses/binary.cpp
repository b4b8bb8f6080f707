// decode, and all that can be done with what it accepts.
#include <string>
#include <vector>

#include <profwire/wire/reader.hpp>

#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

void check_encodings(const AnyMessage& message, const Case& input) {
  const MessageType& type = message.type;
  auto options = partial<EncodeOptions>();
  options.sort_maps = input.knob(0);
  const std::string bytes = message.encoded(options.sort_maps);

  std::string streamed;
  FUZZ_ASSERT(type.encode_stream(message.get(), streamed, options).ok() && streamed == bytes);

  std::vector<char> roomy(bytes.size() + input.knobs);
  const Result<std::size_t> written = type.encode(message.get(), roomy, options);
  FUZZ_ASSERT(written.ok() && std::string_view(roomy.data(), *written) == bytes);
  if (!bytes.empty()) {
    std::vector<char> cramped(bytes.size() - 1 - input.knobs % bytes.size());
    FUZZ_ASSERT(type.encode(message.get(), cramped, options).status().code() ==
                StatusCode::buffer_too_small);
  }

  AnyMessage again(type);
  FUZZ_ASSERT(again.decode(bytes, partial()).ok() && again == message);
  FUZZ_ASSERT(again.encoded() == bytes);
}

// To merge is to decode one encoding after the other.
void check_merging(const AnyMessage& message) {
  AnyMessage merged(message.type);
  FUZZ_ASSERT(message.type.merge(message.get(), merged.get(), merged.arena, {}).ok());
  FUZZ_ASSERT(merged == message);
  FUZZ_ASSERT(message.type.merge(message.get(), merged.get(), merged.arena, {}).ok());
  const std::string once = message.encoded();
  const std::string twice = once + once;
  AnyMessage joined(message.type);
  FUZZ_ASSERT(joined.decode(twice, partial()).ok() && joined == merged);
}

void check_required_fields(const AnyMessage& message, const Case& input) {
  const Status expected = message.type.check_required(message.get(), {});
  AnyMessage strict(message.type);
  const Status status = strict.decode(input.payload, {});
  FUZZ_ASSERT(status.code() == expected.code() && status.field_number() == expected.field_number());
  FUZZ_ASSERT(status.ok() ? strict == message : strict.is_untouched());
  FUZZ_ASSERT(message.type.encoded_size(message.get(), {}).status().code() == expected.code());
}

// A limit either is met and says so, or changes nothing.
void check_limits(const AnyMessage& unlimited, Status unlimited_status, const Case& input) {
  const std::size_t amount = input.knobs >> 3U;
  const bool limits_depth = input.knob(1) && input.knob(2);
  const bool limits_memory = input.knob(1) && !input.knob(2);
  DecodeOptions options = partial();
  options.copy_strings = input.knob(0);
  if (limits_depth) options.max_depth = static_cast<std::uint32_t>(amount);
  if (limits_memory) options.max_memory = amount * amount * 4;
  std::vector<char> memory(input.knob(1) ? 0 : amount * amount * 4 + input.knob(2));
  Arena fixed(memory.data(), memory.size());

  AnyMessage limited(unlimited.type);
  Arena& arena = input.knob(1) ? limited.arena : fixed;
  std::vector<char> bytes(input.payload.begin(), input.payload.end());
  const Status status = limited.type.decode(bytes, limited.get(), arena, options);
  if (options.copy_strings) std::vector<char>().swap(bytes);  // frees what it must not point into

  const StatusCode limit = limits_depth    ? StatusCode::too_deep
                           : limits_memory ? StatusCode::memory_limit
                                           : StatusCode::out_of_memory;
  FUZZ_ASSERT(status.code() == limit || same_status(status, unlimited_status));
  FUZZ_ASSERT(arena.used() <= options.max_memory.value_or(SIZE_MAX));
  if (!status.ok()) {
    FUZZ_ASSERT(arena.used() == 0 && limited.is_untouched());
    FUZZ_ASSERT(status.offset() < input.payload.size());
    return;
  }
  FUZZ_ASSERT(limited == unlimited);
  auto as_deep = partial<EncodeOptions>();
  as_deep.max_depth = options.max_depth + 1;  // a map's entry that came with no value gets one
  FUZZ_ASSERT(limited.type.encoded_size(limited.get(), as_deep).ok());
}

void check_binary(const Case& input) {
  AnyMessage message(*selected_type(input));
  const Status status = message.decode(input.payload, partial());
  check_limits(message, status, input);

  Reader reader(input.payload);
  while (reader.next()) continue;
  if (!status.ok()) {
    FUZZ_ASSERT(message.is_untouched() && status.offset() < input.payload.size());
    // Only the input's own end cuts a field off.
    if (status.code() == StatusCode::truncated) {
      FUZZ_ASSERT(reader.code() == StatusCode::truncated && reader.offset() == status.offset());
    }
    return;
  }
  FUZZ_ASSERT(reader.ok());
  check_required_fields(message, input);
  check_encodings(message, input);
  check_merging(message);
}

}  // namespace

const Harness binary_harness = {"binary", check_binary, message_seeds, selected_type};

}  // namespace profwire::fuzz
