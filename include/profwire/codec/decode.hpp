// Bytes to a message.
#pragma once

#include <cstddef>

#include <profwire/codec/detail/fast/decode_fields.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/values/arena.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire {

// Makes the message empty. Its memory stays taken until the arena is reset.
template <class Message>
void clear(Message& message) {
  static_cast<void>(detail::FieldsOf<Message>{});
  detail::make_empty<Message>(&message);
}

// Replaces `message` with what `input` holds. Its strings point into `input` (see copy_strings) and
// its lists and submessages into `arena`, so both must outlive it.
// Post: after a failure the message is empty, and the arena has back what the call took.
template <class Message>
Status decode(Bytes input, Message& message, Arena& arena, const DecodeOptions& options = {}) {
  profwire::clear(message);
  if (input.size() > max_message_size) return Status(StatusCode::too_large, max_message_size);

  const std::size_t mark = arena.used();
  const detail::MemoryLimit limit(arena, detail::memory_budget(options.max_memory, input.size()));
  detail::Decoder decoder(arena, input.begin(), options.max_depth, options.copy_strings);
  detail::decode_message(message, input.begin(), input.end(), decoder);
  Status status = decoder.status();

  if constexpr (detail::reaches_required<Message>()) {
    if (status.ok() && !options.allow_partial && !decoder.suspicion().ok() &&
        !detail::has_required(message, options.max_depth, status)) {
      const bool as_suspected = status.field_number() == decoder.suspicion().field_number();
      status = as_suspected ? decoder.suspicion()
                            : Status(status.code(), input.size(), status.field_number());
    }
  }
  if (!status.ok()) {
    profwire::clear(message);
    arena.rewind(mark);
  }
  return status;
}

}  // namespace profwire
