// The parsed command line. Every value here has already been validated, but for the names of types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace profwire::detail {
class LoadedSchema;
}

namespace profwire::tool {

struct KnownType;

// These two have a table with a row for each value, in commands/commands.cpp and
// commands/export.cpp.
enum class Command : std::uint8_t { top, diff, convert, export_profile, check, count };
enum class ExportFormat : std::uint8_t { pprof, folded, svg, model_explorer, trace, count };

// commands/flags.cpp spells the values of these in the same order.
enum class Form : std::uint8_t { binary, text, json, log };
enum class Grouping : std::uint8_t { op, type, scope };
enum class Metric : std::uint8_t { time, memory, params, flops };
enum class ReportFormat : std::uint8_t { table, csv, json };

// The default limit on nesting. It is this high because tfprof writes graph views of up to 10,000
// levels.
inline constexpr std::uint32_t tool_max_depth = 16384;

// The value of InputOptions::dump for --dump all. Dumps are numbered from 1, so 0 is free.
inline constexpr std::size_t every_dump = 0;

struct TimeLimit {
  double amount = 0;
  bool is_ticks = false;  // if false, the amount is in microseconds
};

// What a command does with its files.
enum class Purpose : std::uint8_t {
  report,   // adds up their figures
  rewrite,  // writes their messages out again, so no field may be skipped
  inspect,  // loads each by itself, and goes on after a bad one
};

// How to read a file. What is unset is worked out from the input.
struct InputOptions {
  Purpose purpose = Purpose::inspect;
  std::string type_name;
  // These two are set once the schema is loaded. If there is one, `type` is unset or one of its.
  const detail::LoadedSchema* schema = nullptr;
  const KnownType* type = nullptr;
  std::optional<Form> from;
  bool delimited = false;
  bool may_lack_its_length = false;  // whether a stream may also be one message with no length
  bool allow_partial = false;
  std::uint32_t max_depth = tool_max_depth;
  std::optional<std::size_t> max_memory;
  std::optional<std::uint32_t> tick_hz;  // at least 1
  std::optional<std::size_t> dump;
  std::optional<std::size_t> runs;  // at least 1
  std::vector<std::string> around;  // the tags of events that include others, or "none"
  std::vector<std::string> models;  // the names of .tflite files
};

// For top and diff. What is unset was not asked for, so the report picks what suits the file.
struct ReportOptions {
  std::optional<Grouping> by;
  std::optional<std::size_t> depth;  // of scopes; at least 1
  std::optional<std::string> filter;
  std::optional<Metric> metric;
  bool in_ticks = false;
  ReportFormat format = ReportFormat::table;
  std::optional<std::size_t> row_limit;  // -n; at least 1
  // Only for top.
  std::optional<TimeLimit> budget;
  std::optional<TimeLimit> deadline;
  std::optional<std::uint64_t> arena_budget;
  bool follow = false;
  // Only for diff. Both are finite and not negative.
  std::optional<double> fail_above_percent;
  std::optional<double> fail_op_above_percent;
};

// For one of diff's files. What is set takes the place of its namesake in InputOptions.
struct SideOptions {
  std::string type_name;
  std::optional<std::size_t> dump;
  std::vector<std::string> models;
};

struct ConvertOptions {
  Form to = Form::binary;  // never log
  bool sort_maps = false;
  bool proto_names = false;
};

struct Options {
  Command command = Command::check;
  std::vector<std::string> files;  // "-" is standard input
  std::string output = "-";        // "-" is standard output
  std::string schema;              // the file of --schema, if any
  InputOptions input;
  ReportOptions report;
  SideOptions old_side;
  SideOptions new_side;
  ExportFormat export_to = ExportFormat::pprof;
  ConvertOptions convert;
};

}  // namespace profwire::tool
