// The messages of weather.proto, declared for profwire.
#pragma once

#include <cstdint>

#include <profwire/profwire.hpp>

namespace acme {

namespace pw = profwire;
using pw::operator==;
using pw::operator!=;

enum class Sky : std::int32_t { unknown = 0, clear = 1, cloudy = 2 };

constexpr auto describe(pw::Type<Sky>) {
  return pw::open_enum("acme.Sky",
                       pw::enumerator(Sky::unknown, "SKY_UNKNOWN"),
                       pw::enumerator(Sky::clear, "CLEAR"),
                       pw::enumerator(Sky::cloudy, "CLOUDY"));
}

struct Position {
  double latitude = 0;
  double longitude = 0;
  pw::UnknownFields unknown_fields;
};

constexpr auto describe(pw::Type<Position>) {
  return pw::proto3("acme.Position",
                    pw::field<1, &Position::latitude>("latitude"),
                    pw::field<2, &Position::longitude>("longitude"));
}

struct Report {
  pw::Str station;
  Sky sky = Sky::unknown;
  pw::Repeated<std::int32_t> temperatures;
  pw::Optional<float> rain_mm;
  pw::Map<pw::Str, std::uint32_t> error_counts;

  static constexpr pw::Case<6, pw::Str> city{};
  static constexpr pw::Case<7, pw::Box<Position>> position{};
  pw::Oneof<city, position> place;

  pw::Repeated<Report> relayed;
  pw::UnknownFields unknown_fields;
};

constexpr auto describe(pw::Type<Report>) {
  using namespace profwire;
  return proto3("acme.Report",
                field<1, &Report::station>("station"),
                field<2, &Report::sky>("sky"),
                field<3, &Report::temperatures, as::sint32>("temperatures"),
                field<4, &Report::rain_mm>("rain_mm"),
                field<5, &Report::error_counts>("error_counts"),
                field<6, &Report::place>("city"),
                field<7, &Report::place>("position"),
                field<8, &Report::relayed>("relayed"));
}

}  // namespace acme
