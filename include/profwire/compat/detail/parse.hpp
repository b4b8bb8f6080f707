// Parses bytes into a stand-in. Each value goes straight from the wire to its member, since
// decoding a struct first would mean copying it.
#pragma once

#include <profwire/compat/detail/field_ops.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

#include <profwire/codec/detail/fast/read.hpp>
#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::compat {

// Each function returns false if the input is malformed. These schemas are not recursive, so only
// unknown groups can use up `depth_left`.
struct Parser : FieldAccess {
  // Writers put fields in the order of their numbers, so one round mostly reads a whole message.
  template <class Message>
  static bool merge(Bytes bytes, Message& into, std::uint32_t depth_left) {
    for (Cursor in{bytes.begin(), bytes.end()}; in.left() != 0;) {
      const std::uint8_t* const start = in.at;
      bool ok = true;
      for_each_field<Message>([&](auto field) PROFWIRE_DETAIL_INLINE_LAMBDA {
        using Field = decltype(field);
        while (ok && take_tag<Field>(in, Field::tag))
          ok = merge_value<Field>(in, into, depth_left - 1);
        if constexpr (Field::packable) {
          if (ok && take_tag<Field>(in, Field::packed_tag))
            ok = add_packed<Field>(in, storage_of(into, field));
        }
      });
      if (!ok) return false;
      if (in.at != start) continue;
      in.at = merge_unusual(Bytes(in.at, in.left()), into, depth_left);
      if (in.at == nullptr) return false;
    }
    return true;
  }

  // Merges all that is left of `input`, each field as soon as it has arrived. So what this holds
  // depends only on the longest field, and it stops reading at the first fault.
  template <class Message>
  static bool merge_stream(std::istream& input, Message& into, std::uint32_t depth_left) {
    constexpr std::size_t shortest_read = 1 << 14;
    std::string bytes;  // read, and not yet merged
    for (std::uint64_t merged = 0; input.good();) {
      // Doubling keeps the time linear, though an unfinished group is walked after each read.
      const std::size_t kept = bytes.size();
      const std::size_t more = (std::max)(kept, shortest_read);
      bytes.resize(kept + more);
      input.read(&bytes[kept], static_cast<std::streamsize>(more));
      bytes.resize(kept + static_cast<std::size_t>(input.gcount()));
      if (merged + bytes.size() > max_message_size) return false;
      if (!input.good()) break;

      Reader whole(Bytes(bytes), depth_left);
      while (whole.next()) continue;
      if (!whole.ok() && whole.code() != StatusCode::truncated) return false;
      if (!merge(Bytes(bytes.data(), whole.offset()), into, depth_left)) return false;
      merged += whole.offset();
      bytes.erase(0, whole.offset());
    }
    return input.eof() && merge(Bytes(bytes), into, depth_left);
  }

 private:
  static std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  // Merges the first field of `rest`, which is unknown or has a padded tag. Returns where it ends,
  // or null if it is malformed.
  template <class Message>
  PROFWIRE_DETAIL_NOINLINE static const std::uint8_t* merge_unusual(Bytes rest, Message& into,
                                                                    std::uint32_t depth_left) {
    Reader reader(rest, depth_left);
    if (!reader.next()) return nullptr;
    Cursor in{rest.begin(), reader.field().end()};
    std::uint32_t tag = 0;
    parse_tag(in, tag);
    bool is_known = false;
    for_each_field<Message>([&](auto field) {
      is_known |= tag == field.tag || (field.packable && tag == field.packed_tag);
    });
    if (is_known && *rest.begin() != tag) {
      const std::string plain = static_cast<char>(tag) + std::string(in.at, in.end);
      return merge(Bytes(plain), into, depth_left) ? in.end : nullptr;
    }
    unknown_fields(into).ensure()->append(text_of(reader.field()));
    return in.end;
  }

