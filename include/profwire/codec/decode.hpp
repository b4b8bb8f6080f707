// Bytes to a message.
#pragma once

#include <profwire/codec/detail/fast/decode.hpp>
#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/codec/required.hpp>

namespace profwire {

// Makes the message empty. Its memory stays taken until the arena is reset.
template <class Message>
void clear(Message& message) {
  static_cast<void>(detail::FieldsOf<Message>{});
  detail::construct_empty<Message>(&message);
}

inline namespace PROFWIRE_DETAIL_ENGINE {

// Replaces `message` with what `input` holds. Its strings point into `input` (see copy_strings) and
// its lists and submessages into `arena`, so both must outlive it.
// Post: after a failure the message is empty, and the arena has back what the call took.
template <class Message>
Status decode(Bytes input, Message& message, Arena& arena,
              const DecodeOptions& options = detail::default_instance<DecodeOptions>) {
  static_assert(!detail::stl::is_const_v<Message>,
                "You cannot decode into a const message. A Box gives a writable one by ensure()");
  return detail::decode_root(detail::engine::root_for<Message>(), input, &message, arena, options);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
