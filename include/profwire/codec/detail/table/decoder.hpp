// The table engine's decoder: one loop that reads a field, looks its number up, and stores it.
#pragma once

#include <profwire/codec/detail/decode_state.hpp>
#include <profwire/fields/detail/table_values.hpp>
#include <profwire/wire/detail/skip.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

class Decoder;

// The code for the features that not every schema has, which is in decode_features.hpp. The
// decoder calls it through these pointers, and a pointer is null if no table that the decoder can
// reach has the feature. So there is one decoder, and the linker drops what no message needs.
struct DecodeFeatures {
  bool (*read_entry)(Decoder& decoder, MessageTable table, void* message, std::size_t block_size);
  bool (*read_packed)(Decoder& decoder, MessageTable table, void* message);
  bool (*read_closed_enum)(Decoder& decoder, MessageTable table, void* message);
  bool (*is_utf8)(const std::uint8_t* text, std::size_t size);
  void (*note_missing)(Decoder& decoder, MessageTable table, const void* message,
                       const std::uint8_t* begin);
  void (*confirm_missing)(Decoder& decoder, MessageTable table, const void* message,
                          std::size_t input_size);
};

// One field as it stands in the input.
struct WireField {
  const std::uint8_t* message;  // where its message starts
  const std::uint8_t* start;
  std::uint32_t tag;
  Cursor value;        // all that follows the tag
  std::uint64_t bits;  // as parse_value gives them

  // Pre: it is length-delimited.
  Cursor payload() const { return {value.end - bits, value.end}; }
};

// Each function that returns bool gives false on failure, and has then set the status.
class Decoder : public DecodeState {
 public:
  using DecodeState::DecodeState;

  const DecodeFeatures* features;
  // The field that is being read, and its declaration. They are here and not on the stack, to keep
  // the frame of each level small, so reading a submessage overwrites them.
  WireField wire;
  TableField field;

  // Merges `in` into the message.
  PROFWIRE_DETAIL_NOINLINE bool read_message(MessageTable table, void* message, Cursor in) {
    const std::uint8_t* const begin = in.at;
    const std::uint8_t* block_end = begin;
    for (std::uint32_t index = 0; in.left() != 0;) {
      wire.message = begin;
      if (!parse_field(in)) return false;
      const bool known = table.find(number_of(wire.tag), index);
      if (known && store_simple_number(message, table.word_at(index), wire.tag, wire.bits)) {
        ++index;  // it is unlikely to come again
        continue;
      }
      if (known) table.unpack(index, field);
      bool ok = false;
      if (known && wire.tag == field.tag()) {
        // A list of strings, messages or entries gets room for a whole block of them at once.
        const bool starts_block =
            !field.is_singular() && !field.holds_numbers() && wire.start >= block_end;
        ok = read_value(table, message, starts_block ? count_block(in, block_end) : 0);
      } else if (known && field.shape == Shape::repeated &&
                 wire_type_of(wire.tag) == WireType::length_delimited) {
        ok = features->read_packed(*this, table, message);
      } else {
        const Bytes bytes(wire.start, static_cast<std::size_t>(in.at - wire.start));
        ok = table.is_map_entry() ||
             append_unknown<copy_with_loop>(table.unknown_fields(message), bytes, arena) ||
             fail_to_allocate();
      }
      if (!ok) return false;
    }
    if (table.has_required()) features->note_missing(*this, table, message, begin);
    return true;
  }

  // Reads the payload of `wire` into a message of the type that `field` holds.
  PROFWIRE_DETAIL_INLINE bool read_submessage(void* submessage) {
    if (depth_left == 0) return fail(StatusCode::too_deep);
    --depth_left;
    const bool ok = read_message(submessage_table(field), submessage, wire.payload());
    ++depth_left;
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
  static constexpr bool is_valid_one_byte_tag(std::uint32_t byte) {
    return byte < 0x80 && number_of(byte) != 0 && wire_type_of(byte) <= WireType::fixed32;
  }

  // Steps over one field, which becomes `wire`.
  PROFWIRE_DETAIL_INLINE bool parse_field(Cursor& in) {
    wire.start = in.at;
    StatusCode code = StatusCode::ok;
    wire.tag = *in.at;
    if (is_valid_one_byte_tag(wire.tag)) {
      ++in.at;
    } else {
      code = parse_tag(in, wire.tag);
    }
    wire.value.at = in.at;
    if (code != StatusCode::ok) {
      wire.tag = 0;
    } else if (is_group_tag(wire.tag)) {
      code = skip_value(in, wire.tag, depth_left);
    } else {
      code = parse_value(in, wire_type_of(wire.tag), wire.bits);
    }
    wire.value.end = in.at;
    return code == StatusCode::ok || fail(code);
  }

  // The number of fields in the repeated block that starts with `wire`, which `in` is just past.
  // Both engines end a block in the same place, so that they take the same from the arena.
  PROFWIRE_DETAIL_NOINLINE std::size_t count_block(Cursor in, const std::uint8_t*& end) const {
    for (std::size_t count = 1;; ++count) {
      end = in.at;
      std::uint32_t tag = 0;
      std::uint64_t length = 0;
      if (parse_tag(in, tag) != StatusCode::ok || tag != wire.tag ||
          static_cast<std::size_t>(in.at - end) != short_tag_size(tag) ||
          parse_value(in, WireType::length_delimited, length) != StatusCode::ok) {
        return count;
      }
    }
  }

  // `block_size` is 0 unless this value starts a block.
  PROFWIRE_DETAIL_INLINE bool read_value(MessageTable table, void* message,
                                         std::size_t block_size) {
    if (field.holds_numbers()) return read_number(table, message);
    if (field.shape == Shape::map) return features->read_entry(*this, table, message, block_size);
    if (block_size != 0 && !reserve_more<copy_with_loop>(list_of(message, field),
                                                         block_size,
                                                         field.value_size,
                                                         arena)) {
      return fail_to_allocate();
    }
    void* const value = prepare_value(message, field, arena);
    if (value == nullptr) return fail_to_allocate();
    return field.holds_messages() ? read_submessage(value) : read_text(value);
  }

  PROFWIRE_DETAIL_INLINE bool read_text(void* value) {
    const std::uint8_t* text = wire.payload().at;
    const auto size = static_cast<std::size_t>(wire.bits);
    if (field.checked && !features->is_utf8(text, size)) return fail(StatusCode::invalid_utf8);
    if (copy_strings) text = copy_text<copy_with_loop>(text, size);
    store_as(value, make_str(text, size));
    return text != nullptr || fail_to_allocate();
  }
};

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
