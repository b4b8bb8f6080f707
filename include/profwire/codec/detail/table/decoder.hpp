// The table engine's decoder: one loop that reads a field, looks its number up, and stores it.
#pragma once

#include <profwire/codec/detail/decode_state.hpp>
#include <profwire/fields/detail/table_values.hpp>
#include <profwire/wire/detail/skip.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

class Decoder;

// The code for the features that not every schema has, which is in decode.hpp. The decoder calls it
// through these pointers, and a pointer is null if no table that the decoder can reach has the
// feature. So there is one decoder, and the linker drops what no message needs.
struct DecodeFeatures {
  bool (*read_entry)(Decoder& decoder, MessageTable table, void* message, std::size_t room);
  bool (*read_packed)(Decoder& decoder, MessageTable table, void* message);
  bool (*read_closed_enum)(Decoder& decoder, MessageTable table, void* message);
  bool (*is_utf8)(const std::uint8_t* text, std::size_t size);
  void (*note_missing)(Decoder& decoder, MessageTable table, const void* message,
                       const std::uint8_t* begin);
  void (*confirm_missing)(Decoder& decoder, MessageTable table, const void* message,
                          std::size_t input_size);
};

// One field as it stands in the input. It ends at Decoder::in.
struct WireField {
  const std::uint8_t* message;  // where its message starts
  const std::uint8_t* start;
  const std::uint8_t* value;  // where its tag ends
  std::uint32_t tag;
  std::uint64_t bits;  // as parse_value gives them
};

// Each function that returns bool gives false on failure, and has then set the status.
class Decoder : public DecodeState {
 public:
  using DecodeState::DecodeState;

  const DecodeFeatures* features;
  Cursor in;  // what is left of the innermost message
  // The field that is being read, and its declaration. They are here and not on the stack, to keep
  // the frame of each level small, so reading a submessage overwrites them.
  WireField wire;
  TableField field;

  // Merges `in` into the message.
  PROFWIRE_DETAIL_NOINLINE bool read_message(MessageTable table, void* message) {
    const std::uint8_t* const begin = in.at;
    std::size_t left_in_block = 0;
    for (std::uint32_t index = 0; in.left() != 0;) {
      wire.message = begin;
      const StatusCode code = parse_field();
      if (code != StatusCode::ok) return fail(code);
      const bool known = table.find(number_of(wire.tag), index);
      if (known && store_simple_number(message, table.word_at(index), wire.tag, wire.bits)) {
        ++index;  // it is unlikely to come again
        continue;
      }
      if (known) table.unpack(index, field);
      const WireType wire_type = wire_type_of(wire.tag);
      bool ok = false;
      if (known && wire_type == field.wire_type) {
        ok = field.holds_numbers() ? read_number(table, message)
                                   : read_delimited(table, message, left_in_block);
      } else if (known && field.shape == Shape::repeated &&
                 wire_type == WireType::length_delimited) {
        ok = features->read_packed(*this, table, message);
      } else {
        ok = table.is_map_entry() || keep_unknown(table.unknown_fields(message));
      }
      if (!ok) return false;
    }
    if (table.has_required()) features->note_missing(*this, table, message, begin);
    return true;
  }

  // Pre: `wire` is length-delimited.
  PROFWIRE_DETAIL_INLINE Cursor payload() const { return {in.at - wire.bits, in.at}; }

  // Reads the payload into a message of the type that `field` holds.
  PROFWIRE_DETAIL_INLINE bool read_submessage(void* submessage) {
    if (depth_left == 0) return fail(StatusCode::too_deep);
    const std::uint8_t* const outer_end = in.end;
    in = payload();
    --depth_left;
    const bool ok = read_message(submessage_table(field), submessage);
    ++depth_left;
    in.end = outer_end;
    return ok;
  }

  PROFWIRE_DETAIL_INLINE bool read_number(MessageTable table, void* message) {
    return field.checked ? features->read_closed_enum(*this, table, message) : add_number(message);
  }

  // Sets or appends wire.bits, with no check.
  PROFWIRE_DETAIL_NOINLINE bool add_number(void* message) {
    void* const value = prepare_value(message, field, arena);
    if (value == nullptr) return fail_to_allocate();
    store_number(value, field.value_size, number_from_wire(field.encoding, wire.bits));
    return true;
  }

  PROFWIRE_DETAIL_COLD bool fail(StatusCode code) {
    set_status(code, wire.message, wire.start, wire.tag);
    return false;
  }
  PROFWIRE_DETAIL_COLD bool fail_to_allocate() { return fail(MemoryLimit::failure(arena)); }

 private:
  // Steps over one field, which becomes `wire`.
  PROFWIRE_DETAIL_INLINE StatusCode parse_field() {
    wire.start = in.at;
    wire.tag = *in.at;
    if (wire.tag < 0x80 && is_valid_tag(wire.tag)) {
      ++in.at;
    } else if (const StatusCode code = parse_tag(in, wire.tag); code != StatusCode::ok) {
      return code;
    }
    wire.value = in.at;
    return is_group_tag(wire.tag) ? skip_value(in, wire.tag, depth_left)
                                  : parse_value(in, wire_type_of(wire.tag), wire.bits);
  }

  PROFWIRE_DETAIL_INLINE bool keep_unknown(UnknownFields& unknown) {
    const auto size = static_cast<std::size_t>(in.at - wire.start);
    std::uint8_t* const room = extend_unknown<copy_with_loop>(unknown, size, arena);
    if (room == nullptr) return fail_to_allocate();
    copy_with_loop(room, wire.start, size);
    return true;
  }

  // The number of fields in the repeated block that starts with `wire`. Both engines end a block
  // in the same place, so that they take the same from the arena.
  PROFWIRE_DETAIL_NOINLINE std::size_t count_block() const {
    const std::size_t tag_size = short_tag_size(wire.tag);
    Cursor rest{in.at, in.end};
    std::size_t count = 1;
    std::uint64_t bits;
    while (parse_varint(rest, tag_size, bits) == StatusCode::ok && bits == wire.tag &&
           parse_value(rest, WireType::length_delimited, bits) == StatusCode::ok) {
      ++count;
    }
    return count;
  }

  // A string, a submessage or an entry. A list or a map gets room for a whole block at once.
  PROFWIRE_DETAIL_INLINE bool read_delimited(MessageTable table, void* message,
                                             std::size_t& left_in_block) {
    std::size_t room = 1;
    if (!field.is_singular()) {
      if (left_in_block == 0) room = left_in_block = count_block();
      --left_in_block;
    }
    if (field.shape == Shape::map) return features->read_entry(*this, table, message, room);
    void* const value = prepare_value(message, field, arena, room);
    if (value == nullptr) return fail_to_allocate();
    return field.holds_messages() ? read_submessage(value) : read_text(value);
  }

  PROFWIRE_DETAIL_INLINE bool read_text(void* value) {
    const std::uint8_t* text = payload().at;
    const auto size = static_cast<std::size_t>(wire.bits);
    if (field.checked && !features->is_utf8(text, size)) return fail(StatusCode::invalid_utf8);
    if (copy_strings) text = copy_text<copy_with_loop>(text, size);
    store_as(value, make_str(text, size));
    return text != nullptr || fail_to_allocate();
  }
};

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
