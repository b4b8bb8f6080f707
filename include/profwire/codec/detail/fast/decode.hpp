// The entry points of the fast engine's decoder. table/decode.hpp has the same ones.
#pragma once

#include <profwire/codec/detail/fast/decode_fields.hpp>
#include <profwire/fields/detail/features.hpp>

namespace profwire::detail::fast {

// What decode_root needs of a message's type.
template <class Message>
struct Root {
  using Decoder = fast::Decoder;

  PROFWIRE_DETAIL_INLINE static void clear(void* message) { make_empty<Message>(message); }
  PROFWIRE_DETAIL_INLINE static bool read(void* message, Cursor in, Decoder& decoder) {
    return fast::call_read_message(*static_cast<Message*>(message), in, decoder);
  }
  static void confirm_missing([[maybe_unused]] const void* message,
                              [[maybe_unused]] Decoder& decoder,
                              [[maybe_unused]] std::size_t input_size) {
    if constexpr (reaches_required<Message>) {
      decoder.confirm_missing_required(fast::check_required(*static_cast<const Message*>(message),
                                                            decoder.depth_left),
                                       input_size);
    }
  }
};

template <class Message>
PROFWIRE_DETAIL_INLINE Root<Message> root_for() {
  return {};
}

// For scan(): decodes `in` as one element of the list, or one entry of the map, into `storage`. A
// hot loop sets `Inlined`, since a call costs as much as reading a few fields.
template <class Field, bool Inlined = false>
PROFWIRE_DETAIL_INLINE bool read_element(void* storage, Cursor in, Decoder& decoder) {
  using Value = typename Field::Value;
  if constexpr (Field::shape == Shape::map) {
    return read_entry<typename Field::KeyEncoding, typename Field::Encoding>(storage, in, decoder);
  } else if constexpr (Inlined) {
    return MessageReader<Value>::read(*make_empty<Value>(storage), in, decoder);
  } else {
    return Root<Value>::read(make_empty<Value>(storage), in, decoder);
  }
}

}  // namespace profwire::detail::fast
