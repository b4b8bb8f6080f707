// decode and encode against libprotobuf's generated code.
#include <memory>
#include <string>

#include <google/protobuf/stubs/logging.h>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>

#include "differential/peer_quirks.hpp"
#include "differential/values.hpp"
#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

std::unique_ptr<test::pb::Message> peer_of(const MessageType& type) {
  const bool is_legacy = &type.descriptor() == &detail::descriptor_of<tfprof_legacy::OpLog>();
  return test::new_peer(is_legacy ? "tensorflow.tfprof_legacy.OpLog"
                                  : std::string(type.descriptor().full_name));
}

void check_differential(const Case& input) {
  test::pb::SetLogHandler(nullptr);  // it logs each string that is not UTF-8
  AnyMessage ours(*selected_type(input));
  const auto peer = peer_of(ours.type);
  DecodeOptions options = partial();
  options.max_depth = 100;  // libprotobuf's

  std::string bytes(input.text());
  bool accepted = false;
  Status status;
  do {
    accepted = peer->ParsePartialFromString(bytes);
    status = ours.decode(bytes, options);
  } while (accepted && status.code() == StatusCode::malformed &&
           test::narrow_a_wide_tag(bytes, status.offset()));
  FUZZ_ASSERT(status.ok() == accepted);
  if (!accepted) return;

  test::reread_map_bools(bytes, *peer);
  FUZZ_ASSERT(test::values_of(ours.get(), ours.type.descriptor(), *peer) == test::values_of(*peer));
  FUZZ_ASSERT(ours.type.check_required(ours.get(), {}).ok() == peer->IsInitialized());

  // Unknown fields keep their padding here, so libprotobuf reads our bytes before they are
  // compared.
  const std::string written = ours.encoded(true);
  const std::string expected = test::deterministic_bytes(*peer);
  if (written == expected) return;
  FUZZ_ASSERT(test::values_of(*peer).find("unknown: ") != std::string::npos);
  FUZZ_ASSERT(peer->ParsePartialFromString(written) &&
              test::deterministic_bytes(*peer) == expected);
}

}  // namespace

const Harness differential_harness = {"differential",
                                      check_differential,
                                      message_seeds,
                                      selected_type};

}  // namespace profwire::fuzz
