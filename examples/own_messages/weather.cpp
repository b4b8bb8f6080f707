// Builds a message of the program's own, saves it, loads it and prints it.
// usage: weather FILE
#include "weather.hpp"

#include <cstdint>
#include <iostream>

#include <profwire/document.hpp>

namespace {

void fill(acme::Report& report, profwire::GrowingArena& arena) {
  report.station = "harbour";
  report.sky = acme::Sky::cloudy;
  for (const std::int32_t degrees : {-3, 0, 4}) report.temperatures.add(arena, degrees);
  report.rain_mm = 0.0F;  // measured and dry, which is not the same as unset
  report.error_counts.set(arena, "wind sensor", 2);
  report.place.set(acme::Report::city, "Bergen");

  acme::Report& buoy = report.relayed.add(arena);
  buoy.station = "buoy 7";
  acme::Position& position = buoy.place.ensure(arena, acme::Report::position);
  position.latitude = 60.5;
  position.longitude = 4.25;
}

void print(const acme::Report& report) {
  std::cout << report.station;
  switch (report.place.which()) {
    case acme::Report::city: std::cout << " in " << report.place.get(acme::Report::city); break;
    case acme::Report::position: {
      const acme::Position& position = report.place.get(acme::Report::position);
      std::cout << " at " << position.latitude << ", " << position.longitude;
      break;
    }
    default: break;
  }
  std::cout << ": " << report.temperatures.size() << " temperatures";
  if (report.rain_mm) std::cout << ", " << *report.rain_mm << " mm of rain";
  std::cout << '\n';
  for (const acme::Report& relayed : report.relayed) print(relayed);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: weather FILE\n";
    return 2;
  }
  profwire::Document<acme::Report> written;
  fill(*written, written.arena());

  profwire::Document<acme::Report> loaded;
  profwire::Status status = written.save(argv[1]);
  if (status.ok()) status = loaded.load(argv[1]);
  if (!status.ok()) {
    std::cerr << argv[1] << ": " << status << '\n';
    return 1;
  }
  print(*loaded);
  return *loaded == *written ? 0 : 1;
}
