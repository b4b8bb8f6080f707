#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/wire/reader.hpp>

#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// The numbers of the fields in pprof's profile.proto.
constexpr std::uint32_t profile_sample_type = 1, profile_sample = 2, profile_location = 4,
                        profile_function = 5, profile_strings = 6, profile_default_type = 14;
constexpr std::uint32_t value_type_type = 1, value_type_unit = 2, sample_locations = 1,
                        sample_values = 2, location_line = 4, line_function = 1, function_name = 2;

Words fields_of(const std::string& message, std::uint32_t number) {
  Words fields;
  Reader reader{Bytes(message)};
  while (reader.next()) {
    if (reader.number() != number) continue;
    fields.emplace_back(reader.payload().begin(), reader.payload().end());
  }
  REQUIRE(reader.ok());
  return fields;
}

std::size_t number_in(const std::string& message, std::uint32_t number) {
  for (Reader reader{Bytes(message)}; reader.next();) {
    if (reader.number() == number) return static_cast<std::size_t>(reader.value());
  }
  return 0;
}

std::vector<std::uint64_t> packed_in(const std::string& message, std::uint32_t number) {
  std::vector<std::uint64_t> values;
  const Words lists = fields_of(message, number);
  unsigned shift = 0;
  for (const char byte : lists.at(0)) {
    if (shift == 0) values.push_back(0);
    values.back() |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
    shift = (byte & 0x80) != 0 ? shift + 7 : 0;
  }
  return values;
}

// The total of each sample type, by a name such as "memory in bytes".
using PprofTotals = std::map<std::string, std::uint64_t>;
PprofTotals totals_in(const std::string& profile) {
  const Words strings = fields_of(profile, profile_strings);
  const Words types = fields_of(profile, profile_sample_type);
  PprofTotals totals;
  for (const std::string& each : fields_of(profile, profile_sample)) {
    for (std::size_t i = 0; i != types.size(); ++i) {
      const std::string name = strings.at(number_in(types[i], value_type_type)) + " in " +
                               strings.at(number_in(types[i], value_type_unit));
      totals[name] += packed_in(each, sample_values).at(i);
    }
  }
  return totals;
}

std::string pprof_of(const Source& source) {
  return output_of({"export", "--to", "pprof"}, source);
}

TEST_CASE("the pprof export has every metric that the profile carries, time first") {
  const std::string profile = pprof_of(sample("tensorflow/tiny.profile.pb"));
  const Words strings = fields_of(profile, profile_strings);
  CHECK(strings.at(0).empty());
  CHECK(strings.at(number_in(profile, profile_default_type)) == "time");
  CHECK(totals_in(profile) == PprofTotals{{"time in nanoseconds", 115000},
                                          {"memory in bytes", 96},
                                          {"params in count", 30},
                                          {"flops in count", 35}});
}

TEST_CASE("a pprof stack starts at the op, under its whole name") {
  const auto profile = pprof_of(text_source("GraphNodeProto", "name: 'a/b/c' exec_micros: 2"));
  const Words samples = fields_of(profile, profile_sample);
  REQUIRE(samples.size() == 1);
  std::string names;
  for (const std::uint64_t id : packed_in(samples[0], sample_locations)) {
    const std::string location =
        fields_of(profile, profile_location).at(static_cast<std::size_t>(id - 1));
    const std::size_t called = number_in(fields_of(location, location_line).at(0), line_function);
    const std::string function = fields_of(profile, profile_function).at(called - 1);
    names += fields_of(profile, profile_strings).at(number_in(function, function_name)) + " ";
  }
  CHECK(names == "a/b/c b a ");
}

TEST_CASE("a total beyond 64 bits is refused") {
  const CommandResult refused =
      report({"export", "--to", "pprof"},
             {text_source("ProfDAGProtos", "stats { name: 'a' mean: 3e38 stddev: 0 }")});
  CHECK(refused.status == ExitStatus::failed);
  CHECK(contains(refused.err, "too large"));
}

}  // namespace
}  // namespace profwire::test
