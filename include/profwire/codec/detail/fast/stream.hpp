// The fast engine's part of the streaming writer: a struct, first field first.
#pragma once

#include <profwire/codec/detail/fast/encode.hpp>
#include <profwire/codec/detail/stream/fields.hpp>

namespace profwire::detail::fast {

class Streaming {
 public:
  static constexpr auto is_utf8 = fast::is_utf8;

  template <class Message>
  static void stream_struct(StreamOutput& out, const Message& message) {
    if (out.counting() && !out.is_bound_to_fail() && count_ahead(out, message)) return;
    const std::uint32_t missing = fast::first_missing(message, FieldsOf<Message>{});
    if (missing != 0 && !out.options.allow_partial) out.fail(StatusCode::missing_required, missing);
    stream_members(out, message, FieldsOf<Message>{});
    const Bytes unknown = message.unknown_fields.bytes();
    if (!unknown.empty()) out.raw(0, unknown.data(), unknown.size());
  }

 private:
  // The streaming writer measures a struct once for each level above it, so this hands that job to
  // the much faster encoded_size(). That function works backwards, though, and in a message with
  // several faults it would report the last. So if it fails, this returns false, and the forward
  // walk finds the first.
  template <class Message>
  PROFWIRE_DETAIL_NOINLINE static bool count_ahead(StreamOutput& out, const Message& message) {
    const Result<std::size_t> size = fast::encoded_size(message, out.options);
    if (!size.ok() || *size > out.room()) {
      out.set_bound_to_fail();
      return false;
    }
    out.raw(0, nullptr, *size);
    return true;
  }

  template <class Message, class... Fields>
  PROFWIRE_DETAIL_INLINE static void stream_members([[maybe_unused]] StreamOutput& out,
                                                    [[maybe_unused]] const Message& message,
                                                    FieldList<Fields...> /*fields*/) {
    (stream_member<Streaming, Fields>(out, Fields::in(message)), ...);
  }
};

}  // namespace profwire::detail::fast
