// The entry points of the table engine's decoder. fast/decode.hpp has the same ones.
#pragma once

#include <profwire/codec/detail/table/decode_features.hpp>
#include <profwire/fields/detail/table_of.hpp>

namespace profwire::detail::table {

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
