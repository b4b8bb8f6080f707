// Every message type against libprotobuf's generated code, on seeded random input.
// PROFWIRE_DIFFERENTIAL_ROUNDS scales the number of inputs, which grows with a type's fields.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/stubs/logging.h>
#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "differential/peer_quirks.hpp"
#include "differential/random_input.hpp"
#include "differential/values.hpp"
#include "schemas/subjects.hpp"
#include "support/hex.hpp"

namespace profwire::test {
namespace {

// One message in both libraries.
class Twins {
 public:
  explicit Twins(const Subject& subject)
      : subject_(subject),
        ours_(subject.descriptor->create(arena_)),
        peer_(new_peer(subject.peer_name)) {}

  const pb::Message& peer() const { return *peer_; }

  // Whether libprotobuf accepts `input`, and what decode() says; neither asks for required fields.
  std::pair<bool, Status> read(const std::string& input) {
    input_ = input;
    DecodeOptions options;
    options.allow_partial = true;
    options.copy_strings = input.size() % 2 == 0;
    const bool accepted = peer_->ParsePartialFromString(input);
    if (accepted) reread_map_bools(input, *peer_);
    return {accepted, subject_.decode(input_, ours_, arena_, options)};
  }

  void read_legal(const std::string& input) {
    const auto [accepted, status] = read(input);
    REQUIRE(accepted);
    REQUIRE(std::string(status.message()) == "ok");
  }

  // Ours gets the values one by one, and libprotobuf gets what ours then writes.
  void write_and_read(const pb::Message& values) {
    copy_values(values, ours_, *subject_.descriptor, arena_);
    REQUIRE(peer_->ParsePartialFromString(our_bytes(false)));
  }

  void merge_from(const Twins& other) {
    peer_->MergeFrom(*other.peer_);
    REQUIRE(subject_.merge(other.ours_, ours_, arena_).ok());
  }

  // Where unknown fields may be padded, libprotobuf reads our bytes before they are compared.
  void require_agreement(bool may_be_padded) const {
    const std::string expected = deterministic_bytes(*peer_);
    const std::string values = values_of(*peer_);
    REQUIRE(values_of(ours_, *subject_.descriptor, *peer_) == values);

    std::string bytes = our_bytes(true);
    if (may_be_padded && values.find("unknown: ") != std::string::npos) {
      const auto reader = new_peer(subject_.peer_name);
      REQUIRE(reader->ParsePartialFromString(bytes));
      bytes = deterministic_bytes(*reader);
    }
    REQUIRE(to_hex(bytes) == to_hex(expected));
    REQUIRE(subject_.encode(ours_, bytes, {}).code() == required_check());
  }

  // The same verdict on required fields from a decode of what was last read.
  void require_strict_agreement() {
    REQUIRE(subject_.decode(input_, ours_, arena_, {}).code() == required_check());
  }

 private:
  StatusCode required_check() const {
    return peer_->IsInitialized() ? StatusCode::ok : StatusCode::missing_required;
  }

  std::string our_bytes(bool sort_maps) const {
    EncodeOptions options;
    options.allow_partial = true;
    options.sort_maps = sort_maps;
    std::string bytes;
    REQUIRE(subject_.encode(ours_, bytes, options).ok());
    return bytes;
  }

