// Consumers of TFLite profiles. They compare strings as std::string_view, as code that is shared
// with other libraries would.
#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "planted.hpp"

namespace {

using planted::found;
using planted::holds;
using Profile = profwire::tflite_profiling::BenchmarkProfilingData;

template <class Visit>
void for_each_op(const Profile& profile, Visit visit) {
  for (const auto& subgraph : profile.runtime_profile->subgraph_profiles) {
    for (const auto& op : subgraph.per_op_profiles) visit(subgraph, op);
  }
}

void parent_string(const Profile& profile) {
  for_each_op(profile, [](const auto& subgraph, const auto& op) {
    if (holds(op.name->size() >= 4) && op.name->view() == subgraph.subgraph_name->view()) found();
  });
}

void equal_numbers(const Profile& profile) {
  for_each_op(profile, [](const auto& /*subgraph*/, const auto& op) {
    const std::int64_t time = *op.inference_microseconds->sum;
    if (holds(time > 1000000) && time == *op.mem_kb->max) found();
  });
}

void literal(const Profile& profile) {
  for_each_op(profile, [](const auto& /*subgraph*/, const auto& op) {
    if (op.node_type->view() == "TfLiteXNNPackDelegate/Conv2D") found();
  });
}

void constant(const Profile& profile) {
  for_each_op(profile, [](const auto& /*subgraph*/, const auto& op) {
    if (*op.inference_microseconds->last == 0x1B7F3A59C4E2D861) found();
  });
}

void four_conditions(const Profile& profile) {
  for_each_op(profile, [](const auto& /*subgraph*/, const auto& op) {
    const auto& time = *op.inference_microseconds;
    if (holds(op.node_type->view() == "WHILE") && holds(*op.times_called >= 1) &&
        holds(*time.sum > 0) && *time.count == 1) {
      found();
    }
  });
}

// Through a pointer, so that it is ASan that must see it.
void overrun(const Profile& profile) {
  const auto& subgraphs = profile.runtime_profile->subgraph_profiles;
  if (!planted::armed || subgraphs.size() < 2 || subgraphs[1].per_op_profiles.empty()) return;
  const auto* const others = subgraphs[1].per_op_profiles.data();
  for (std::size_t i = 0; i != subgraphs[0].per_op_profiles.size(); ++i) {
    holds(*others[i].times_called > 0);
  }
}

void float_range(const Profile& profile) {
  for_each_op(profile, [](const auto& /*subgraph*/, const auto& op) {
    const float deviation = *op.inference_microseconds->stddev;
    if (holds(deviation > 100.0F) && deviation < 110.0F) found();
  });
}

void long_list(const Profile& profile) {
  for (const auto& subgraph : profile.runtime_profile->subgraph_profiles) {
    if (subgraph.per_op_profiles.size() > 256) found();
  }
}

// Starts from a real file of 11 KB.
void large_seed(const Profile& profile) {
  for_each_op(profile, [](const auto& subgraph, const auto& op) {
    if (holds(subgraph.per_op_profiles.size() > 60) && holds(op.node_type->view() == "ADD") &&
        *op.inference_microseconds->count < 0) {
      found();
    }
  });
}

constexpr planted::Bug<Profile> bugs[] = {{"parent_string", parent_string},
                                          {"equal_numbers", equal_numbers},
                                          {"literal", literal},
                                          {"constant", constant},
                                          {"four_conditions", four_conditions},
                                          {"overrun", overrun},
                                          {"float_range", float_range},
                                          {"long_list", long_list},
                                          {"large_seed", large_seed}};

}  // namespace

PROFWIRE_FUZZ(Profile, profile) { planted::run(bugs, profile); }
