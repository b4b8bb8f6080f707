// A pass that reads every value and builds nothing. The field lists say which fields are messages;
// the chain of comparisons below compiles to the switch that protozero's users write by hand.
#include <cstdint>

#include <profwire/fields/detail/schema.hpp>
#include <protozero/pbf_reader.hpp>

#include "../../tests/support/schemas.hpp"
#include "codec/contender.hpp"
#include "support/require.hpp"

namespace profwire::bench {
namespace {

using protozero::pbf_reader;

template <class Message>
std::uint64_t visit_message(pbf_reader reader);

template <class Encoding>
std::uint64_t visit_value(pbf_reader& reader) {
  if constexpr (Encoding::is_message) {
    return visit_message<typename Encoding::Value>(reader.get_message());
  } else if constexpr (Encoding::is_string_or_bytes) {
    return reader.get_view().size();
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    return reader.get_uint64();
  } else if constexpr (Encoding::wire_type == WireType::fixed32) {
    return reader.get_fixed32();
  } else {
    return reader.get_fixed64();
  }
}

template <class Field>
std::uint64_t visit_field(pbf_reader& reader) {
  using Encoding = typename Field::Encoding;
  std::uint64_t sum = 0;
  if constexpr (Field::shape == detail::Shape::map) {
    for (pbf_reader entry = reader.get_message(); entry.next();) {
      sum += entry.tag() == 1 ? visit_value<typename Field::KeyEncoding>(entry)
                              : visit_value<Encoding>(entry);
    }
  } else if constexpr (Field::packed && Encoding::wire_type == WireType::varint) {
    for (const std::uint64_t value : reader.get_packed_uint64()) sum += value;
  } else if constexpr (Field::packed) {
    sum = reader.get_view().size();
  } else {
    sum = visit_value<Encoding>(reader);
  }
  return sum;
}

template <class... Fields>
std::uint64_t visit_fields(pbf_reader reader, detail::FieldList<Fields...> /*fields*/) {
  std::uint64_t sum = 0;
  while (reader.next()) {
    const std::uint32_t number = reader.tag();
    const bool known =
        ((number == Fields::number && (sum += visit_field<Fields>(reader), true)) || ...);
    require(known, "protozero knows every field");
  }
  return sum;
}

template <class Message>
std::uint64_t visit_message(pbf_reader reader) {
  return visit_fields(reader, detail::FieldsOf<Message>{});
}

}  // namespace

void add_protozero(const Input& input, Contenders& contenders) {
  test::MeasuredTypes::with(input.type, [&](auto type) {
    const auto visit = [&input] {
      return visit_message<test::MessageOf<decltype(type)>>(pbf_reader(input.bytes));
    };
    const auto run = [visit, sum = visit()] {
      require(visit() == sum, "protozero reads the same values");
    };
    contenders.push_back({"protozero", "", Job::decode, run, nullptr});
  });
}

}  // namespace profwire::bench
