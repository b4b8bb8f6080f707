#include <limits>
#include <utility>

#include "tool/commands/arguments.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/quantity.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// `parse` returns an optional, which is empty if the text is invalid.
template <class Target, class Parse>
FlagValue parsed(Target& target, Parse parse, std::string shown, std::string expects) {
  const auto store = [&target, parse = std::move(parse)](std::string_view text) {
    const auto value = parse(text);
    if (!value) return false;
    const auto& valid = *value;
    target = valid;
    return true;
  };
  return {std::move(shown), std::move(expects), store};
}

// Narrows `Parse` to the numbers from `Least` that a Number can hold.
template <class Number, auto& Parse, std::uint64_t Least = 0>
std::optional<Number> in_range(std::string_view text) {
  const std::optional<std::uint64_t> value = Parse(text);
  if (!value || *value < Least || *value > std::numeric_limits<Number>::max()) return {};
  return static_cast<Number>(*value);
}

// Pre: `choices`, as "a|b|c", are in the order of the enum.
template <class Enum, class Target>
FlagValue choice(Target& target, const std::string& choices) {
  const auto parse = [choices](std::string_view text) -> std::optional<Enum> {
    std::string_view rest = choices;
    for (std::uint8_t index = 0; !rest.empty(); ++index) {
      if (take_until(rest, '|') == text) return static_cast<Enum>(index);
    }
    return {};
  };
  return parsed(target, parse, choices, choices);
}

template <class Target>
FlagValue word(Target& target, const char* shown, const char* expects) {
  const auto parse = [](std::string_view text) {
    return text.empty() ? std::nullopt : std::optional<std::string>(text);
  };
  return parsed(target, parse, shown, expects);
}

FlagValue words(std::vector<std::string>& target, const char* shown, const char* expects) {
  const auto store = [&target](std::string_view text) {
    target.emplace_back(text);
    return !text.empty() && text != "-";
  };
  return {shown, expects, store, /*may_repeat=*/true};
}

FlagValue on(bool& target) {
  return {"", "", [&target](std::string_view /*text*/) { return target = true; }};
}

FlagValue count(std::optional<std::size_t>& target) {
  return parsed(target, in_range<std::size_t, parse_count, 1>, "N", "a whole number from 1");
}

FlagValue dump_number(std::optional<std::size_t>& target) {
  const auto parse = [](std::string_view text) {
    return text == "all" ? every_dump : in_range<std::size_t, parse_count, 1>(text);
  };
  return parsed(target, parse, "N|all", "a whole number from 1, or all");
}

template <class Number>
FlagValue byte_size(std::optional<Number>& target) {
  return parsed(target, in_range<Number, parse_size>, "SIZE", "a size such as 4096, 24K or 2G");
}

FlagValue time_limit(std::optional<TimeLimit>& target) {
  return parsed(target, parse_time, "TIME", "a number with ns, us, ms, s or ticks, such as 2.5ms");
}

FlagValue percentage(std::optional<double>& target) {
  return parsed(target, parse_percent, "PERCENT", "a percentage from 0, such as 5 or 2.5");
}

FlagValue type_name(std::string& target) { return word(target, "NAME", "a message type's name"); }

FlagValue models(std::vector<std::string>& target) {
  return words(target, "FILE", "the name of a .tflite file");
}

std::string export_formats() {
  std::string names;
  for (std::uint8_t i = 0; i != static_cast<std::uint8_t>(ExportFormat::count); ++i) {
    names.append(i == 0 ? "" : "|").append(export_format_name(static_cast<ExportFormat>(i)));
  }
  return names;
}

}  // namespace

