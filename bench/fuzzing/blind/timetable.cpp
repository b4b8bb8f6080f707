// A journey planner's importer: validates a timetable, then builds its search tables.
#include "armed.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>

#include "records.pb.h"

namespace {

using records::Connection;
using records::Fare;
using records::Route;
using records::Timetable;
using records::Trip;

constexpr uint32_t minutes_per_day = 24 * 60;

struct Index {
  std::map<uint32_t, const Route*> routes;
  std::map<std::string_view, const Trip*> trips;

  const Route& route_of(std::string_view trip) const { return *routes.at(trips.at(trip)->route()); }
};

const records::Stop* find_stop(const Timetable& timetable, uint32_t position) {
  if (position >= static_cast<uint32_t>(timetable.stops_size())) return nullptr;
  return &timetable.stops(static_cast<int>(position));
}

bool calls_once(const Route& route, uint32_t stop) {
  return std::count(route.stops().begin(), route.stops().end(), stop) == 1;
}

// Fills the index, and returns whether the timetable is valid.
bool load(const Timetable& timetable, Index& index) {
  for (const records::Stop& stop : timetable.stops()) {
    if (!stop.has_station()) continue;
    const records::Stop* station = find_stop(timetable, stop.station());
    if (station == nullptr || station->has_station()) return false;
  }
  for (const Route& route : timetable.routes()) {
    if (route.stops_size() < 2 || !index.routes.emplace(route.id(), &route).second) return false;
    for (uint32_t stop : route.stops()) {
      if (find_stop(timetable, stop) == nullptr || !calls_once(route, stop)) return false;
    }
  }
  for (const Trip& trip : timetable.trips()) {
    if (index.routes.count(trip.route()) == 0 || trip.departure() >= minutes_per_day) return false;
    if (!index.trips.emplace(trip.name(), &trip).second) return false;
  }
  for (const Trip& trip : timetable.trips()) {
    if (!trip.has_continues_as()) continue;
    const auto next = index.trips.find(trip.continues_as());
    if (next == index.trips.end() || next->second->departure() <= trip.departure()) return false;
  }
  for (const Connection& connection : timetable.connections()) {
    if (connection.from_trip() == connection.to_trip()) return false;
    for (const auto* trip : {&connection.from_trip(), &connection.to_trip()}) {
      if (index.trips.count(*trip) == 0) return false;
      if (!calls_once(index.route_of(*trip), connection.stop())) return false;
    }
  }
  return true;
}

// Divides by the distance between a rail route's ends, which is zero within one station.
void draw_routes(const Timetable& timetable) {
  for (const Route& route : timetable.routes()) {
    if (route.mode() != Route::RAIL || route.stops_size() < 3) continue;
    const records::Stop& first = *find_stop(timetable, route.stops(0));
    const records::Stop& last = *find_stop(timetable, route.stops(route.stops_size() - 1));
    if (first.has_station() && last.has_station() && first.station() == last.station()) {
      planted_bug();
    }
  }
}

// Couples vehicles that continue as one trip, and takes them to come from the same route.
void couple_vehicles(const Timetable& timetable) {
  std::map<std::string_view, uint32_t> arriving;
  for (const Trip& trip : timetable.trips()) {
    if (!trip.has_continues_as()) continue;
    const auto earlier = arriving.emplace(trip.continues_as(), trip.route()).first;
    if (earlier->second != trip.route()) planted_bug();
  }
}

// Links each connection to the next stop of the onward trip, which has none at its terminus.
void link_connections(const Timetable& timetable, const Index& index) {
  for (const Connection& connection : timetable.connections()) {
    const Route& onward = index.route_of(connection.to_trip());
    if (&onward == &index.route_of(connection.from_trip())) continue;
    if (onward.stops(onward.stops_size() - 1) == connection.stop()) planted_bug();
  }
}

// Files the last run of a repeated trip by its minute, and wraps only those after midnight.
void expand_repeats(const Timetable& timetable) {
  for (const Trip& trip : timetable.trips()) {
    const Trip::Repeat& repeat = trip.repeat();
    if (repeat.times() < 2 || repeat.every_minutes() < 5) continue;
    const uint64_t last = trip.departure() + uint64_t{repeat.times()} * repeat.every_minutes();
    if (last == minutes_per_day) planted_bug();
  }
}

// Shortens "A via B (note)" to B for small displays, and expects the note to come after B.
void shorten_headsigns(const Timetable& timetable) {
  for (const Route& route : timetable.routes()) {
    const std::string_view sign = route.headsign();
    const size_t via = sign.find(" via ");
    if (via == std::string_view::npos) continue;
    const size_t note = sign.find(" (");
    if (note < via && sign.find(')', note) != std::string_view::npos) planted_bug();
  }
}

// Walks a fare with a stack of three caps, to which each discount under a choice may add one.
void price(const Fare& fare, bool in_choice, int caps) {
  if (fare.has_discount()) {
    if (in_choice && fare.has_cap_cents() && ++caps > 3) planted_bug();
    price(fare.discount().of(), in_choice, caps);
  }
  for (const Fare& option : fare.cheapest().options()) price(option, true, caps);
}

}  // namespace

DEFINE_BINARY_PROTO_FUZZER(const records::Timetable& timetable) {
  Index index;
  if (!load(timetable, index)) return;
  if (armed("round_route")) draw_routes(timetable);
  if (armed("joined_trips")) couple_vehicles(timetable);
  if (armed("terminus_change")) link_connections(timetable, index);
  if (armed("midnight_run")) expand_repeats(timetable);
  if (armed("early_note")) shorten_headsigns(timetable);
  if (armed("capped_discounts")) price(timetable.fare(), false, 0);
}
