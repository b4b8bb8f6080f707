// The table engine's encoder. Like the fast one it works from the last byte to the first, so that a
// submessage's length is known when it is needed, and so that both meet the same fault first.
#pragma once

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/features.hpp>
#include <profwire/fields/detail/table_of.hpp>
#include <profwire/fields/detail/table_values.hpp>
#include <profwire/wire/utf8.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

// As DecodeFeatures: null where no table within reach needs it.
struct EncodeFeatures {
  std::uint32_t (*neighbor_by_key)(const void* message, const TableField& field, std::uint32_t from,
                                   bool above);
  bool (*is_utf8)(const std::uint8_t* text, std::size_t size);
};

template <Features Has>
inline constexpr EncodeFeatures encode_features = {
    includes(Has, feature::maps) ? neighbor_by_key : nullptr,
    includes(Has, feature::utf8) ? is_utf8 : nullptr,
};

// Only sorting needs code for maps. With these, a program that never sets sort_maps does not link
// it.
template <class Message>
inline constexpr const EncodeFeatures& features_without_sorting =
    encode_features<features_of<Message> & ~feature::maps>;

// Writes a message so that it ends at buffer + room, or with no buffer only counts. The first
// failure is kept; after it no submessage is entered, and the walk runs out.
class Encoder {
 public:
  PROFWIRE_DETAIL_INLINE Encoder(const EncodeFeatures& features, const EncodeOptions& options,
                                 std::uint8_t* buffer, std::size_t room)
      : features_(features), options_(options), buffer_(buffer), room_(room) {}

  // What is left before the bytes. It stays at 0 once something has not fitted.
  std::size_t room() const { return room_; }
  Status status() const { return Status(code_, 0, number_); }

  PROFWIRE_DETAIL_NOINLINE void write_message(MessageTable table, const void* message) {
    // The fast engine checks a message's required fields before it writes any field, so a missing
    // one is reported ahead of any fault inside the message. To match that in one pass, a missing
    // field here overwrites any failure that came since this line. The walk goes backwards, so the
    // lowest missing number is the one that stays.
    const bool was_ok = code_ == StatusCode::ok;
    if (!table.is_map_entry() && !table.unknown_fields(message).empty()) {
      const Bytes unknown = table.unknown_fields(message).bytes();
      write_bytes(unknown.data(), unknown.size());
    }
    for (std::uint32_t index = table.field_count(); index != 0;) {
      const TableField field = table.field(--index);
      const Values values = values_of(message, field);
      if (values.count != 0) {
        write_field(message, field, values);
      } else if (field.required && was_ok && !options_.allow_partial) {
        code_ = StatusCode::missing_required;
        number_ = field.number;
      }
    }
  }

 private:
  PROFWIRE_DETAIL_INLINE void write_field(const void* message, const TableField& field,
                                          Values values) {
    const bool sorted = field.shape == Shape::map && options_.sort_maps;
    std::size_t end = room_;
    std::uint32_t position = no_entry;
    for (std::uint32_t left = values.count; left != 0;) {
      --left;
      position = sorted ? features_.neighbor_by_key(message, field, position, false) : left;
      write_value(field, values.at(field, position));
      // The elements of a packed list share one tag and one length.
      if (field.packed && left != 0) continue;
      const WireType wire_type = field.packed ? WireType::length_delimited : field.wire_type;
      if (wire_type == WireType::length_delimited) write_number(WireType::varint, end - room_);
      write_number(WireType::varint, make_tag(field.number, wire_type));
      end = room_;
    }
  }

  // With no tag or length before it.
  PROFWIRE_DETAIL_INLINE void write_value(const TableField& field, const void* value) {
    if (!field.holds_messages()) {
      write_scalar(field, value);
    } else if (options_.max_depth != 0 && code_ == StatusCode::ok) {
      --options_.max_depth;
      write_message(submessage_table(field), value);
      ++options_.max_depth;
    } else {
      fail(StatusCode::too_deep, field.number);
    }
  }