std::vector<Flag> command_flags(Options& options) {
  ReportOptions& report = options.report;
  ConvertOptions& convert = options.convert;
  std::vector<Flag> flags;
  const auto add = [&](std::string name, FlagValue value, std::string_view help) {
    flags.push_back({std::move(name), std::move(value), help});
  };
  const auto is = [&](Command command) { return options.command == command; };
  if (is(Command::convert)) {
    add("--to", choice<Form>(convert.to, "binary|text|json"), "the form to write");
    add("--sort-maps", on(convert.sort_maps), "write maps in key order, as text always does");
    add("--proto-names", on(convert.proto_names), "in JSON, keep the declared field names");
  }
  if (is(Command::export_profile)) {
    add("--to", choice<ExportFormat>(options.export_to, export_formats()), "the format to write");
  }
  if (is(Command::convert) || is(Command::export_profile)) {
    add("-o", word(options.output, "OUT", "a file's name"), "replace OUT, whole or not at all");
  }
  if (options.input.purpose == Purpose::report) {
    add("--metric", choice<Metric>(report.metric, "time|memory|params|flops"), "what to measure");
  }
  if (is(Command::top) || is(Command::diff)) {
    add("--by", choice<Grouping>(report.by, "op|type|scope"), "a row for each op, type or scope");
    add("--depth", count(report.depth), "how many levels of scopes (1)");
    add("--filter",
        word(report.filter, "GLOB", "one pattern, such as 'CONV*'"),
        "only ops whose name, type or layer matches, with * and ?");
    add("--ticks", on(report.in_ticks), "show a device's log in ticks, though its rate is known");
    add("-n", count(report.row_limit), "show the first N rows; CSV and JSON have all by default");
    add("--format", choice<ReportFormat>(report.format, "table|csv|json"), "how to print the rows");
  }
  if (is(Command::top)) {
    add("--budget", time_limit(report.budget), "exit with 3 if the mean run takes longer");
    add("--deadline", time_limit(report.deadline), "exit with 3 if the slowest run takes longer");
    add("--arena-budget", byte_size(report.arena_budget), "exit with 3 if the arena takes more");
    add("--follow", on(report.follow), "report each dump of a live console as it becomes whole");
  }
  if (is(Command::diff)) {
    add("--fail-above",
        percentage(report.fail_above_percent),
        "exit with 3 if the total or the whole run grew by more");
    add("--fail-op-above",
        percentage(report.fail_op_above_percent),
        "the same for any op beyond its noise; small ones by type");
    add("--old-dump", dump_number(options.old_side.dump), "as --dump, for OLD alone");
    add("--new-dump", dump_number(options.new_side.dump), "as --dump, for NEW alone");
    add("--old-model", models(options.old_side.models), "as --model, for OLD alone");
    add("--new-model", models(options.new_side.models), "as --model, for NEW alone");
    add("--old-type", type_name(options.old_side.type_name), "as --type, for OLD alone");
    add("--new-type", type_name(options.new_side.type_name), "as --type, for NEW alone");
  }
  return flags;
}

std::vector<Flag> input_flags(Options& options) {
  InputOptions& input = options.input;
  const char* const a_set = "the name of a file from protoc --include_imports --descriptor_set_out";
  const char* const a_depth = "a whole number from 0 to 4294967295";
  const char* const a_rate = "a whole number of hertz from 1 to 4294967295, such as 48MHz";
  return {
      {"--type", type_name(input.type_name), "the message type, by its full or short name"},
      {"--schema", word(options.schema, "FILE", a_set), "a descriptor set with your own --type"},
      {"--from", choice<Form>(input.from, "binary|text|json|log"), "the form of the input"},
      {"--delimited", on(input.delimited), "several messages; in binary, each after its length"},
      {"--allow-partial",
       on(input.allow_partial),
       "accept missing required fields, or text that loses facts"},
      {"--max-depth",
       parsed(input.max_depth, in_range<std::uint32_t, parse_count>, "N", a_depth),
       "the limit on nesting (16384)"},
      {"--max-memory", byte_size(input.max_memory), "the limit for a file (64M + 64 x its size)"},
      {"--model", models(input.models), "the .tflite that ran, for its layers; may be repeated"},
      {"--runs", count(input.runs), "how many runs the lines of a bare Log() hold"},
      {"--around",
       words(input.around, "TAG|none", "an event's tag, or none"),
       "in TFLite Micro's tables, an event that includes others"},
      {"--tick-hz",
       parsed(input.tick_hz, in_range<std::uint32_t, parse_frequency, 1>, "N", a_rate),
       "for a device log: the ticks in a second"},
      {"--dump", dump_number(input.dump), "for a log: its Nth dump, table or report, or the mean"},
  };
}

}  // namespace profwire::tool
