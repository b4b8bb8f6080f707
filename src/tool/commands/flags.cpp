#include "tool/commands/flags.hpp"

#include <limits>

#include "tool/commands/export.hpp"
#include "tool/commands/forms.hpp"
#include "tool/common/quantity.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// Joins the names of an enum's values as "a|b|c". A value whose name is empty is left out.
template <class Enum, class Name>
std::string choices_of(Name name_of) {
  std::string choices;
  for (std::uint8_t i = 0; i != static_cast<std::uint8_t>(Enum::count); ++i) {
    const std::string_view name = name_of(static_cast<Enum>(i));
    if (!name.empty()) choices.append(choices.empty() ? "" : "|").append(name);
  }
  return choices;
}

template <class Enum, class Name, class Target>
bool choose_by_name(Name name_of, std::string_view value, Target& target) {
  for (std::uint8_t i = 0; i != static_cast<std::uint8_t>(Enum::count); ++i) {
    if (value.empty() || name_of(static_cast<Enum>(i)) != value) continue;
    target = static_cast<Enum>(i);
    return true;
  }
  return false;
}

std::string_view input_form_name(Form form) { return spec_of(form).flag_value; }
std::string_view output_form_name(Form form) {
  return spec_of(form).write != nullptr ? spec_of(form).flag_value : "";
}

// Sets `target` to the position of `value` in the flag's "a|b|c", which must be in the order of the
// enum.
template <class Enum, class Target>
bool choose(const Flag& flag, std::string_view value, Target& target) {
  std::string_view choices = flag.value;
  for (std::uint8_t index = 0; !choices.empty(); ++index) {
    if (take_until(choices, '|') != value) continue;
    target = static_cast<Enum>(index);
    return true;
  }
  return false;
}

template <class Number, class Target>
bool set_number(std::optional<std::uint64_t> value, std::uint64_t least, Target& target) {
  if (!value || *value < least || *value > std::numeric_limits<Number>::max()) return false;
  target = static_cast<Number>(*value);
  return true;
}

template <auto Group, auto Member>
bool switch_on(const Flag& /*flag*/, std::string_view /*value*/, Options& options) {
  options.*Group.*Member = true;
  return true;
}

template <auto Group, auto Member>
bool count_from_one(const Flag& /*flag*/, std::string_view value, Options& options) {
  return set_number<std::size_t>(parse_count(value), 1, options.*Group.*Member);
}

template <auto Group, auto Member>
bool set_dump(const Flag& flag, std::string_view value, Options& options) {
  if (value != "all") return count_from_one<Group, Member>(flag, value, options);
  options.*Group.*Member = every_dump;
  return true;
}

template <auto Group, auto Member>
bool add_name(const Flag& /*flag*/, std::string_view value, Options& options) {
  (options.*Group.*Member).emplace_back(value);
  return !value.empty() && value != "-";
}

template <auto Group, auto Member>
bool set_name(const Flag& /*flag*/, std::string_view value, Options& options) {
  options.*Group.*Member = value;
  return !value.empty();
}

template <auto Member, auto& Parse>
bool set_limit(const Flag& /*flag*/, std::string_view value, Options& options) {
  options.report.*Member = Parse(value);
  return (options.report.*Member).has_value();
}

constexpr std::string_view a_dump = "a whole number from 1, or all";
constexpr std::string_view a_model = "the name of a .tflite file";
constexpr std::string_view a_type = "the name of a message type";
constexpr std::string_view a_percentage = "a percentage from 0, such as 5 or 2.5";
constexpr std::string_view a_time = "a number with ns, us, ms, s or ticks, such as 2.5ms";

constexpr unsigned top_and_diff = command_bit(Command::top) | command_bit(Command::diff);

}  // namespace