  // A number or a string. Out of line, it takes no room in the frame of each level.
  PROFWIRE_DETAIL_NOINLINE void write_scalar(const TableField& field, const void* value) {
    if (field.holds_numbers()) {
      const std::uint64_t bits = load_number(field.encoding, value);
      write_number(field.wire_type, number_to_wire(field.encoding, bits));
    } else {
      const Str text = load_as<Str>(value);
      if (field.checked && !features_.is_utf8(bytes_of(text), text.size())) {
        fail(StatusCode::invalid_utf8, field.number);
      }
      write_bytes(bytes_of(text), text.size());
    }
  }

  PROFWIRE_DETAIL_NOINLINE void write_number(WireType type, std::uint64_t bits) {
    if (bits < 0x80 && type == WireType::varint && room_ != 0 && buffer_ != nullptr) {
      buffer_[--room_] = static_cast<std::uint8_t>(bits);  // most tags, lengths and numbers
      return;
    }
    std::uint8_t bytes[max_varint_size];
    std::size_t size = type == WireType::fixed32 ? 4 : 8;
    if (type == WireType::varint) {
      size = static_cast<std::size_t>(write_varint(bytes, bits) - bytes);
    } else {
      store_little(bytes, bits);
    }
    write_bytes(bytes, size);
  }

  PROFWIRE_DETAIL_NOINLINE void write_bytes(const std::uint8_t* bytes, std::size_t size) {
    if (size > room_) {
      room_ = 0;
      if (buffer_ != nullptr) fail(StatusCode::buffer_too_small, 0);
      return;
    }
    room_ -= size;
    if (buffer_ != nullptr) copy_with_loop(buffer_ + room_, bytes, size);
  }

  PROFWIRE_DETAIL_COLD void fail(StatusCode code, std::uint32_t number) {
    if (code_ != StatusCode::ok) return;
    code_ = code;
    number_ = number;
  }

  const EncodeFeatures& features_;
  EncodeOptions options_;  // its max_depth is what is left at this point of the message
  std::uint8_t* buffer_;
  std::size_t room_;
  StatusCode code_ = StatusCode::ok;
  std::uint32_t number_ = 0;
};

PROFWIRE_DETAIL_NOINLINE Result<std::size_t> count_bytes(MessageTable table,
                                                         const EncodeFeatures& features,
                                                         const void* message,
                                                         const EncodeOptions& options) {
  EncodeOptions unsorted = options;
  unsorted.sort_maps = false;
  Encoder encoder(features, unsorted, nullptr, SIZE_MAX);
  encoder.write_message(table, message);
  const std::size_t size = SIZE_MAX - encoder.room();
  if (!encoder.status().ok()) return encoder.status();
  if (size > max_message_size) return Status(StatusCode::too_large);
  return size;
}

PROFWIRE_DETAIL_NOINLINE Result<std::size_t> write_to(const MutableBytes& output,
                                                      MessageTable table,
                                                      const EncodeFeatures& features,
                                                      const void* message,
                                                      const EncodeOptions& options) {
  const std::size_t room = usable_room(output);
  std::uint8_t no_output = 0;  // a null buffer would only count
  std::uint8_t* const buffer = room != 0 ? output.data() : &no_output;
  Encoder encoder(features, options, buffer, room);
  encoder.write_message(table, message);
  if (!encoder.status().ok()) return encode_failure(encoder.status(), room);
  const std::size_t size = room - encoder.room();
  copy_with_loop(buffer, buffer + encoder.room(), size);
  return size;
}

template <class Message>
PROFWIRE_DETAIL_INLINE Result<std::size_t> encoded_size(const Message& message,
                                                        const EncodeOptions& options) {
  const EncodeFeatures& features = features_without_sorting<Message>;
  return table::count_bytes(table_of<Message>(), features, &message, options);
}

template <class Message>
PROFWIRE_DETAIL_INLINE Result<std::size_t> encode(const Message& message, MutableBytes output,
                                                  const EncodeOptions& options) {
  const EncodeFeatures& features =
      options.sort_maps ? encode_features<features_of<Message>> : features_without_sorting<Message>;
  return table::write_to(output, table_of<Message>(), features, &message, options);
}

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
