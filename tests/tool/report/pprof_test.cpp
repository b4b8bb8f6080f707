#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/formats/check_declaration.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "tool/report/reports.hpp"
#include "tool/write/export/pprof_messages.hpp"

namespace profwire::test {
namespace {

namespace pprof = tool::pprof;

Document<pprof::Profile> pprof_of(const Source& source) {
  return decoded<pprof::Profile>(output_of({"export", "--to", "pprof"}, source));
}

Str text_at(const pprof::Profile& profile, std::int64_t position) {
  REQUIRE(static_cast<std::size_t>(position) < profile.string_table.size());
  return profile.string_table[static_cast<std::size_t>(position)];
}

TEST_CASE("pprof's messages are declared as its own schema has them" * NEEDS_SHARED_DIR) {
  // The reference is TensorFlow's copy, which is in another package. So the names of the seven
  // messages below Profile differ, and nothing else may.
  detail::MessageDescriptor renamed = detail::descriptor_of<pprof::Profile>();
  renamed.full_name = "tensorflow.tfprof.pprof.Profile";
  const std::vector<std::string> differences =
      detail::check_declaration(renamed, read_bytes(shared_path("reference/pprof.desc")));
  CHECK(differences.size() == 7);
  for (const std::string& line : differences) {
    const std::string theirs = line.substr(0, line.find(':'));
    const std::string ours = "perftools.profiles" + theirs.substr(theirs.rfind('.'));
    CHECK_MESSAGE(contains(line, "it is declared as \"" + ours + '"'), line);
  }
}

TEST_CASE("the pprof export has every metric that the profile carries, time first") {
  const auto profile = pprof_of(sample("tensorflow/tiny.profile.pb"));
  CHECK(profile->string_table[0].empty());
  CHECK(text_at(*profile, profile->default_sample_type) == "time");
  std::map<std::string, std::int64_t> totals;
  for (std::size_t i = 0; i != profile->sample_type.size(); ++i) {
    const pprof::ValueType& type = profile->sample_type[i];
    std::string name(text_at(*profile, type.type).view());
    name.append(" in ").append(text_at(*profile, type.unit).view());
    for (const pprof::Sample& each : profile->sample) totals[name] += each.value[i];
  }
  CHECK(totals == std::map<std::string, std::int64_t>{{"time in nanoseconds", 115000},
                                                      {"memory in bytes", 96},
                                                      {"params in count", 30},
                                                      {"flops in count", 35}});
}

TEST_CASE("a pprof stack starts at the op, under its whole name") {
  const auto profile = pprof_of(text_source("GraphNodeProto", "name: 'a/b/c' exec_micros: 2"));
  REQUIRE(profile->sample.size() == 1);
  std::string names;
  for (const std::uint64_t id : profile->sample[0].location_id) {
    const std::uint64_t function = profile->location[id - 1].line[0].function_id;
    names.append(text_at(*profile, profile->function[function - 1].name).view()).append(" ");
  }
  CHECK(names == "a/b/c b a ");
}

TEST_CASE("a total beyond 64 bits gets a coarser unit, or else is refused") {
  const std::string huge = "exec_micros: 9000000000000000000";
  const auto profile =
      pprof_of(text_source("GraphNodeProto", "name: 'a' " + huge + " children { " + huge + " }"));
  CHECK(text_at(*profile, profile->sample_type[0].unit) == "seconds");
  CHECK(profile->sample[0].value[0] == 9000000000000);

  const CommandResult refused =
      report({"export", "--to", "pprof"},
             {text_source("ProfDAGProtos", "stats { name: 'a' mean: 3e38 stddev: 0 }")});
  CHECK(refused.status == ExitStatus::failed);
  CHECK(contains(refused.err, "too large"));
}

}  // namespace
}  // namespace profwire::test