std::vector<Flag> flag_table() {
  return {
      {"--to",
       choices_of<Form>(output_form_name),
       command_bit(Command::convert),
       "the form to write",
       [](const Flag&, std::string_view value, Options& options) {
         return choose_by_name<Form>(output_form_name, value, options.convert.to);
       }},
      {"--to",
       choices_of<ExportFormat>(export_format_name),
       command_bit(Command::export_profile),
       "the format to write",
       [](const Flag&, std::string_view value, Options& options) {
         return choose_by_name<ExportFormat>(export_format_name, value, options.exporting.to);
       }},
      {"--by",
       "op|type|scope",
       top_and_diff,
       "a row for each op, op type or scope",
       [](const Flag& flag, std::string_view value, Options& options) {
         return choose<Grouping>(flag, value, options.report.by);
       }},
      {"--depth",
       "N",
       top_and_diff,
       "how many levels of scopes (1)",
       count_from_one<&Options::report, &ReportOptions::depth>,
       "a whole number from 1"},
      {"--filter",
       "GLOB",
       top_and_diff,
       "only ops whose name, type or layer matches, with * and ?",
       [](const Flag&, std::string_view value, Options& options) {
         options.report.filter = value;
         return !value.empty();
       },
       "one pattern, such as 'CONV*'"},
      {"--metric",
       "time|memory|params|flops",
       top_and_diff | command_bit(Command::export_profile),
       "what to measure",
       [](const Flag& flag, std::string_view value, Options& options) {
         return choose<Metric>(flag, value, options.report.metric);
       }},
      {"--ticks",
       "",
       top_and_diff,
       "show a device's log in ticks, though its rate is known",
       switch_on<&Options::report, &ReportOptions::in_ticks>},
      {"-n",
       "N",
       top_and_diff,
       "show the first N rows; CSV and JSON have all by default",
       count_from_one<&Options::report, &ReportOptions::row_limit>,
       "a whole number from 1"},
      {"--budget",
       "TIME",
       command_bit(Command::top),
       "exit with 3 if the mean run takes longer",
       set_limit<&ReportOptions::budget, parse_time>,
       a_time},
      {"--deadline",
       "TIME",
       command_bit(Command::top),
       "exit with 3 if the slowest run takes longer",
       set_limit<&ReportOptions::deadline, parse_time>,
       a_time},
      {"--arena-budget",
       "SIZE",
       command_bit(Command::top),
       "exit with 3 if a device's tensor arena takes more",
       set_limit<&ReportOptions::arena_budget, parse_size>,
       "a size such as 24576 or 24K"},
      {"--follow",
       "",
       command_bit(Command::top),
       "report each dump of a live console as it becomes whole",
       switch_on<&Options::report, &ReportOptions::follow>},
      {"--fail-above",
       "PERCENT",
       command_bit(Command::diff),
       "exit with 3 if the total or the whole run grew by more",
       set_limit<&ReportOptions::fail_above_percent, parse_percent>,
       a_percentage},
      {"--fail-op-above",
       "PERCENT",
       command_bit(Command::diff),
       "the same for any op beyond its noise; small ones by type",
       set_limit<&ReportOptions::fail_op_above_percent, parse_percent>,
       a_percentage},
      {"--old-dump",
       "N|all",
       command_bit(Command::diff),
       "as --dump, for OLD alone",
       set_dump<&Options::report, &ReportOptions::old_dump>,
       a_dump},
      {"--new-dump",
       "N|all",
       command_bit(Command::diff),
       "as --dump, for NEW alone",
       set_dump<&Options::report, &ReportOptions::new_dump>,
       a_dump},
      {"--old-model",
       "FILE",
       command_bit(Command::diff),
       "as --model, for OLD alone",
       add_name<&Options::report, &ReportOptions::old_models>,
       a_model},
      {"--new-model",
       "FILE",
       command_bit(Command::diff),
       "as --model, for NEW alone",
       add_name<&Options::report, &ReportOptions::new_models>,
       a_model},
      {"--old-type",
       "NAME",
       command_bit(Command::diff),
       "as --type, for OLD alone",
       set_name<&Options::report, &ReportOptions::old_type_name>,
       a_type},
      {"--new-type",
       "NAME",
       command_bit(Command::diff),
       "as --type, for NEW alone",
       set_name<&Options::report, &ReportOptions::new_type_name>,
       a_type},
      {"--format",
       "table|csv|json",
       top_and_diff,
       "how to print the rows",
       [](const Flag& flag, std::string_view value, Options& options) {
         return choose<ReportFormat>(flag, value, options.report.format);
       }},
      {"--sort-maps",
       "",
       command_bit(Command::convert),
       "write maps in key order, as text always does",
       switch_on<&Options::convert, &ConvertOptions::sort_maps>},
      {"--proto-names",
       "",
       command_bit(Command::convert),
       "in JSON, keep the declared field names",
       switch_on<&Options::convert, &ConvertOptions::proto_names>},
      {"-o",
       "OUT",
       command_bit(Command::convert) | command_bit(Command::export_profile),
       "write to OUT, which is replaced whole or not at all",
       [](const Flag&, std::string_view value, Options& options) {
         options.output = value;
         return !value.empty();
       },
       "a file's name"},
      {"--type",
       "NAME",
       every_command,
       "the message type, by its full or short name",
       set_name<&Options::input, &InputOptions::type_name>,
       a_type},
      {"--schema",
       "FILE",
       every_command,
       "a descriptor set with a --type of your own",
       [](const Flag&, std::string_view value, Options& options) {
         options.schema = value;
         return !value.empty() && value != "-";
       },
       "the name of a file from protoc --include_imports --descriptor_set_out"},
      {"--from",
       choices_of<Form>(input_form_name),
       every_command,
       "the form of the input",
       [](const Flag&, std::string_view value, Options& options) {
         return choose_by_name<Form>(input_form_name, value, options.input.from);
       }},
      {"--delimited",
       "",
       every_command,
       "a stream of messages; in binary, each after its length",
       switch_on<&Options::input, &InputOptions::delimited>},
      {"--allow-partial",
       "",
       every_command,
       "accept missing required fields, or text that loses facts",
       switch_on<&Options::input, &InputOptions::allow_partial>},
      {"--max-depth",
       "N",
       every_command,
       "the limit on nesting (16384)",
       [](const Flag&, std::string_view value, Options& options) {
         return set_number<std::uint32_t>(parse_count(value), 0, options.input.max_depth);
       },
       "a whole number from 0 to 4294967295"},
      {"--max-memory",
       "SIZE",
       every_command,
       "the limit for a decoded file (64M + 64 x its size)",
       [](const Flag&, std::string_view value, Options& options) {
         return set_number<std::size_t>(parse_size(value), 0, options.input.max_memory);
       },
       "a size such as 4096, 512M or 2G"},
      {"--model",
       "FILE",
       every_command,
       "the .tflite that ran, for its layers; may be repeated",
       add_name<&Options::input, &InputOptions::models>,
       a_model},
      {"--runs",
       "N",
       every_command,
       "how many runs the lines of a bare Log() hold",
       count_from_one<&Options::input, &InputOptions::runs>,
       "a whole number from 1"},
      {"--around",
       "TAG|none",
       every_command,
       "in TFLite Micro's tables, an event that includes others",
       add_name<&Options::input, &InputOptions::around>,
       "an event's tag, or none"},
      {"--tick-hz",
       "N",
       every_command,
       "for a device log: the ticks in a second",
       [](const Flag&, std::string_view value, Options& options) {
         return set_number<std::uint32_t>(parse_frequency(value), 1, options.input.tick_hz);
       },
       "a whole number of hertz from 1 to 4294967295, such as 48000000 or 48MHz"},
      {"--dump",
       "N|all",
       every_command,
       "for a log: its Nth dump, table or report, or their mean",
       set_dump<&Options::input, &InputOptions::dump>,
       a_dump},
  };
}

}  // namespace profwire::tool
