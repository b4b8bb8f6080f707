// Tests that random_message and mutate reach every field, edge values, and long lists.
#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <string>

#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#include "fuzzing/helpers.hpp"
#include "support/bytes.hpp"
#include "support/every_feature.hpp"

namespace profwire::test {
namespace {

using FieldNames = std::set<std::string>;

std::string name_of(const detail::MessageDescriptor& type, const detail::FieldDescriptor& field) {
  return std::string(type.full_name) + "." + std::string(field.name);
}

void list_fields(const detail::MessageDescriptor& type, FieldNames& names) {
  for (const detail::FieldDescriptor& field : type.fields) {
    if (!names.insert(name_of(type, field)).second) return;
    if (field.type == detail::FieldType::message) list_fields(field.message_type(), names);
  }
}

void strike_out_set_fields(const detail::MessageDescriptor& type, const void* message,
                           FieldNames& names) {
  for (const detail::FieldDescriptor& field : type.fields) {
    if (field.count(message) != 0) names.erase(name_of(type, field));
    for (std::size_t i = 0; field.type == detail::FieldType::message && i != field.count(message);
         ++i) {
      strike_out_set_fields(field.message_type(), field.get(message, i).message, names);
    }
  }
}

// Returns the names of the fields at or below Message that are set in none of `count` results of
// next(seed).
template <class Message, class Next>
std::string never_set(std::uint64_t count, Next next) {
  FieldNames missing;
  list_fields(detail::descriptor_of<Message>(), missing);
  REQUIRE(missing.size() > 50);
  for (std::uint64_t seed = 0; seed < count && !missing.empty(); ++seed) {
    auto document = decoded<Message>(next(seed));
    strike_out_set_fields(detail::descriptor_of<Message>(), &*document, missing);
  }
  std::string names;
  for (const std::string& name : missing) names += name + " ";
  return names;
}

TEST_CASE_TEMPLATE("every field is reached", Message, every2::Everything, every3::Everything,
                   tfprof::ProfileProto) {
  CHECK(never_set<Message>(3000, [](auto seed) { return random_bytes<Message>(seed, 2000); }) ==
        "");
  std::string bytes;
  CHECK(never_set<Message>(30000, [&](auto seed) {
          return bytes = mutant<Message>(bytes, 600, seed);
        }) == "");
}

TEST_CASE("one mutation can make a list long") {
  std::size_t longest = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    longest = std::max(longest, decoded<Packet>(mutant<Packet>("", 4096, seed))->numbers.size());
  }
  CHECK(longest > 256);
}

TEST_CASE("most random profiles hold a run-time op, and their sizes spread") {
  int with_op = 0;
  std::set<std::size_t> kibibytes;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    using Profile = tflite_profiling::BenchmarkProfilingData;
    const std::string bytes = random_bytes<Profile>(seed, 4096);
    kibibytes.insert(bytes.size() / 1025);
    const auto profile = decoded<Profile>(bytes);
    const auto& subgraphs = profile->runtime_profile->subgraph_profiles;
    const auto has_op = [](const auto& subgraph) { return !subgraph.per_op_profiles.empty(); };
    with_op += std::any_of(subgraphs.begin(), subgraphs.end(), has_op) ? 1 : 0;
  }
  CHECK(with_op > 200);
  CHECK(kibibytes.size() == 4);
}

TEST_CASE("one mutation can make a value from others in the message") {
  Document<Packet> parent;
  parent->length = 70001;
  parent->text = "scope";
  parent->numbers.add(parent.arena(), 900000007);
  parent->inner.ensure(parent.arena()).length = 0;
  const std::string bytes = encoded(*parent);
  std::set<std::uint32_t> lengths;
  bool extends_name = false;
  for (std::uint64_t seed = 0; seed < 20000; ++seed) {
    const auto child = decoded<Packet>(mutant<Packet>(bytes, 200, seed));
    lengths.insert(*child->length);
    lengths.insert(*child->inner->length);
    extends_name = extends_name || child->inner->text->view().substr(0, 6) == "scope/";
  }
  for (const std::uint32_t related : {900000007U, 900000008U, 900070008U}) {
    CHECK(lengths.count(related) == 1);
  }
  CHECK(extends_name);
}

template <class T>
bool has_both_ends(const std::set<T>& seen) {
  return seen.count(std::numeric_limits<T>::lowest()) + seen.count(std::numeric_limits<T>::max()) ==
         2;
}

TEST_CASE("edge values are reached") {
  std::set<std::int32_t> int32s;
  std::set<std::int64_t> int64s;
  std::set<std::uint64_t> uint64s;
  std::set<int> float_classes;
  std::set<every3::Color> colors;
  std::set<std::size_t> sizes;
  bool negative_zero = false;
  std::string characters;
  for_each_descendant<every3::Lists>(2000, 600, [&](const std::string& bytes) {
    const auto lists = decoded<every3::Lists>(bytes);
    int32s.insert(lists->sint32s.begin(), lists->sint32s.end());
    int64s.insert(lists->int64s.begin(), lists->int64s.end());
    uint64s.insert(lists->fixed64s.begin(), lists->fixed64s.end());
    colors.insert(lists->colors.begin(), lists->colors.end());
    for (const float value : lists->floats) {
      float_classes.insert(std::fpclassify(value));
      negative_zero = negative_zero || (value == 0 && std::signbit(value));
    }
    for (const Str text : lists->strings) {
      sizes.insert(text.size());
      characters += text;
    }
  });
  CHECK(has_both_ends(int32s));
  CHECK(has_both_ends(int64s));
  CHECK(has_both_ends(uint64s));
  CHECK(int64s.count(-1) + int64s.count(0) == 2);
  CHECK(float_classes == std::set<int>{FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL});
  CHECK(negative_zero);
  CHECK(colors.count(every3::Color::INFRARED) == 1);
  CHECK(colors.size() > 4);  // an open enum takes numbers that it does not list
  CHECK(sizes.count(0) + sizes.count(127) + sizes.count(128) == 3);
  CHECK(characters.find('\0') != std::string::npos);
  CHECK(characters.find("\xF4\x8F\xBF\xBF") != std::string::npos);
}

}  // namespace
}  // namespace profwire::test
