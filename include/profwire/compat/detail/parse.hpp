// Bytes to a stand-in: decode() reads them into the struct, and the stand-in copies from that.
#pragma once

#include <profwire/compat/detail/walks.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include <profwire/codec/decode.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/reader.hpp>

namespace profwire::detail::compat {
inline namespace PROFWIRE_DETAIL_ENGINE {

struct Parser : FieldAccess {
  // To parse a message is to merge its fields in turn, so a long one can be cut between any two.
  // Short pieces are decoded on the stack and copied while they are in the cache. An arena for the
  // whole would take four times the input, and its large blocks slow malloc down for the small
  // ones.
  template <class Message>
  static bool merge(Bytes bytes, Message& into, std::uint32_t depth_left) {
    // A decoded piece no longer shows that one field of a oneof displaced another on the way.
    constexpr std::size_t longest = has_oneof(FieldsOf<StructOf<Message>>{}) ? 0 : longest_piece;
    Cursor rest{bytes.begin(), bytes.end()};  // what is yet to be merged
    for (Cursor in = rest; rest.left() > longest;) {
      const std::uint8_t* const field = in.at;
      Cursor payload{};
      if (!step_over_field(in, payload, depth_left)) break;  // decode() will find the fault
      if (in.at <= rest.at + longest) continue;
      bool ok = merge_piece({rest.at, field}, into, depth_left);
      rest.at = field;
      if (ok && payload.left() > longest) {
        with_submessage(into, number_of(*field), [&](auto& submessage) {
          ok = merge(Bytes(payload.at, payload.left()), submessage, depth_left - 1);
          rest.at = in.at;
        });
      }
      if (!ok) return false;
    }
    return merge_piece(rest, into, depth_left);
  }

 private:
  // The structs of real profiles take up to six times their bytes.
  static constexpr std::size_t longest_piece = 1024;
  static constexpr std::size_t room_for_piece = 8 * longest_piece;

  template <class... Fields>
  static constexpr bool has_oneof(FieldList<Fields...> /*fields*/) {
    return ((Fields::shape == Shape::oneof) || ...);
  }

  // False at the end and at a fault. It sets `payload` if the field is length-delimited and its tag
  // is one byte, as that of every submessage here is.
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

  // Calls `use` with the submessage that a field of this number goes into, if it is one.
  template <class Message, class Use>
  static void with_submessage(Message& message, std::uint32_t number, const Use& use) {
    for_each_field<Message>([&](auto field) {
      if constexpr (decltype(field)::Encoding::is_message) {
        if (field.number == number) use(next_value(message, field));
      }
    });
  }

  // Where a string or a submessage that comes next is put.
  template <class Message, class Field>
  PROFWIRE_DETAIL_INLINE static auto& next_value(Message& message, Field field) {
    if constexpr (Field::shape == Shape::oneof) Walks::make_way_for<Field::number>(message);
    if constexpr (Field::is_singular) {
      return *holder(message, field).ensure();
    } else {
      return *holder(message, field).Add();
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
    FixedArena<room_for_piece> stack;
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
      [[maybe_unused]] auto& target = holder(into, field);
      if constexpr (Field::is_singular) {
        if (!Field::Slot::has(source)) return;
        if constexpr (Field::Encoding::is_scalar) {
          if constexpr (Field::shape == Shape::oneof) Walks::make_way_for<Field::number>(into);
          Slot<std::remove_reference_t<decltype(target)>>::set(target, Field::Slot::get(source));
        } else if constexpr (Field::Encoding::is_message) {
          copy(Field::Slot::get(source), next_value(into, field));
        } else {
          target.set_text(source->data(), source->size());
        }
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