  // Steps over `tag` if it comes next. A number that a closed enum does not list counts as unknown.
  template <class Field>
  PROFWIRE_DETAIL_INLINE static bool take_tag(Cursor& in, std::uint32_t tag) {
    static_assert(Field::tag < 0x80, "Only tags of one byte are read");
    if (in.left() < 2 || *in.at != tag) return false;
    if constexpr (Field::Encoding::is_closed_enum) {
      static_assert(Field::is_singular, "add_packed() does not set unlisted values aside");
      typename Field::Value value{};
      Cursor ahead{in.at + 1, in.end};
      if (!read_number<Field>(ahead, value) || !detail::is_known_enum_value(value)) return false;
    }
    ++in.at;
    return true;
  }

  // In the functions below, `in` is at a value and has at least one byte left.

  template <class Field>
  PROFWIRE_DETAIL_INLINE static bool read_number(Cursor& in, typename Field::Value& value) {
    WireBits<Field::Encoding::type> bits = 0;
    if constexpr (Field::Encoding::wire_type == WireType::varint) {
      if (!fast::read_varint<fast::InlineVarints::two_bytes>(in, bits)) return false;
    } else {
      if (!fast::read_fixed(in, bits)) return false;
    }
    value = from_wire<Field::Encoding::type, typename Field::Value>(bits);
    return true;
  }

  template <class Field, class Message>
  PROFWIRE_DETAIL_INLINE static bool merge_value(Cursor& in, Message& into,
                                                 [[maybe_unused]] std::uint32_t depth_left) {
    auto& storage = storage_of(into, Field{});
    if constexpr (Field::shape == Shape::oneof) FieldOps::clear_other_cases<Field::number>(into);
    if constexpr (Field::Encoding::is_scalar) {
      typename Field::Value value{};
      if (!read_number<Field>(in, value)) return false;
      if constexpr (Field::is_singular) {
        storage = value;
      } else {
        storage.Add(value);
      }
      return true;
    } else {
      Cursor payload{};
      if (!fast::read_payload(in, payload)) return false;
      const Bytes bytes(payload.at, payload.left());
      if (Field::Encoding::checks_utf8 && !fast::is_utf8(bytes.data(), bytes.size())) return false;
      if constexpr (Field::shape == Shape::map) {
        return merge_entry(bytes, storage, depth_left);
      } else if constexpr (Field::Encoding::is_message && Field::is_singular) {
        return merge(bytes, *storage.ensure(), depth_left);
      } else if constexpr (Field::Encoding::is_message) {
        return merge(bytes, *storage.Add(), depth_left);
      } else if constexpr (Field::is_singular) {
        storage.set_text(text_of(bytes));
      } else {
        storage.Add()->assign(text_of(bytes));
      }
      return true;
    }
  }

  template <class Field, class Value>
  PROFWIRE_DETAIL_INLINE static bool add_packed(Cursor& in,
                                                google::protobuf::RepeatedField<Value>& list) {
    Cursor payload{};
    if (!fast::read_payload(in, payload)) return false;
    if constexpr (Field::Encoding::wire_type != WireType::varint && known_little_endian) {
      if (payload.left() % sizeof(Value) != 0) return false;
      Value* const to = list.AddNAlreadyReserved(static_cast<int>(payload.left() / sizeof(Value)));
      if (payload.left() != 0) copy_bytes(to, payload.at, payload.left());
    } else {
      for (Value value{}; payload.left() != 0; list.Add(value)) {
        if (!read_number<Field>(payload, value)) return false;
      }
    }
    return true;
  }

  // This reads the entry twice, as its key may come last. It replaces an earlier one of that key.
  template <class Map>
  static bool merge_entry(Bytes entry, Map& map, std::uint32_t depth_left) {
    const auto is_at = [](const Reader& reader, std::uint32_t number) {
      return reader.number() == number && reader.wire_type() == WireType::length_delimited;
    };
    Bytes key;
    Reader keys(entry, depth_left);
    while (keys.next()) {
      if (!is_at(keys, 1)) continue;
      key = keys.payload();
      if (!fast::is_utf8(key.data(), key.size())) return false;
    }
    auto& value = map[text_of(key)];
    value.Clear();
    for (Reader values(entry, depth_left); values.next();) {
      if (is_at(values, 2) && !merge(values.payload(), value, depth_left - 1)) return false;
    }
    return keys.ok();
  }
};

}  // namespace profwire::detail::compat
