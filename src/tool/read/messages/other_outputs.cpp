#include "tool/read/messages/messages.hpp"

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include <profwire/wire/reader.hpp>

#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// Whether a path of field numbers leads to the name of a TensorFlow device, such as /host:CPU.
bool has_device_at(Bytes bytes, std::initializer_list<std::uint32_t> path) {
  for (const std::uint32_t number : path) {
    Reader reader(bytes);
    while (reader.next() && reader.number() != number) {
    }
    bytes = reader.payload();
  }
  std::string_view name(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return is_one_of(take_until(name, ':'), "/host /device /job");
}

struct OtherOutput {
  std::initializer_list<std::string_view> phrases;  // a text with any of these is this output
  std::string_view name;
  std::string_view advice;
  bool has_its_fields = false;  // for an output that may be binary
};

}  // namespace

std::string identify_other_output(Bytes bytes, std::string_view text) {
  const OtherOutput outputs[] = {
      // This is first, since a cell may hold any of the others.
      {{"\"cell_type\""},
       "a Jupyter notebook",
       "copy the output of the cell that holds the profile into a file of its own"},
      {{"ERROR: Benchmarking failed"},
       "the console of a benchmark_model that failed",
       "its ERROR lines say why"},
      {{"INFO: STARTING!",
        "Enable op profiling: [",
        "nference timings in us:",
        "Running benchmark for "},
       "benchmark_model's console with no measured runs",
       "give the console to its end, with the last line's line end"},
      {{"INFO: count="},
       "a part of benchmark_model's console that does not say which runs were the warm-up",
       "give the whole console"},
      {{"node name | ", "Model Analysis Report", "_TFProfRoot ("},
       "tfprof's printed report, whose figures are rounded",
       "save the message that tf.profiler.profile() returns, with SerializeToString()"},
      {{"dev_stats {"},
       "TensorFlow's RunMetadata",
       "pass it to tf.profiler.profile() as run_meta, and save the message that this returns",
       has_device_at(bytes, {1, 1, 1})},  // step_stats.dev_stats.device
      {{"planes {"},
       "the XSpace of TensorFlow 2's profiler",
       "open it with TensorBoard",
       has_device_at(bytes, {1, 2})},  // planes.name
      {{"\"traceEvents\"", R"("ph":"X")", R"("ph": "X")", R"("ph" : "X")"},
       "a trace in Chrome's format, as ONNX Runtime's profile also is",
       "open it with Perfetto"},
      {{"\"cumulative_share\"", ",cumulative_share", "\"change_percent\"", ",change_percent"},
       "a report of profwire's",
       "give the file that it was made from"},
  };
  for (const OtherOutput& output : outputs) {
    const auto is_in_text = [&](std::string_view phrase) { return contains(text, phrase); };
    if (std::any_of(output.phrases.begin(), output.phrases.end(), is_in_text) ||
        output.has_its_fields) {
      return "this is no known type of profile, but " + std::string(output.name) + "; " +
             std::string(output.advice);
    }
  }
  return {};
}

}  // namespace profwire::tool
