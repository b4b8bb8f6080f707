// Consumers of the raw dump of TensorFlow's profiler, which is mostly maps.
#include <cstdint>

#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#include "planted.hpp"

namespace {

using planted::found;
using planted::holds;
using profwire::tf::AttrValue;
using profwire::tfprof::ProfileProto;

void id_cycle(const ProfileProto& profile) {
  for (const auto& node : profile.nodes) {
    for (const auto& input : node.value.inputs) {
      const auto* const source = profile.nodes.get(input.value);
      if (!holds(source != nullptr) || !holds(input.value != node.key)) continue;
      for (const auto& back : source->inputs) {
        if (back.value == node.key) found();
      }
    }
  }
}

void id_lookup(const ProfileProto& profile) {
  for (const auto& node : profile.nodes) {
    for (const auto& frame : node.value.trace->traces) {
      if (!holds(frame.file_id > 1000)) continue;
      const profwire::Str* const file = profile.id_to_string.get(frame.file_id);
      if (holds(file != nullptr) && holds(file->size() > 3) &&
          file->view().substr(file->size() - 3) == ".py") {
        found();
      }
    }
  }
}

void off_by_one(const ProfileProto& profile) {
  for (const auto& node : profile.nodes) {
    for (const auto& attr : node.value.attrs) {
      if (!holds(attr.value.value.holds(AttrValue::tensor))) continue;
      const auto& tensor = attr.value.value.get(AttrValue::tensor);
      const auto count = static_cast<std::int64_t>(tensor.float_val.size());
      if (holds(tensor.tensor_shape->dim.size() == 1) && holds(count >= 5) &&
          tensor.tensor_shape->dim[0].size == count + 1) {
        found();
      }
    }
  }
}

void named_key(const ProfileProto& profile) {
  for (const auto& node : profile.nodes) {
    const AttrValue* const strides = node.value.attrs.get("strides");
    if (!holds(strides != nullptr)) continue;
    const auto& steps = strides->value.get(AttrValue::list).i;
    if (holds(steps.size() == 4) && steps[1] == 0) found();
  }
}

constexpr planted::Bug<ProfileProto> bugs[] = {{"id_cycle", id_cycle},
                                               {"id_lookup", id_lookup},
                                               {"off_by_one", off_by_one},
                                               {"named_key", named_key}};

}  // namespace

PROFWIRE_FUZZ(ProfileProto, profile) { planted::run(bugs, profile); }
