#include "tool/report/reports.hpp"

#include <sstream>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/formats/json.hpp>

#include "support/files.hpp"
#include "support/memory_host.hpp"
#include "tool/commands/run.hpp"

namespace profwire::test {
namespace {

template <class Shape>
Document<Shape> json_report(Words command, const Words& flags, const std::vector<Source>& sources) {
  command.insert(command.end(), {"--format", "json"});
  command.insert(command.end(), flags.begin(), flags.end());
  const CommandResult printed = report(command, sources);
  INFO(printed.err, printed.out.substr(0, 2000));
  REQUIRE(printed.status == ExitStatus::done);
  Document<Shape> document;
  REQUIRE(parse_json(printed.out, document).ok());
  return document;
}

}  // namespace

Source sample(std::string_view name) { return {read_bytes(data_path(name)), {}}; }

Source corpus_source(const CorpusFile& file) {
  return {read_bytes(file.path), {"--type", file.type}};
}

Source text_source(std::string type, std::string text) {
  return {std::move(text), {"--from", "text", "--type", std::move(type)}};
}

std::string tflite_op(std::string_view name, std::string_view type, long time_us, int stddev) {
  std::ostringstream text;
  text << "per_op_profiles { name: \"" << name << "\" node_type: \"" << type
       << "\" times_called: 1 inference_microseconds { count: 10 sum: " << 10 * time_us
       << " stddev: " << stddev << " } }\n";
  return text.str();
}

Source tflite_source(const std::string& ops) {
  return text_source("ModelProfilingData", "subgraph_profiles {" + ops + "}");
}

CommandResult report(const Words& command, const std::vector<Source>& sources,
                     const tool::Display& display) {
  MemoryHost host;
  host.display = display;
  Words arguments = command;
  for (const Source& source : sources) {
    arguments.emplace_back(&source == &sources.back() ? "profile" : "earlier");
    while (host.files.count(arguments.back()) != 0) arguments.back() += '\'';
    host.files[arguments.back()] = source.bytes;
  }
  arguments.insert(arguments.end(), sources.back().flags.begin(), sources.back().flags.end());
  const ExitStatus status = tool::run(arguments, host);
  return {status, std::move(host.out), std::move(host.err)};
}

std::string output_of(const Words& command, const Source& source) {
  CommandResult printed = report(command, {source});
  INFO(printed.err);
  REQUIRE(printed.status == ExitStatus::done);
  return std::move(printed.out);
}

Document<TopJson> top_json(const Source& source, const Words& flags) {
  return json_report<TopJson>({"top"}, flags, {source});
}

Document<TopJson> mean_json(const std::vector<Source>& sources, const Words& flags) {
  return json_report<TopJson>({"top"}, flags, sources);
}

Document<DiffJson> diff_json(const Source& before, const Source& after, const Words& flags) {
  return json_report<DiffJson>({"diff"}, flags, {before, after});
}

}  // namespace profwire::test
