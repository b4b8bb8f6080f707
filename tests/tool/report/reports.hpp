// Running the reports in memory, on files and on profiles written out in a test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/document.hpp>

#include "support/files.hpp"
#include "tool/common/diagnostics.hpp"
#include "tool/common/host.hpp"
#include "tool/common/strings.hpp"
#include "tool/report/json_shapes.hpp"

namespace profwire::test {

using Words = std::vector<std::string>;
using tool::contains;
using tool::ExitStatus;

struct Source {
  std::string bytes;
  Words flags;  // that say how to read it
};

Source sample(std::string_view name);
Source corpus_source(const CorpusFile& file);
Source text_source(std::string type, std::string text);

// One entry of per_op_profiles, which ran once in each of ten runs. `name` is in text format.
std::string tflite_op(std::string_view name, std::string_view type, long time_us, int stddev = 0);
// A profile with these in its one subgraph.
Source tflite_source(const std::string& ops);

struct CommandResult {
  ExitStatus status;
  std::string out;
  std::string err;
};

// `command` is a command and its flags. Each source is a file, as diff's OLD and NEW are.
CommandResult report(const Words& command, const std::vector<Source>& sources,
                     const tool::Display& display = {});

// These fail the test when the command does.
std::string output_of(const Words& command, const Source& source);
Document<TopJson> top_json(const Source& source, const Words& flags = {});
Document<TopJson> mean_json(const std::vector<Source>& sources, const Words& flags = {});
Document<DiffJson> diff_json(const Source& before, const Source& after, const Words& flags = {});

}  // namespace profwire::test
