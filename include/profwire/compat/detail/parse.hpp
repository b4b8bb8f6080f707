// Parses bytes into a stand-in: decode() reads them into profwire's struct, and the values are
// copied from there.
#pragma once

#include <profwire/compat/detail/field_ops.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <type_traits>

#include <profwire/codec/decode.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::compat {
inline namespace PROFWIRE_DETAIL_ENGINE {

struct Parser : FieldAccess {
  // Merges the encoded message `bytes` into `into`. Returns false if it is malformed.
  //
  // Parsing merges one field after another, so a long message can be split between any two fields.
  // This decodes pieces of about longest_piece bytes into an arena on the stack, and copies each
  // while it is in the cache. A longer field goes straight into the stand-in. One arena for the
  // whole input would take four times its size, and such large blocks slow down malloc for the
  // stand-ins' small ones.
  template <class Message>
  static bool merge(Bytes bytes, Message& into, std::uint32_t depth_left) {
    // A message with a oneof is split at every field. A decoded piece would not show that one case
    // had replaced another within it, which must clear the earlier case in `into`.
    constexpr std::size_t longest = has_oneof(FieldsOf<StructOf<Message>>{}) ? 0 : longest_piece;
    Cursor rest{bytes.begin(), bytes.end()};  // what is yet to be merged
    for (Cursor in = rest; rest.left() > longest;) {
      const std::uint8_t* const field = in.at;
      Cursor payload{};
      if (!step_over_field(in, payload, depth_left)) break;  // decode() will find the fault
      if (in.at <= rest.at + longest) continue;
      // This field would make the piece too long, so merge what comes before it.
      bool ok = merge_piece({rest.at, field}, into, depth_left);
      rest.at = field;
      if (ok && payload.left() > longest) {
        for_each_field<Message>([&](auto declared) {
          using Field = decltype(declared);
          if constexpr (Field::Encoding::is_message || (Field::packed && known_little_endian)) {
            if (Field::number != number_of(*field)) return;
            ok = merge_long_field(payload, into, declared, depth_left);
            rest.at = in.at;
          }
        });
      }
      if (!ok) return false;
    }
    return merge_piece(rest, into, depth_left);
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

      const Bytes all(bytes);
      std::size_t whole = 0;  // the size of the fields that are complete
      for (Cursor in{all.begin(), all.end()}, payload{}; step_over_field(in, payload, depth_left);)
        whole = all.size() - in.left();
      Reader rest(Bytes(all.data() + whole, all.size() - whole), depth_left);
      if (!rest.next() && !rest.ok() && rest.code() != StatusCode::truncated) return false;
      if (!merge(Bytes(all.data(), whole), into, depth_left)) return false;
      merged += whole;
      bytes.erase(0, whole);
    }
    return input.eof() && merge(Bytes(bytes), into, depth_left);
  }

 private:
  // The structs of real profiles take up to six times their encoded size. A piece that needs more
  // than this arena is decoded again on the heap.
  static constexpr std::size_t longest_piece = 1024;
  static constexpr std::size_t piece_arena_size = 8 * longest_piece;

  template <class... Fields>
  static constexpr bool has_oneof(FieldList<Fields...> /*fields*/) {
    return ((Fields::shape == Shape::oneof) || ...);
  }

  // Moves `in` past one field. Returns false at the end or on malformed input. It sets `payload`
  // only for a length-delimited field with a one-byte tag, which every submessage in these schemas
  // has.
  PROFWIRE_DETAIL_INLINE static bool step_over_field(Cursor& in, Cursor& payload,
                                                     std::uint32_t depth_left) {
    if (in.left() >= 2 && *in.at < 0x80 && wire_type_of(*in.at) == WireType::length_delimited) {
      ++in.at;
      return fast::read_payload(in, payload);
    }
    Reader reader(Bytes(in.at, in.left()), depth_left);
    if (!reader.next()) return false;
    in.at = reader.field().end();
    return true;
  }

  template <class Message, class Field>
  static bool merge_long_field(Cursor payload, Message& into, Field field,
                               std::uint32_t depth_left) {
    const Bytes bytes(payload.at, payload.left());
    if constexpr (Field::shape == Shape::map) {
      return merge_entry(bytes, storage_of(into, field), depth_left - 1);
    } else if constexpr (Field::packed) {
      return add_packed<typename Field::Encoding>(payload, storage_of(into, field));
    } else {
      return merge(bytes, next_value(into, field), depth_left - 1);
    }
  }

  // This reads the entry twice, as its key may come last.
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
    auto& value = empty_value(map, {reinterpret_cast<const char*>(key.data()), key.size()});
    for (Reader values(entry, depth_left); values.next();) {
      if (is_at(values, 2) && !merge(values.payload(), value, depth_left - 1)) return false;
    }
    return keys.ok();
  }

  // An entry replaces an earlier one of its key.
  template <class Map>
  static typename Map::mapped_type& empty_value(Map& map, std::string_view key) {
    auto& value = map[key];
    value.Clear();
    return value;
  }

  // Pre: known_little_endian.
  template <class Encoding, class List>
  static bool add_packed(Cursor payload, List& list) {
    static_assert(!Encoding::is_closed_enum,
                  "Unlisted values would have to go to the unknown fields");
    using Value = typename Encoding::Value;
    if constexpr (Encoding::wire_type == WireType::varint) {
      for (std::uint64_t bits = 0; payload.left() != 0;
           list.Add(from_wire<Encoding::type, Value>(bits))) {
        if (!fast::read_varint(payload, bits)) return false;
      }
    } else {
      if (payload.left() % sizeof(Value) != 0) return false;
      Value* const to = list.AddNAlreadyReserved(static_cast<int>(payload.left() / sizeof(Value)));
      copy_bytes(to, payload.at, payload.left());
    }
    return true;
  }

  // Returns the string or submessage that the field's next value goes into: a new element of a
  // repeated field, or the one value of a singular field.
  template <class Message, class Field>
  PROFWIRE_DETAIL_INLINE static auto& next_value(Message& message, Field field) {
    if constexpr (Field::shape == Shape::oneof) FieldOps::clear_other_cases<Field::number>(message);
    if constexpr (Field::is_singular) {
      return *storage_of(message, field).ensure();
    } else {
      return *storage_of(message, field).Add();
    }
  }

  template <class Message>
  PROFWIRE_DETAIL_NOINLINE static bool merge_piece(Cursor bytes, Message& into,
                                                   std::uint32_t depth_left) {
    const Bytes piece(bytes.at, bytes.left());
    if (piece.empty()) return true;
    DecodeOptions options;
    options.max_depth = depth_left;
    options.allow_partial = true;
    FixedArena<piece_arena_size> stack;
    GrowingArena heap;
    StructOf<Message> decoded;
    Status status = profwire::decode(piece, decoded, stack, options);
    if (status.code() == StatusCode::out_of_memory)
      status = profwire::decode(piece, decoded, heap, options);
    if (status.ok()) copy(decoded, into);
    return status.ok();
  }

  template <class Message>
  PROFWIRE_DETAIL_INLINE static void copy(const StructOf<Message>& from, Message& into) {
    for_each_field<Message>([&](auto field) PROFWIRE_DETAIL_INLINE_LAMBDA {
      using Field = decltype(field);
      const auto& source = Field::in(from);
      [[maybe_unused]] auto& target = storage_of(into, field);
      if constexpr (Field::is_singular) {
        if (!Field::Slot::has(source)) return;
        if constexpr (Field::Encoding::is_scalar) {
          if constexpr (Field::shape == Shape::oneof)
            FieldOps::clear_other_cases<Field::number>(into);
          Slot<std::remove_reference_t<decltype(target)>>::set(target, Field::Slot::get(source));
        } else if constexpr (Field::Encoding::is_message) {
          copy(Field::Slot::get(source), next_value(into, field));
        } else {
          target.set_text(source->data(), source->size());
        }
      } else if constexpr (Field::shape == Shape::map) {
        for (const auto& entry : source) copy(entry.value, empty_value(target, entry.key.view()));
      } else if (!source.empty()) {
        if constexpr (Field::Encoding::is_scalar) {
          target.Add(source.begin(), source.end());
        } else {
          target.Reserve(target.size() + static_cast<int>(source.size()));
          for (const auto& element : source) copy(element, next_value(into, field));
        }
      }
    });
    if (!from.unknown_fields.empty()) {
      const Bytes bytes = from.unknown_fields.bytes();
      unknown_fields(into).ensure()->append(reinterpret_cast<const char*>(bytes.data()),
                                            bytes.size());
    }
  }

  static void copy(Str from, std::string& into) { into.assign(from.data(), from.size()); }
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail::compat
