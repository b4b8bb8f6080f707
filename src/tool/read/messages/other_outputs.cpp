#include "tool/read/messages/messages.hpp"

#include <initializer_list>

#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {

std::string identify_other_output(std::string_view text) {
  struct OtherOutput {
    std::initializer_list<std::string_view> phrases;  // a text with any of these is this output
    const char* name_and_advice;
  };
  const OtherOutput outputs[] = {
      // This is first, since a cell may hold any of the others.
      {{"\"cell_type\""},
       "a Jupyter notebook; copy the output of the cell that holds the profile into a file of its "
       "own"},
      {{"ERROR: Benchmarking failed"},
       "the console of a benchmark_model that failed; its ERROR lines say why"},
      {{"INFO: STARTING!",
        "Enable op profiling: [",
        "nference timings in us:",
        "Running benchmark for "},
       "benchmark_model's console with no measured runs; give the console to its end, with the "
       "last line's line end"},
      {{"INFO: count="},
       "a part of benchmark_model's console that does not say which runs were the warm-up; give "
       "the whole console"},
      {{"node name | ", "Model Analysis Report", "_TFProfRoot ("},
       "tfprof's printed report, whose figures are rounded; save the message that "
       "tf.profiler.profile() returns, with SerializeToString()"},
      {{"dev_stats {"},
       "TensorFlow's RunMetadata; pass it to tf.profiler.profile() as run_meta, and save the "
       "message that this returns"},
      {{"\"traceEvents\"", R"("ph":"X")", R"("ph": "X")", R"("ph" : "X")"},
       "a trace in Chrome's format, as ONNX Runtime's profile also is; open it with Perfetto"},
      {{"\"cumulative_share\"", ",cumulative_share", "\"change_percent\"", ",change_percent"},
       "a report of profwire's; give the file that it was made from"},
      {{"```"}, "text with a Markdown code fence; if it holds a profile, remove the fence"},
      {{" ticks ("},
       "a program's totals with no ops; pass the profiler to the interpreter, and call Log() after "
       "Invoke()"},
  };
  for (const OtherOutput& output : outputs) {
    if (!has_any(output.phrases, [&](auto phrase) { return contains(text, phrase); })) continue;
    return std::string("this is no known type of profile, but ") + output.name_and_advice;
  }
  return {};
}

}  // namespace profwire::tool