  const Subject& subject_;
  GrowingArena arena_;
  std::string input_;
  void* ours_;
  std::unique_ptr<pb::Message> peer_;
};

Subject loaded_subject(const detail::MessageDescriptor& type) {
  return {&type,
          std::string(type.full_name),
          [&type](Bytes input, void* message, Arena& arena, const DecodeOptions& options) {
            return detail::decode_as(type, input, message, arena, options);
          },
          [&type](const void* message, std::string& bytes, const EncodeOptions& options) {
            return detail::encode_as(type, message, bytes, options);
          },
          [&type](const void* from, void* into, Arena& arena) {
            detail::table::Merger merger{arena, detail::table::merge_map, nullptr};
            return Status(merger.merge_message(type.table, from, into, default_max_depth));
          }};
}

// The declared types, and those that use every feature once more, loaded from a descriptor set.
std::vector<Subject> with_loaded_types(detail::LoadedSchema& schema) {
  pb::FileDescriptorSet set;
  for (const char* name : {"every_feature2.proto", "every_feature3.proto"}) {
    pb::DescriptorPool::generated_pool()->FindFileByName(name)->CopyTo(set.add_file());
  }
  REQUIRE(schema.load(set.SerializeAsString()) == "");
  REQUIRE(schema.messages().size() == 11);
  std::vector<Subject> all = subjects();
  for (const detail::MessageDescriptor* type : schema.messages()) {
    // That one shows a known difference: see differences_test.cpp.
    if (type->full_name != "acme.v2.Paint") all.push_back(loaded_subject(*type));
  }
  return all;
}

void for_each_round(const std::function<void(const Subject&, RandomInput&)>& run) {
  pb::SetLogHandler(nullptr);  // it logs each string that is not UTF-8
  const char* const given = std::getenv("PROFWIRE_DIFFERENTIAL_ROUNDS");
  const std::uint64_t rounds = given != nullptr ? std::stoull(given) : 3;
  REQUIRE(rounds != 0);
  detail::LoadedSchema schema;
  for (const Subject& subject : with_loaded_types(schema)) {
    for (std::uint64_t seed = 0; seed < rounds * (4 + subject.descriptor->fields.size()); ++seed) {
      INFO(subject.peer_name, " with seed ", seed);
      RandomInput random(seed);
      run(subject, random);
    }
  }
}

TEST_CASE("random values that libprotobuf wrote are read as the same values") {
  for_each_round([](const Subject& subject, RandomInput& random) {
    Twins twins(subject);
    const std::string input = random.message_like(twins.peer())->SerializePartialAsString();
    INFO(to_hex(input));
    twins.read_legal(input);
    twins.require_agreement(false);
    twins.require_strict_agreement();
  });
}

TEST_CASE("random values that encode wrote are read by libprotobuf as the same values") {
  for_each_round([](const Subject& subject, RandomInput& random) {
    Twins twins(subject);
    const auto values = random.message_like(twins.peer());
    twins.write_and_read(*values);
    REQUIRE(values_of(twins.peer()) == values_of(*values));
    twins.require_agreement(false);
  });
}

TEST_CASE("untidy encodings give libprotobuf's values and bytes") {
  for_each_round([](const Subject& subject, RandomInput& random) {
    for (const bool padded : {false, true}) {
      Twins twins(subject);
      const std::string input = random.untidy(twins.peer(), padded);
      INFO(to_hex(input));
      twins.read_legal(input);
      twins.require_agreement(padded);
      twins.require_strict_agreement();
    }
  });
}

TEST_CASE("damaged input is accepted, and then read, exactly as by libprotobuf") {
  std::size_t accepted_count = 0;
  std::size_t rejected_count = 0;
  for_each_round([&](const Subject& subject, RandomInput& random) {
    Twins twins(subject);
    const std::string tidy = deterministic_bytes(*random.message_like(twins.peer()));
    const std::string untidy = random.untidy(twins.peer(), true);
    for (int i = 0; i < 6; ++i) {
      std::string input = random.damaged(i % 2 == 0 ? tidy : untidy);
      INFO(to_hex(input));
      auto [accepted, status] = twins.read(input);
      while (accepted && status.code() == StatusCode::malformed &&
             narrow_a_wide_tag(input, status.offset())) {
        std::tie(accepted, status) = twins.read(input);
      }
      REQUIRE(status.ok() == accepted);
      ++(accepted ? accepted_count : rejected_count);
      if (!accepted) continue;
      twins.require_agreement(true);
      twins.require_strict_agreement();
    }
  });
  // Damage that always or never mattered would show little.
  CHECK(accepted_count > rejected_count / 10);
  CHECK(rejected_count > accepted_count / 10);
}

TEST_CASE("merge agrees with MergeFrom") {
  for_each_round([](const Subject& subject, RandomInput& random) {
    Twins into(subject);
    into.read_legal(random.untidy(into.peer(), false));
    {
      Twins from(subject);  // gone before the comparison, since a merge is a deep copy
      from.read_legal(random.untidy(from.peer(), false));
      into.merge_from(from);
    }
    into.require_agreement(false);
  });
}

}  // namespace
}  // namespace profwire::test
