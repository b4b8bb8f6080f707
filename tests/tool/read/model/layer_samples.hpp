// Small models with layers, and logs of their ops.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "firmware/scripted_recorder.hpp"
#include "tool/read/model/with_models.hpp"
#include "tool/read/model/write_model.hpp"

namespace profwire::test::layers {

inline Files files_of(const std::string& stem, const std::string& form) {
  return {{"log", read_bytes(stem + "." + form + ".log")}, {"m", read_bytes(stem + ".tflite")}};
}

inline WrittenOp dense(const std::string& name, std::uint32_t inputs, std::uint32_t outputs) {
  return {"FULLY_CONNECTED", {}, name, {{1, inputs}, {outputs, inputs}, {1, outputs}}};
}

struct Timed {
  const char* tag;
  std::uint32_t ticks;
};

inline std::string log_of(const std::vector<Timed>& ops, const char* name = "") {
  ScriptedRecorder<> recorder;
  for (int run = 0; run != 2; ++run) {
    recorder.begin_run();
    for (const Timed& op : ops) recorder.op(op.tag, op.ticks);
  }
  ProfileOptions options;
  if (*name != '\0') options.model_name = borrow(name);
  return recorder.frames(options);
}

inline constexpr const char* fc = "FULLY_CONNECTED";

}  // namespace profwire::test::layers
