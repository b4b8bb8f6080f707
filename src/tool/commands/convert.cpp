#include "tool/commands/convert.hpp"

#include <cmath>
#include <string>
#include <utility>

#include <profwire/codec/merge.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/diagnose/wording.hpp"
#include "tool/commands/convert_log.hpp"
#include "tool/commands/forms.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/load_result.hpp"
#include "tool/read/profiles.hpp"

namespace profwire::tool {
namespace {

void add_losses(const Losses& losses, Form form, LossTexts& texts) {
  using detail::counted;
  if (losses.unknown_fields != 0) {
    const std::string fields = counted(losses.unknown_fields, "unknown field");
    texts.push_back(form == Form::json
                        ? "the JSON leaves out " + fields
                        : "the text shows " + fields + " by number, which cannot be read back");
  }
  if (losses.non_utf8_strings != 0) {
    texts.push_back("the JSON has U+FFFD for the bytes that are not UTF-8 in " +
                    counted(losses.non_utf8_strings, "string"));
  }
  if (losses.altered_nans != 0) {
    texts.push_back("the output loses the sign or payload of " +
                    counted(losses.altered_nans, "NaN"));
  }
}

// Returns false if there is no memory.
bool remove_facts(UnknownFields& fields, GrowingArena& arena) {
  const UnknownFields all = std::move(fields);
  fields = {};
  for (Reader reader(all.bytes()); reader.next();) {
    if (reader.number() == detail::dump::facts_number) continue;
    if (!detail::append_unknown(fields, reader.field(), arena)) return false;
  }
  return true;
}

// Returns why the message would mislead without its facts, or an empty string.
std::string harm_of_losing_facts(const Profile& dump, const Profile& plain) {
  if (!dump.doubts.empty())
    return "they would hide that its figures are in doubt (" + dump.doubts.back() + ")";
  if (dump.lacks_tick_rate()) return "its ticks would pass for microseconds; give --tick-hz";
  if (dump.has_only_whole_runs) return "they would be empty, as it has only whole runs";
  if (dump.runs != plain.runs && dump.runs != 0) {
    return "its " + counted(dump.runs, "run") + " would read as " + std::to_string(plain.runs);
  }
  // For a benchmark, the result is what benchmark_model itself would have saved.
  if (!dump.whole_run || dump.timed_by != TimedBy::device) return {};
  const std::optional<SlowestRun> slowest = slowest_run_of(dump.run().rows, dump.runs);
  const bool hides_a_stall =
      slowest && slowest->time < least_cover_without_facts * dump.whole_run->max.value_or(0);
  if (!hides_a_stall && cover_of_ops(dump) >= least_cover_without_facts) return {};
  return "they would have only the ops, which are under half of a whole run";
}

// Text and JSON have no place for a dump's facts. Returns an error, or an empty string.
std::string leave_out_facts(Input& input, std::size_t index, bool allows_harm, LossTexts& losses) {
  const auto& message = input.message<TfliteMessage>(index);
  Profile dump;
  std::string harm = read_dump(message, input.models, dump);
  TfliteMessage& copy = Box<TfliteMessage>().ensure(input.arena);
  if (!merge(message, copy, input.arena).ok() || !remove_facts(copy.unknown_fields, input.arena) ||
      (copy.runtime_profile &&
       !remove_facts(copy.runtime_profile.get()->unknown_fields, input.arena))) {
    return "out of memory";
  }
  input.messages[index] = &copy;
  Profile plain;
  read_message(copy, {}, plain);
  // The subgraphs are the same in both, so it does no harm if their roles are not settled.
  if (dump.timed_by != TimedBy::unknown) harm = harm_of_losing_facts(dump, plain);
  if (!harm.empty() && !allows_harm) {
    return "text and JSON cannot hold this dump: " + harm +
           "; use --to binary, or add --allow-partial to write it all the same";
  }
  if (index != 0) return {};  // what is said of the first goes for all
  losses.push_back(
      std::string("the output has only TFLite's fields, and so not the count of runs") +
      (dump.dropped_events != 0 ? ", the dropped events" : "") +
      (dump.whole_run ? ", the whole runs' time" : "") +
      (dump.arena_bytes ? ", the arena's size" : "") + " or any tick rate");
  convert_to_microseconds(dump);
  const double exact = dump.run().total(Metric::time);
  const double change = exact > 0 ? plain.run().total(Metric::time) / exact - 1 : 0;
  // The warning shows a percentage with one decimal, in which a smaller change would be 0.0%.
  constexpr double least_that_shows = 0.0005;
  if (harm.empty() && std::fabs(change) >= least_that_shows) {
    losses.push_back("the output holds whole microseconds, which makes its total " +
                     percent(std::fabs(change)) + (change < 0 ? " lower" : " higher"));
  }
  return {};
}

// Whether the text format has a comment other than the headings of a stream.
bool has_a_comment(std::string_view text) {
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quote != 0) {
      if (text[at] == quote) quote = 0;
      if (text[at] == '\\') ++at;
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text[at] == '#') {
      std::string_view rest = text.substr(at);
      const bool is_heading = take_prefix(rest, message_heading) && take_decimal(rest) &&
                              (starts_with(rest, "\n") || starts_with(rest, "\r"));
      if (!is_heading) return true;
    }
  }
  return false;
}

