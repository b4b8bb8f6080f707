// Starts the table engine's decoder, with the parts of it that a program links only if its messages
// need them. Each part is called when a field has been parsed into Decoder::wire, and its
// declaration unpacked into Decoder::field. `message` is the message that has that field.
#pragma once

#include <profwire/codec/detail/table/decoder.hpp>
#include <profwire/codec/detail/table/required.hpp>
#include <profwire/fields/detail/features.hpp>
#include <profwire/fields/detail/table_values.hpp>
#include <profwire/wire/utf8.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

inline void note_missing(Decoder& decoder, MessageTable table, const void* message,
                         const std::uint8_t* begin) {
  if (const std::uint32_t number = first_missing(table, message)) {
    decoder.note_missing_required(number, begin);
  }
}

inline void confirm_missing(Decoder& decoder, MessageTable table, const void* message,
                            std::size_t input_size) {
  decoder.confirm_missing_required(check_required(table, message, decoder.depth_left), input_size);
}

// Moves the present field to the unknown fields. That is what proto2 does with a number that a
// closed enum does not list, and with a map's entry that has such a value.
inline bool keep_as_unknown(Decoder& decoder, MessageTable table, void* message) {
  UnknownFields& unknown = table.unknown_fields(message);
  const Cursor value{decoder.wire.value, decoder.in.at};
  return decoder.keep_unknown_enum<copy_with_loop>(unknown, decoder.wire.tag, value) ||
         decoder.fail_to_allocate();
}

// Inside a map's entry the number is always stored, and read_checked_entry() tests it afterwards,
// since an entry may have several values, of which the last counts.
inline bool read_closed_enum(Decoder& decoder, MessageTable table, void* message) {
  const bool stored = table.is_map_entry() || is_known_enum_value(decoder.field, decoder.wire.bits);
  return stored ? decoder.add_number(message) : keep_as_unknown(decoder, table, message);
}

inline bool read_packed(Decoder& decoder, MessageTable table, void* message) {
  const TableField& field = decoder.field;
  WireField& wire = decoder.wire;
  Cursor& in = decoder.in;
  const std::uint8_t* const outer_end = in.end;
  in = decoder.payload();
  // Count the elements first, to allocate once. This avoids a division, for which some cores would
  // link a helper.
  std::size_t count = 0;
  bool whole = true;
  for (std::size_t size = 0; size != in.left();) {
    const std::uint8_t byte = in.at[size++];
    whole =
        field.wire_type == WireType::varint ? byte < 0x80 : (size & (field.value_size - 1)) == 0;
    count += whole ? 1 : 0;
  }
  if (!whole) return decoder.fail(StatusCode::malformed);
  RawList& list = list_of(message, field);
  const std::size_t most = list.size + count;
  if (!reserve_more<copy_with_loop>(list, count, field.value_size, decoder.arena)) {
    return decoder.fail_to_allocate();
  }
  // From here on each element stands for a field of its own.
  wire.tag = field.tag();
  while (in.left() != 0) {
    wire.value = in.at;
    if (parse_value(in, field.wire_type, wire.bits) != StatusCode::ok) {
      return decoder.fail(StatusCode::malformed);
    }
    if (!decoder.read_number(table, message)) return false;
  }
  in.end = outer_end;
  // A closed enum may have set some aside.
  mark_end_for_asan(list, most, list.size, field.value_size);
  return true;
}

// An entry that had no value holds an empty message, whose required fields are not checked yet.
PROFWIRE_DETAIL_INLINE void note_missing_in_entry(Decoder& decoder, const TableField& value,
                                                  const void* entry, const std::uint8_t* begin) {
  if (!value.holds_messages() || !submessage_table(value).has_required()) return;
  decoder.features->note_missing(decoder, submessage_table(value), member_of(entry, value), begin);
}

// An entry is decoded in the spare room past the map's end, and then either stays there or replaces
// the one that has its key. The map first gets room for `room` more entries.
PROFWIRE_DETAIL_INLINE bool read_into_spare_room(Decoder& decoder, const TableMap& map,
                                                 std::size_t room) {
  return map.reserve_more(room, decoder.arena) ? decoder.read_submessage(map.start_entry())
                                               : decoder.fail_to_allocate();
}

inline bool read_entry(Decoder& decoder, MessageTable /*table*/, void* message, std::size_t room) {
  const TableMap map(message, decoder.field);
  if (!read_into_spare_room(decoder, map, room)) return false;
  map.insert_entry();
  return true;
}

// The same where the value may be a closed enum, or a message with required fields.
inline bool read_checked_entry(Decoder& decoder, MessageTable table, void* message,
                               std::size_t room) {
  const TableMap map(message, decoder.field);
  const MessageTable entry_table = submessage_table(decoder.field);
  const WireField wire = decoder.wire;
  if (!read_into_spare_room(decoder, map, room)) return false;

  const void* const entry = map.next_entry();
  TableField& value = decoder.field;
  entry_table.unpack(1, value);
  note_missing_in_entry(decoder, value, entry, decoder.in.at - wire.bits);
  if (value.is_closed_enum() &&
      !is_known_enum_value(value, load_as<std::uint32_t>(member_of(entry, value)))) {
    map.index().poison_next();
    decoder.wire = wire;
    return keep_as_unknown(decoder, table, message);
  }
  map.insert_entry();
  return true;
}

template <Features Has>
constexpr decltype(&read_entry) entry_reader() {
  if (!includes(Has, feature::maps)) return nullptr;
  return includes(Has, feature::closed_enums | feature::required) ? read_checked_entry : read_entry;
}

template <Features Has>
inline constexpr DecodeFeatures decode_features = {
    entry_reader<Has>(),
    includes(Has, feature::number_lists) ? read_packed : nullptr,
    includes(Has, feature::closed_enums) ? read_closed_enum : nullptr,
    includes(Has, feature::utf8) ? is_utf8 : nullptr,
    includes(Has, feature::required) ? note_missing : nullptr,
    includes(Has, feature::required) ? confirm_missing : nullptr,
};

// The entry points follow. fast/decode.hpp has the same ones.

// What decode_root needs of a message's type.
struct Root {
  using Decoder = table::Decoder;

  MessageTable table;
  const DecodeFeatures* features;

  PROFWIRE_DETAIL_INLINE void clear(void* message) const { zero_with_loop(message, table.size()); }
  PROFWIRE_DETAIL_INLINE bool read(void* message, Cursor in, Decoder& decoder) const {
    decoder.features = features;
    decoder.in = in;
    return decoder.read_message(table, message);
  }
  PROFWIRE_DETAIL_INLINE void confirm_missing(const void* message, Decoder& decoder,
                                              std::size_t input_size) const {
    if (features->confirm_missing == nullptr) return;  // no field is required
    features->confirm_missing(decoder, table, message, input_size);
  }
};

template <class Message>
PROFWIRE_DETAIL_INLINE Root root_for() {
  return {table_of<Message>(), &decode_features<features_of<Message>>};
}

// For scan(): decodes `in` as one element of the list, or one entry of the map, into `storage`.
template <class Field>
bool read_element(void* storage, Cursor in, Decoder& decoder) {
  constexpr TableField field = table_field_of<Field>();
  const Root root{submessage_table(field), &decode_features<features_of_element<Field>>};
  root.clear(storage);
  if (!root.read(storage, in, decoder)) return false;
  if constexpr (Field::shape == Shape::map && reaches_required<typename Field::Value>) {
    note_missing_in_entry(decoder, value_field_of(field), storage, in.at);
  }
  return true;
}

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
