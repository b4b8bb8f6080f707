#include "differential/random_input.hpp"

#include <iterator>
#include <numeric>
#include <set>
#include <utility>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/wire_format.h>

#include "differential/values.hpp"

namespace profwire::test {
namespace {

using Format = pb::internal::WireFormatLite;
using PeerField = pb::FieldDescriptor;

int wire_type_of(const PeerField* field) {
  return pb::internal::WireFormat::WireTypeForFieldType(field->type());
}

bool has_closed_enum(const PeerField* field) {
  return field->enum_type() != nullptr &&
         field->enum_type()->file()->syntax() == pb::FileDescriptor::SYNTAX_PROTO2;
}

template <class Iterator>
std::string joined(Iterator first, Iterator last) {
  return std::accumulate(first, last, std::string());
}

std::vector<std::uint64_t> numbers_in(const pb::UnknownField& field, int wire_type) {
  if (field.type() == pb::UnknownField::TYPE_VARINT) return {field.varint()};
  if (field.type() == pb::UnknownField::TYPE_FIXED32) return {field.fixed32()};
  if (field.type() == pb::UnknownField::TYPE_FIXED64) return {field.fixed64()};
  const std::string& run = field.length_delimited();
  pb::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(run.data()),
                              static_cast<int>(run.size()));
  std::vector<std::uint64_t> numbers;
  while (!in.ExpectAtEnd()) {
    std::uint32_t narrow = 0;
    std::uint64_t wide = 0;
    if (wire_type == Format::WIRETYPE_VARINT) in.ReadVarint64(&wide);
    if (wire_type == Format::WIRETYPE_FIXED32) in.ReadLittleEndian32(&narrow);
    if (wire_type == Format::WIRETYPE_FIXED64) in.ReadLittleEndian64(&wide);
    numbers.push_back(wide | narrow);
  }
  return numbers;
}

}  // namespace

// Values.

std::uint64_t RandomInput::any_bits() {
  // -0.0, infinity and a signalling NaN, as a float and as a double.
  constexpr std::uint64_t floats[] = {0x80000000,
                                      0x7F800000,
                                      0x7F800001,
                                      0x8000000000000000,
                                      0x7FF0000000000000,
                                      0x7FF0000000000001};
  switch (below(6)) {
    case 0: return below(3);
    case 1: return 0 - std::uint64_t{below(200)};
    case 2: return floats[below(std::size(floats))];
    case 3: {
      const std::uint64_t power = std::uint64_t{1} << below(64);
      return power - below(2);
    }
    default: {
      const std::uint64_t bits = random_();
      return bits >> below(64);
    }
  }
}

std::string RandomInput::any_text(bool utf8) {
  const char* const letters[] = {"\x7F",
                                 "\u0080",
                                 "\u07FF",
                                 "\u0800",
                                 "\uD7FF",
                                 "\uE000",
                                 "\uFFFF",
                                 "\U00010000",
                                 "\U0010FFFF"};
  std::string text;
  for (std::size_t left = below(one_in(10) ? 200 : 6); left != 0; --left) {
    if (utf8 && one_in(8)) {
      text += letters[below(std::size(letters))];
    } else {
      text += static_cast<char>(below(utf8 ? 128 : 256));
    }
  }
  return text;
}