// Returns what the file holds beside its messages, or an empty string.
std::string loss_in_reading(const Input& input, bool is_stream) {
  if (input.form == Form::log) return "it is a log, of which only one profile would be left";
  if (!input.doubts.empty()) return input.doubts.back();
  if (input.form != Form::binary) {
    const std::string_view text(reinterpret_cast<const char*>(input.bytes.data()), input.size);
    return input.form == Form::text && has_a_comment(text) ? "its comments would be lost" : "";
  }
  std::size_t size = 0;
  std::size_t lengths = 0;
  for (const void* const message : input.messages) {
    std::string bytes;
    if (input.type->encode(message, bytes, unchecked_encoding()).ok()) size += bytes.size();
    if (is_stream) lengths += detail::varint_size(bytes.size());
  }
  const bool is_same = size == input.size || size + lengths == input.size;
  return is_same ? "" : "it is not encoded in the usual way, as when a field comes twice";
}

}  // namespace

ExitStatus run_convert(const CommandContext& context) {
  const Options& options = context.options;
  Diagnostics& diagnostics = context.diagnostics;
  Input& input = context.inputs[0];
  const auto refuse_in_place = [&](const std::string& loss) {
    return diagnostics.error(input.name,
                             "-o names this input, and " + loss + "; give -o another file");
  };
  const bool is_in_place = context.host.is_same_file(options.files[0], options.output);
  if (const std::string loss = is_in_place ? loss_in_reading(input, options.input.delimited) : "";
      !loss.empty()) {
    return refuse_in_place(loss);
  }
  LossTexts losses;
  std::string fault;
  if (input.form == Form::log) {
    fault = make_messages_of_log(input, losses);
  } else if (const auto tick_hz = options.input.tick_hz) {
    fault = convert_ticks_of_dumps(*tick_hz, input, losses);
  }
  if (!fault.empty()) return diagnostics.error(input.name, fault);
  for (std::size_t i = 0; i != input.messages.size() && options.convert.to != Form::binary; ++i) {
    if (!holds_a_dump(input, i)) continue;
    const std::string error = leave_out_facts(input, i, options.input.allow_partial, losses);
    if (error.empty()) continue;
    return diagnostics.error(input.name, message_prefix(input.messages.size() > 1, i) + error);
  }

  Losses total;
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    const Result<Losses> own =
        spec_of(options.convert.to)
            .write({*input.type, input.messages[i], i}, options, context.output);
    if (!context.output.status().ok()) return ExitStatus::done;  // the caller reports it
    if (!own.ok())
      return diagnostics.error(input.name, detail::diagnose::cause_of_status(own.status()));
    total.unknown_fields += own->unknown_fields;
    total.non_utf8_strings += own->non_utf8_strings;
    total.altered_nans += own->altered_nans;
  }
  add_losses(total, options.convert.to, losses);
  if (is_in_place && !losses.empty()) return refuse_in_place(losses.front());
  for (const std::string& loss : losses) diagnostics.warning(input.name, loss);
  return ExitStatus::done;
}

}  // namespace profwire::tool
