// The table engine's part of the streaming writer: a struct, first field first. For a large
// schema this takes under half the flash of typed code.
#pragma once

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/codec/detail/table/required.hpp>

namespace profwire::detail::table {

struct Streamer {
  const EncodeFeatures& features;
  // Null where no table within reach has a required field.
  decltype(&table::first_missing) first_missing;

  PROFWIRE_DETAIL_NOINLINE void stream_message(StreamOutput& out, MessageTable table,
                                               const void* message) const {
    if (table.has_required()) out.check_required(first_missing(table, message));
    for (std::uint32_t i = 0; i != table.field_count(); ++i) {
      const TableField field = table.field(i);
      if (field.packed) {
        const auto payload = [&](StreamOutput& inner) { stream_values(inner, field, message); };
        out.delimited(make_tag(field.number, WireType::length_delimited),
                      Delimited::omitted_if_empty,
                      erase_as<Payload>(payload));
      } else {
        stream_values(out, field, message);
      }
    }
    if (table.is_map_entry()) return;
    const Bytes unknown = table.unknown_fields(message).bytes();
    out.raw(0, unknown.data(), unknown.size());
  }

  void stream_values(StreamOutput& out, const TableField& field, const void* message) const {
    const Values values = values_of(message, field);
    const bool sorted = field.shape == Shape::map && out.options.sort_maps;
    std::uint32_t position = no_entry;
    for (std::uint32_t done = 0; done != values.count && out.ok(); ++done) {
      position = sorted ? features.neighbor_by_key(message, field, position, true) : done;
      stream_value(out, field, values.at(field, position));
    }
  }

  PROFWIRE_DETAIL_INLINE void stream_value(StreamOutput& out, const TableField& field,
                                           const void* value) const {
    const std::uint32_t tag = field.packed ? 0 : field.tag();
    if (field.holds_messages()) {
      const auto payload = [this, below = submessage_table(field), value](StreamOutput& inner) {
        stream_message(inner, below, value);
      };
      out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
    } else if (field.holds_numbers()) {
      const std::uint64_t bits = load_number(field.encoding, value);
      if (field.wire_type == WireType::varint) {
        out.varint(tag, number_to_wire(field.encoding, bits));
      } else if (field.wire_type == WireType::fixed32) {
        out.fixed(tag, static_cast<std::uint32_t>(bits));
      } else {
        out.fixed(tag, bits);
      }
    } else {
      const auto text = load_as<Str>(value);
      if (field.checked && !features.is_utf8(bytes_of(text), text.size())) {
        out.fail(StatusCode::invalid_utf8, field.number);
      }
      out.text(tag, bytes_of(text), text.size());
    }
  }
};

template <class Message>
void stream_struct(StreamOutput& out, const Message& message) {
  const Streamer streamer{encode_features<features_of<Message>>,
                          reaches_required<Message> ? first_missing : nullptr};
  streamer.stream_message(out, table_of<Message>(), &message);
}

}  // namespace profwire::detail::table
