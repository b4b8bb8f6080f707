// Helpers that run top, diff and export in memory, on sample files or on profiles written in a
// test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/document.hpp>

#include "support/files.hpp"
#include "tool/common/strings.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/io/host.hpp"
#include "tool/report/json_shapes.hpp"

namespace profwire::test {

using Words = std::vector<std::string>;
using tool::contains;
using tool::ExitStatus;

struct Source {
  std::string bytes;
  Words flags;  // the flags that say how to read the bytes
};

Source sample(std::string_view name);
Source corpus_source(const CorpusFile& file);
Source text_source(std::string type, std::string text);

// Returns the text format of one per_op_profiles entry, for an op that ran once in each of ten
// runs. `name` may contain text-format escapes.
std::string tflite_op(std::string_view name, std::string_view type, long time_us, int stddev = 0);
// Returns a profile with one subgraph, which holds `ops`.
Source tflite_source(const std::string& ops);

struct CommandResult {
  ExitStatus status;
  std::string out;
  std::string err;
};

// Runs `command`, which is a command and its flags, with each source as one file argument. Only the
// last source's flags are passed.
CommandResult report(const Words& command, const std::vector<Source>& sources,
                     const tool::Display& display = {});

// These fail the test if the command does not succeed.
std::string output_of(const Words& command, const Source& source);
Document<TopJson> top_json(const Source& source, const Words& flags = {});
Document<TopJson> mean_json(const std::vector<Source>& sources, const Words& flags = {});
Document<DiffJson> diff_json(const Source& before, const Source& after, const Words& flags = {});

}  // namespace profwire::test
