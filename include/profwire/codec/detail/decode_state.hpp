// What both engines keep during one decode, and the steps around reading a message.
#pragma once

#include <profwire/codec/options.hpp>
#include <profwire/values/unknown_fields.hpp>
#include <profwire/wire/detail/cursor.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// A repeated block is a row of length-delimited fields with the same tag, which is how a list of
// messages, strings or map entries is normally written. Both engines count a block's fields before
// they decode them, so that the list is allocated once, at its exact size.
//
// This gives the size of a tag of one or two bytes, and 0 for a longer one. A block continues only
// while the tag is written in that many bytes. So a tag that is padded, or longer, starts a new
// block.
constexpr std::size_t short_tag_size(std::uint32_t tag) {
  return tag < 0x80 ? 1 : (tag < 0x4000 ? 2 : 0);
}

class DecodeState {
 public:
  PROFWIRE_DETAIL_INLINE DecodeState(Arena& the_arena, const std::uint8_t* input,
                                     std::uint32_t max_depth, bool copies_strings)
      : arena(the_arena), depth_left(max_depth), copy_strings(copies_strings), input_(input) {}

  Arena& arena;
  std::uint32_t depth_left;
  bool copy_strings;

  Status status() const { return status_; }

  // Notes that the message which starts at `message` in the input ended without required field
  // `number`. That is no failure yet: a singular submessage may come in several parts, which are
  // merged, and a later part may bring the field.
  PROFWIRE_DETAIL_COLD void note_missing_required(std::uint32_t number,
                                                  const std::uint8_t* message) {
    if (lacked_required()) return;
    first_missing_required_ = number;
    first_missing_in_ = message;
  }
  bool lacked_required() const { return first_missing_required_ != 0; }

  // `found` is the result of check_required() on the whole decoded message. If it is a failure,
  // this makes it the status of the decode, and adds the offset that it lacks. That is the offset
  // from note_missing_required() if the field is the same, and `otherwise` if not.
  void confirm_missing_required(Status found, std::size_t otherwise) {
    if (found.ok()) return;
    const std::uint32_t number = found.field_number();
    status_ = number == first_missing_required_
                  ? Status(StatusCode::missing_required, offset_of(first_missing_in_), number)
                  : Status(found.code(), otherwise, number);
  }

  // Moves a value that a closed enum does not list to the unknown fields. `value` is what came
  // after the tag. False when the arena is full.
  template <CopyFunction Copy = copy_with_library>
  PROFWIRE_DETAIL_COLD bool keep_unknown_enum(UnknownFields& unknown, std::uint32_t tag,
                                              Cursor value) {
    std::uint8_t* const room =
        extend_unknown<Copy>(unknown, varint_size(tag) + value.left(), arena);
    if (room != nullptr) Copy(write_varint(room, tag), value.at, value.left());
    return room != nullptr;
  }

  // Copies a string into the arena, for the option copy_strings. Null when the arena is full.
  template <CopyFunction Copy = copy_with_library>
  PROFWIRE_DETAIL_NOINLINE const std::uint8_t* copy_text(const std::uint8_t* at, std::size_t size) {
    // ASan sees a read at the end of a literal, so there an empty string starts behind the NUL.
    if (size == 0) return reinterpret_cast<const std::uint8_t*>(&""[PROFWIRE_DETAIL_ASAN]);
    void* const copy = arena.allocate(size);
    if (copy != nullptr) Copy(copy, at, size);
    return static_cast<const std::uint8_t*>(copy);
  }

 protected:
  // Records a failure in the field that starts at `field`, within the message that starts at
  // `message`. `tag` is 0 if the tag itself is at fault.
  void set_status(StatusCode code, const std::uint8_t* message, const std::uint8_t* field,
                  std::uint32_t tag) {
    // Only a field of the outermost message can be cut off. One that runs past the end of a
    // submessage is malformed, since no further bytes could mend it.
    const bool cut_off = code == StatusCode::truncated || code == StatusCode::too_large;
    if (cut_off && message != input_) code = StatusCode::malformed;
    status_ = Status(code, offset_of(field), number_of(tag));
  }

 private:
  std::size_t offset_of(const std::uint8_t* at) const {
    return static_cast<std::size_t>(at - input_);
  }

  const std::uint8_t* input_;
  Status status_;
  std::uint32_t first_missing_required_ = 0;
  const std::uint8_t* first_missing_in_ = nullptr;
};

// The body of profwire::decode for both engines. `root` is the engine's way to clear, read and
// check a message of the outermost type.
template <class Root>
Status decode_root(Root root, Bytes input, void* message, Arena& arena,
                   const DecodeOptions& options) {
  root.clear(message);
  if (input.size() > max_message_size) return Status(StatusCode::too_large, max_message_size);

  const std::size_t mark = arena.used();
  const MemoryLimit limit(arena, memory_budget(options.max_memory, input.size()));
  typename Root::Decoder decoder(arena, input.begin(), options.max_depth, options.copy_strings);
  if (root.read(message, {input.begin(), input.end()}, decoder) && decoder.lacked_required() &&
      !options.allow_partial) {
    root.confirm_missing(message, decoder, input.size());
  }
  if (!decoder.status().ok()) {
    root.clear(message);
    arena.rewind(mark);
  }
  return decoder.status();
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
