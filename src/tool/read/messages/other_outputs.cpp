#include "tool/read/messages/other_outputs.hpp"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include <profwire/wire/reader.hpp>

#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// Follows a path of field numbers through nested messages, taking the first length-delimited field
// with each number, and returns the last payload.
std::optional<Bytes> payload_at(Bytes bytes, std::initializer_list<std::uint32_t> path) {
  for (const std::uint32_t number : path) {
    Reader reader(bytes);
    bool found = false;
    while (!found && reader.next()) {
      found = reader.number() == number && reader.wire_type() == WireType::length_delimited;
    }
    if (!found) return std::nullopt;
    bytes = reader.payload();
  }
  return bytes;
}

bool has_string(Bytes bytes, std::initializer_list<std::uint32_t> path, std::string_view start) {
  const std::optional<Bytes> found = payload_at(bytes, path);
  return found && starts_with({reinterpret_cast<const char*>(found->data()), found->size()}, start);
}

// XSpace is recognised by planes.name, and RunMetadata by step_stats.dev_stats.device.
bool is_xspace(Bytes bytes) {
  return has_string(bytes, {1, 2}, "/host:") || has_string(bytes, {1, 2}, "/device:");
}
bool is_run_metadata(Bytes bytes) {
  return has_string(bytes, {1, 1, 1}, "/job:") || has_string(bytes, {1, 1, 1}, "/device:");
}

struct OtherOutput {
  std::initializer_list<std::string_view> phrases;  // a text with any of these is this output
  bool (*has_its_fields)(Bytes bytes);              // null if the output is never binary
  std::string_view name;
  std::string_view advice;
};

constexpr std::string_view save_a_view =
    "save the message that tf.profiler.profile() returns, with SerializeToString()";

}  // namespace

std::string identify_other_output(Bytes bytes, std::string_view text) {
  const OtherOutput outputs[] = {
      // This is first, since a cell may hold any of the others.
      {{"\"cell_type\""},
       nullptr,
       "a Jupyter notebook",
       "copy the output of the cell that holds the profile into a file of its own"},
      {{"ERROR: Benchmarking failed"},
       nullptr,
       "the console of a benchmark_model that failed",
       "its ERROR lines say why"},
      {{"INFO: STARTING!",
        "Enable op profiling: [",
        "nference timings in us:",
        "Running benchmark for "},
       nullptr,
       "benchmark_model's console with no measured runs",
       "give the console to its end, with the last line's line end"},
      {{"INFO: count="},
       nullptr,
       "a part of benchmark_model's console that does not say which runs were the warm-up",
       "give the whole console"},
      {{"node name | ", "Model Analysis Report", "_TFProfRoot ("},
       nullptr,
       "tfprof's printed report, whose figures are rounded",
       save_a_view},
      {{"dev_stats {"},
       is_run_metadata,
       "TensorFlow's RunMetadata",
       "pass it to tf.profiler.profile() as run_meta, and save the message that this returns"},
      {{"planes {"},
       is_xspace,
       "the XSpace of TensorFlow 2's profiler",
       "open it with TensorBoard"},
      {{"\"traceEvents\"", R"("ph":"X")", R"("ph": "X")", R"("ph" : "X")"},
       nullptr,
       "a trace in Chrome's format, as ONNX Runtime's profile also is",
       "open it with Perfetto"},
      {{"\"cumulative_share\"", ",cumulative_share", "\"change_percent\"", ",change_percent"},
       nullptr,
       "a report of profwire's",
       "give the file that it was made from"},
  };
  for (const OtherOutput& output : outputs) {
    const auto is_in_text = [&](std::string_view phrase) { return contains(text, phrase); };
    if (std::any_of(output.phrases.begin(), output.phrases.end(), is_in_text) ||
        (output.has_its_fields != nullptr && output.has_its_fields(bytes))) {
      return "this is no known type of profile, but " + std::string(output.name) + "; " +
             std::string(output.advice);
    }
  }
  return {};
}

}  // namespace profwire::tool