void RandomInput::add_value(pb::Message& message, const PeerField* field, int depth_left) {
  const pb::Reflection& write = *message.GetReflection();
#define PUT(Kind, value)                                          \
  (field->is_repeated() ? write.Add##Kind(&message, field, value) \
                        : write.Set##Kind(&message, field, value))
  const std::uint64_t bits = any_bits();
  const auto narrow = static_cast<std::uint32_t>(bits);
  switch (field->cpp_type()) {
    case PeerField::CPPTYPE_INT32: return PUT(Int32, static_cast<std::int32_t>(narrow));
    case PeerField::CPPTYPE_INT64: return PUT(Int64, static_cast<std::int64_t>(bits));
    case PeerField::CPPTYPE_UINT32: return PUT(UInt32, narrow);
    case PeerField::CPPTYPE_UINT64: return PUT(UInt64, bits);
    case PeerField::CPPTYPE_BOOL: return PUT(Bool, one_in(2));
    case PeerField::CPPTYPE_FLOAT: return PUT(Float, detail::bit_cast<float>(narrow));
    case PeerField::CPPTYPE_DOUBLE: return PUT(Double, detail::bit_cast<double>(bits));
    case PeerField::CPPTYPE_ENUM: {
      const pb::EnumDescriptor& type = *field->enum_type();
      const auto listed = static_cast<int>(below(static_cast<std::size_t>(type.value_count())));
      const bool unlisted = !has_closed_enum(field) && one_in(3);
      return PUT(EnumValue, unlisted ? static_cast<int>(narrow) : type.value(listed)->number());
    }
    case PeerField::CPPTYPE_STRING: {
      const bool proto3 = field->file()->syntax() == pb::FileDescriptor::SYNTAX_PROTO3;
      return PUT(String,
                 any_text(field->type() == PeerField::TYPE_STRING && (proto3 || one_in(2))));
    }
    case PeerField::CPPTYPE_MESSAGE:
      return fill(field->is_repeated() ? *write.AddMessage(&message, field)
                                       : *write.MutableMessage(&message, field),
                  depth_left - 1);
  }
#undef PUT
}

void RandomInput::fill_map(pb::Message& message, const PeerField* field, int depth_left) {
  const pb::Reflection& write = *message.GetReflection();
  const pb::Descriptor& type = *field->message_type();
  std::set<std::string> keys;
  // A large map has an index, which a small one does not.
  const bool large = one_in(12);
  for (std::size_t left = below(large ? 40 : 4); left != 0; --left) {
    pb::Message& entry = *write.AddMessage(&message, field);
    add_value(entry, type.map_key(), 0);
    if (keys.insert(entry.SerializePartialAsString()).second) {
      add_value(entry, type.map_value(), large ? 0 : depth_left);
    } else {
      write.RemoveLast(&message, field);
    }
  }
}

void RandomInput::fill(pb::Message& message, int depth_left) {
  const pb::Descriptor& type = *message.GetDescriptor();
  const std::size_t odds = depth_left < 0 ? 12 : 1 + below(4);
  for (int i = 0; i < type.field_count(); ++i) {
    const PeerField* field = type.field(i);
    const bool nested = field->message_type() != nullptr;
    if (field->is_required() ? one_in(40) : !one_in(odds) || (nested && depth_left <= 0)) continue;
    if (field->is_map()) {
      fill_map(message, field, depth_left);
      continue;
    }
    const std::size_t count = field->is_repeated() ? below(!nested && one_in(12) ? 40 : 4) : 1;
    for (std::size_t k = 0; k < count; ++k) add_value(message, field, depth_left);
  }
}

std::unique_ptr<pb::Message> RandomInput::message_like(const pb::Message& like) {
  std::unique_ptr<pb::Message> message(like.New());
  fill(*message, 1 + static_cast<int>(below(3)));
  return message;
}

// Encodings. Random calls stand in statements of their own, so that their order is the same with
// every compiler.

std::string RandomInput::varint(std::uint64_t value, std::size_t longest) {
  std::string bytes;
  const std::size_t at_least = padded_ && one_in(4) ? 1 + below(longest) : 1;
  for (; value >= 0x80 || bytes.size() + 1 < at_least; value >>= 7U) {
    bytes += static_cast<char>(value | 0x80U);
  }
  return bytes + static_cast<char>(value);
}

std::string RandomInput::tag(int number, int wire_type) {
  return varint(Format::MakeTag(number, static_cast<Format::WireType>(wire_type)), 5);
}

std::string RandomInput::delimited(int number, const std::string& payload) {
  const std::string head = tag(number, Format::WIRETYPE_LENGTH_DELIMITED);
  return head + varint(payload.size(), 5) + payload;
}

std::string RandomInput::number(int wire_type, std::uint64_t bits) {
  if (wire_type == Format::WIRETYPE_VARINT) return varint(bits, 10);
  std::string bytes(wire_type == Format::WIRETYPE_FIXED32 ? 4 : 8, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(bits >> (8 * i));
  return bytes;
}

// An unknown field, or a known one with any wire type or with a number that is out of its range.
std::string RandomInput::stray_field(const pb::Descriptor* type, int depth_left) {
  auto field = static_cast<int>(1 + below(one_in(2) ? 64 : PeerField::kMaxNumber));
  if (type->field_count() != 0 && one_in(2)) {
    field = type->field(static_cast<int>(below(static_cast<std::size_t>(type->field_count()))))
                ->number();
  }
  const PeerField* known = type->FindFieldByNumber(field);
  if ((known == nullptr || (!known->is_repeated() && PeerField::IsTypePackable(known->type()))) &&
      one_in(4)) {
    return delimited(field, any_text(false));
  }
  if (depth_left > 0 && one_in(4)) {
    std::string group = tag(field, Format::WIRETYPE_START_GROUP);
    while (one_in(2)) group += stray_field(type, depth_left - 1);
    return group + tag(field, Format::WIRETYPE_END_GROUP);
  }
  const int wire_type = one_in(2)   ? Format::WIRETYPE_VARINT
                        : one_in(2) ? Format::WIRETYPE_FIXED32
                                    : Format::WIRETYPE_FIXED64;
  const std::string head = tag(field, wire_type);
  return head + number(wire_type, any_bits());
}

void RandomInput::add_numbers(Fields& fields, const PeerField* field,
                              const std::vector<std::uint64_t>& numbers) {
  const int wire_type = wire_type_of(field);
  for (auto next = numbers.begin(); next != numbers.end();) {
    if (field->is_repeated() && one_in(2)) {
      std::string run;
      while (next != numbers.end() && !one_in(6)) {
        run += number(wire_type, one_in(10) ? any_bits() : *next++);
      }
      fields.push_back(delimited(field->number(), run));
    } else {
      const std::string head = tag(field->number(), wire_type);
      fields.push_back(head + number(wire_type, *next++));
    }
  }
}

void RandomInput::add_nested(Fields& fields, const PeerField* field, const std::string& payload) {
  // If such an entry becomes an unknown field, libprotobuf tidies it as it does padding.
  if (!padded_ && field->is_map() && has_closed_enum(field->message_type()->map_value())) {
    fields.push_back(delimited(field->number(), payload));
    return;
  }
  const Fields inner = untidy_fields(payload, field->message_type());
  const auto cut = inner.begin() + static_cast<std::ptrdiff_t>(below(inner.size() + 1));
  const bool split = one_in(field->is_repeated() ? 12 : 3);
  if (split) fields.push_back(delimited(field->number(), joined(inner.begin(), cut)));
  fields.push_back(delimited(field->number(), joined(split ? cut : inner.begin(), inner.end())));
}

// Pre: libprotobuf wrote `bytes` from messages with no unknown fields.
RandomInput::Fields RandomInput::untidy_fields(const std::string& bytes,
                                               const pb::Descriptor* type) {
  pb::UnknownFieldSet tidy;
  if (!tidy.ParseFromString(bytes)) throw std::logic_error("libprotobuf cannot read its own bytes");
  Fields fields;
  for (int i = 0; i < tidy.field_count(); ++i) {
    const PeerField* field = type->FindFieldByNumber(tidy.field(i).number());
    if (field->message_type() != nullptr) {
      add_nested(fields, field, tidy.field(i).length_delimited());
    } else if (field->cpp_type() == PeerField::CPPTYPE_STRING) {
      fields.push_back(delimited(field->number(), tidy.field(i).length_delimited()));
    } else {
      add_numbers(fields, field, numbers_in(tidy.field(i), wire_type_of(field)));
    }
  }
  while (!fields.empty() && one_in(5)) fields.push_back(std::string(fields[below(fields.size())]));
  while (one_in(3)) fields.push_back(stray_field(type, 3));
  if (one_in(2)) {
    for (std::size_t left = fields.size(); left > 1; --left) {
      std::swap(fields[left - 1], fields[below(left)]);
    }
  }
  return fields;
}

std::string RandomInput::untidy(const pb::Message& like, bool padded) {
  padded_ = padded;
  // Two messages in a row are one, in which fields come again with other values.
  std::string bytes = deterministic_bytes(*message_like(like));
  if (one_in(2)) bytes += deterministic_bytes(*message_like(like));
  const Fields fields = untidy_fields(bytes, like.GetDescriptor());
  return joined(fields.begin(), fields.end());
}

std::string RandomInput::damaged(std::string bytes) {
  do {
    const std::size_t at = below(bytes.size() + 1);
    const std::size_t count = 1 + below(10);
    const std::size_t kind = at == bytes.size() ? 0 : below(8);
    if (kind == 0) bytes.insert(at, 1, static_cast<char>(below(256)));
    if (kind == 1) bytes.insert(at, count, one_in(2) ? '\x80' : '\xFF');
    if (kind == 2) bytes.erase(at, count);
    if (kind == 3) bytes.resize(at);
    if (kind == 4) bytes[at] = static_cast<char>(below(256));
    if (kind == 5) bytes[at] = static_cast<char>(bytes[at] + (one_in(2) ? 1 : -1));
    if (kind >= 6) bytes[at] = static_cast<char>(bytes[at] ^ (1 << below(8)));
  } while (one_in(3));
  return bytes;
}

}  // namespace profwire::test
