#include "formats/diagnose/locate.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include <profwire/wire/reader.hpp>

#include "formats/diagnose/scope.hpp"

namespace profwire::detail::diagnose {
namespace {

Bytes rest_of(Cursor in) { return {in.at, in.left()}; }

// Converts an integer key from its form on the wire to the form that AnyValue holds.
std::uint64_t key_bits(FieldType type, std::uint64_t wire_bits) {
  const auto low = static_cast<std::uint32_t>(wire_bits);
  const auto widen = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  if (type == FieldType::sint64) return widen(zigzag_decode64(wire_bits));
  if (type == FieldType::sint32) return widen(zigzag_decode32(low));
  if (stored_as(type) == FieldType::int32) return widen(static_cast<std::int32_t>(low));
  return stored_as(type) == FieldType::uint32 ? low : wire_bits;
}

// Returns a map entry's key, which is zero if the entry leaves it out. Returns nullopt if the entry
// is empty, or is damaged before it gives a key.
std::optional<AnyValue> key_of_entry(Bytes entry, FieldType type) {
  std::optional<AnyValue> key;
  Reader reader(entry);
  while (reader.next()) {
    if (reader.number() != 1 || reader.wire_type() != wire_type_for(type)) continue;
    const Bytes text = reader.payload();
    key = AnyValue{key_bits(type, reader.value()), make_str(text.data(), text.size()), nullptr};
  }
  return !key && reader.ok() && !entry.empty() ? AnyValue() : key;
}

// Returns the payload of a length-delimited field, or the part of it that is in the input. Pre:
// `in` is at the length.
Cursor payload_at(Cursor in) {
  std::uint64_t length = 0;
  if (parse_varint(in, max_varint32_size, length) != StatusCode::ok) return {in.end, in.end};
  return {in.at, in.at + std::min<std::uint64_t>(length, in.left())};
}

std::size_t count_occurrences(Bytes fields, std::uint32_t number, WireType wire_type) {
  std::size_t count = 0;
  for (Reader reader(fields, UINT32_MAX); reader.next();) {
    if (reader.number() == number && reader.wire_type() == wire_type) ++count;
  }
  return count;
}

}  // namespace

std::string path_at(Bytes input, const MessageDescriptor& type, std::size_t offset,
                    PathBuilder path) {
  if (offset >= input.size()) return path.to_string();
  const std::uint8_t* const target = input.begin() + offset;
  SchemaScope scope{&type, nullptr};
  for (Cursor in{input.begin(), input.end()}; in.at <= target;) {
    // The reader is given only the bytes before the target. So it stops at the field that starts at
    // the target, or at the one that contains it, which looks truncated.
    Reader reader(rest_of({in.at, target}), UINT32_MAX);
    while (reader.next()) {
    }
    const Bytes earlier(in.at, reader.offset());
    in.at = earlier.end();
    std::uint32_t tag = 0;
    if (parse_tag(in, tag) != StatusCode::ok) break;

    const WireType wire_type = wire_type_of(tag);
    const ExpectedField expected = scope.expect(number_of(tag));
    if (!expected.accepts(wire_type)) {
      if (wire_type != WireType::end_group) {
        path.push("(field " + std::to_string(number_of(tag)) + ')');
      }
      break;
    }
    const FieldDescriptor& field = *expected.field;
    if (expected.type == FieldType::message) in = payload_at(in);
    if (scope.map != nullptr) {
      // This is an entry's key or value. The path already ends in map[key], which stands for both.
    } else if (field.shape == Shape::map) {
      const std::optional<AnyValue> key = key_of_entry(rest_of(in), field.key_type);
      key ? path.push_key(field, *key) : path.push(field.name);
    } else if (expected.repeats && !expected.is_packed_list(wire_type)) {
      path.push(field.name, count_occurrences(earlier, field.number, wire_type));
    } else {
      path.push(field.name);
    }
    if (expected.type != FieldType::message || in.end <= target) break;
    scope = scope.inside(expected);
  }
  return path.to_string();
}

}  // namespace profwire::detail::diagnose
