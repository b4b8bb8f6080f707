#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/fields/detail/descriptor_of.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "tool/report/reports.hpp"
#include "tool/write/export/pprof_messages.hpp"

namespace profwire::test {
namespace {

namespace pprof = tool::pprof;

std::string short_name(std::string_view full_name) {
  return std::string(full_name.substr(full_name.rfind('.') + 1));
}

// Each message's fields, as "name number label type type_name" with descriptor.proto's numbers.
using FieldLists = std::map<std::string, std::vector<std::string>>;

std::string field_line(std::string_view name, std::uint32_t number, int label, int type,
                       std::string_view type_name) {
  return std::string(name) + " " + std::to_string(number) + " " + std::to_string(label) + " " +
         std::to_string(type) + " " + short_name(type_name);
}

void list_fields(const detail::MessageDescriptor& message, FieldLists& lists) {
  std::vector<std::string> lines;
  CHECK(message.syntax == detail::Syntax::proto3);
  for (const detail::FieldDescriptor& field : message.fields) {
    const bool nests = field.type == detail::FieldType::message;
    if (nests) list_fields(field.message_type(), lists);
    lines.push_back(field_line(field.name,
                               field.number,
                               field.is_singular() ? 1 : 3,
                               static_cast<int>(field.type),
                               nests ? field.message_type().full_name : ""));
  }
  lists[short_name(message.full_name)] = lines;
}

// As much of descriptor.proto as the comparison needs.
struct DeclaredField {
  Str name;
  std::uint32_t number = 0;
  std::int32_t label = 0;
  std::int32_t type = 0;
  Str type_name;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DeclaredField>) {
  using M = DeclaredField;
  return proto3("FieldDescriptorProto",
                field<1, &M::name>("name"),
                field<3, &M::number>("number"),
                field<4, &M::label>("label"),
                field<5, &M::type>("type"),
                field<6, &M::type_name>("type_name"));
}

struct DeclaredMessage {
  Str name;
  Repeated<DeclaredField> fields;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DeclaredMessage>) {
  using M = DeclaredMessage;
  return proto3("DescriptorProto", field<1, &M::name>("name"), field<2, &M::fields>("field"));
}

struct DeclaredFile {
  Repeated<DeclaredMessage> messages;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DeclaredFile>) {
  return proto3("FileDescriptorProto", field<4, &DeclaredFile::messages>("message_type"));
}

struct DeclaredSet {
  Box<DeclaredFile> file;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DeclaredSet>) {
  return proto3("FileDescriptorSet", field<1, &DeclaredSet::file>("file"));
}

Document<pprof::Profile> pprof_of(const Source& source) {
  return decoded<pprof::Profile>(output_of({"export", "--to", "pprof"}, source));
}

Str text_at(const pprof::Profile& profile, std::int64_t position) {
  REQUIRE(static_cast<std::size_t>(position) < profile.string_table.size());
  return profile.string_table[static_cast<std::size_t>(position)];
}

TEST_CASE("pprof's messages are declared as its own schema has them" * NEEDS_SHARED_DIR) {
  Document<DeclaredSet> reference;
  REQUIRE(reference.load(shared_path("reference/pprof.desc")).ok());
  FieldLists expected;
  for (const DeclaredMessage& message : reference->file->messages) {
    for (const DeclaredField& each : message.fields) {
      expected[short_name(message.name)].push_back(
          field_line(each.name, each.number, each.label, each.type, each.type_name));
    }
  }
  FieldLists declared;
  list_fields(detail::descriptor_of<pprof::Profile>(), declared);
  CHECK(expected.size() == 8);
  CHECK((declared == expected));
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
