// `profwire convert` writes the same messages in another form. It warns of what the output cannot
// carry, refuses an output that would mislead, and replaces its input only if nothing is lost.
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include <profwire/codec/merge.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/text/common/well_known.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/units.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/load.hpp"
#include "tool/read/messages/messages.hpp"
#include "tool/write/messages.hpp"

namespace profwire::tool {
namespace {

// Returns why a dump would mislead as `plain`, which lacks its facts, or an empty string.
std::string harm_of_losing_facts(const Profile& dump, const Profile& plain, bool is_enclosed) {
  if (!dump.doubts.empty()) {
    return "they would hide that its figures are in doubt (" + dump.doubts.back() + ")";
  }
  const std::string advice = is_enclosed ? "" : "; give --tick-hz";
  if (dump.lacks_tick_rate()) return "its ticks would pass for microseconds" + advice;
  if (dump.has_only_whole_runs) return "they would be empty, as it has only whole runs";
  if (dump.has_uneven_stages) return "its slowest run would pass for one with the mean stage calls";
  if (dump.runs != plain.runs && dump.runs != 0) {
    return "its " + counted(dump.runs, "run") + " would read as " + std::to_string(plain.runs);
  }
  // For a benchmark, the result is what benchmark_model itself would have saved. A device's ops
  // must be three quarters of its mean run and half of its slowest, as a gate would see only them.
  if (!dump.whole_run || dump.timed_by != TimedBy::device) return {};
  const std::optional<SlowestRun> slowest = slowest_run_of(dump.run().rows, dump.runs);
  const bool hides_a_stall = slowest && slowest->time < 0.5 * dump.whole_run->max.value_or(0);
  if (!hides_a_stall && cover_of_ops(dump) >= 0.75) return {};
  return "they would have only the ops, and a whole run takes much longer";
}

std::string loss_of_whole_runs(const Profile& dump) {
  return "the output lacks the whole runs, so a gate on it judges only the ops, which are " +
         percent(cover_of_ops(dump)) + " of a run; give the gate this input";
}

// Returns false if there is no memory.
bool remove_facts(UnknownFields& fields, GrowingArena& arena) {
  const UnknownFields all = std::exchange(fields, {});
  for (Reader reader(all.bytes()); reader.next();) {
    if (reader.number() == detail::dump::facts_number) continue;
    if (!detail::append_unknown(fields, reader.field(), arena)) return false;
  }
  return true;
}

// Each function that returns a string returns an error, or an empty string.
class Converter {
 public:
  Converter(const Options& options, Input& input) : options_(options), input_(input) {}

  std::set<std::string> losses;  // each says what the output cannot carry

  // Returns what the file holds beside the messages that were read from it, if anything.
  std::string loss_in_reading() const {
    if (input_.form == Form::log) return "it is a log, of which only one profile would be left";
    if (options_.input.dump) return "--dump would leave only one message";
    if (!input_.doubts.empty()) return input_.doubts.back();
    const Bytes file(input_.bytes);
    if (input_.form == Form::text && std::count(file.begin(), file.end(), '#') != 0) {
      return "it has a #, and any comment would be lost";
    }
    if (input_.form != Form::binary) return {};
    std::size_t size = 0;
    std::size_t lengths = 0;
    for (const void* const message : input_.messages) {
      const std::size_t own_size = input_.type->encoded(message).size();
      size += own_size;
      if (options_.input.delimited) lengths += detail::varint_size(own_size);
    }
    const bool is_same = size == file.size() || size + lengths == file.size();
    return is_same ? "" : "it is not encoded in the usual way, as when a field comes twice";
  }

  // Makes input.messages those that are to be written.
  std::string prepare() {
    const Form to = options_.convert.to;
    if (input_.form != Form::log && input_.type->loaded != nullptr) {
      return to == Form::json ? check_envelope_as_json() : "";
    }
    std::string error = input_.form == Form::log ? make_messages_of_log() : "";
    for (std::size_t i = 0; i != input_.messages.size() && error.empty(); ++i) {
      if (!holds_a_dump(input_, i)) continue;
      if (input_.form != Form::log && options_.input.tick_hz) error = apply_tick_rate(i);
      if (error.empty() && to != Form::binary) error = leave_out_facts(input_.messages[i]);
      if (!error.empty()) error.insert(0, message_prefix(input_.messages.size() > 1, i));
    }
    return error;
  }

  std::string write(Output& output) {
    const Form to = options_.convert.to;
    Losses total;
    for (std::size_t i = 0; i != input_.messages.size(); ++i) {
      const Result<Losses> own =
          write_message(*input_.type, input_.messages[i], i, options_, output);
      if (!own.ok()) return detail::diagnose::cause_of_status(own.status());
      total.unknown_fields += own->unknown_fields;
      total.non_utf8_strings += own->non_utf8_strings;
      total.altered_nans += own->altered_nans;
    }
    if (total.unknown_fields != 0) {
      const std::string fields = counted(total.unknown_fields, "unknown field");
      losses.insert(to == Form::json
                        ? "the JSON leaves out " + fields
                        : "the text shows " + fields + " by number, which cannot be read back");
    }
    if (total.non_utf8_strings != 0) {
      losses.insert("the JSON has U+FFFD for the bytes that are not UTF-8 in " +
                    counted(total.non_utf8_strings, "string"));
    }
    if (total.altered_nans != 0) {
      losses.insert("the output loses the sign or payload of " +
                    counted(total.altered_nans, "NaN"));
    }
    return {};
  }

 private:
  // Makes a message of `bytes`, or without those of the profile in microseconds, and adds the
  // facts.
  std::string make_message(Profile& profile, std::string bytes, const std::string& facts,
                           const void*& made) {
    Status status;
    if (bytes.empty()) {
      convert_to_microseconds(profile);
      round_to_microseconds(profile);
      const TfliteMessage ops = tflite_message_of(profile, profile.arena);
      status = input_.type->encode(&ops, bytes, unchecked_encoding());
    }
    bytes += facts;
    TfliteMessage& message = Box<TfliteMessage>().ensure(input_.arena);
    made = &message;
    DecodeOptions copying;
    copying.copy_strings = true;
    if (status.ok()) status = input_.type->decode(Bytes(bytes), &message, input_.arena, copying);
    return status.ok() ? "" : detail::diagnose::cause_of_status(status);
  }

  std::string make_messages_of_log() {
    const auto is_shown = [](const Input::Logged& one) { return one.is_shown; };
    const auto last = std::find_if(input_.logged.rbegin(), input_.logged.rend(), is_shown);
    for (Input::Logged& logged : input_.logged) {
      Profile& profile = logged.profile;
      if (!logged.is_shown) {
        losses.emplace("the output holds one dump; --delimited writes them all");
        continue;
      }
      if (profile.whole_model) return lacks_ops_text(profile, "convert");
      if (profile.lacks_tick_rate()) {
        if (!profile.recorder) return "the log has only ticks; give the rate with --tick-hz";
        losses.emplace("the dump has no tick rate, so the fields for microseconds hold ticks");
      }
      // The last dump also carries what is wrong with the log as a whole.
      const Doubts& doubts = &logged == &*last ? input_.doubts : profile.doubts;
      // The message that benchmark_model logs comes out as the very bytes that it would have saved,
      // unless that would mislead, as when its ops are under half of a whole run.
      const bool needs_facts =
          profile.timed_by == TimedBy::device || !doubts.empty() || profile.dump_number != 0 ||
          (profile.whole_run && (logged.message_bytes.empty() || cover_of_ops(profile) < 0.5));
      if (!needs_facts && profile.whole_run) losses.insert(loss_of_whole_runs(profile));
      const std::string facts = needs_facts ? encoded_facts_of(profile, doubts) : "";
      const void*& made = input_.messages.emplace_back();
      std::string error = make_message(profile, std::move(logged.message_bytes), facts, made);
      if (!error.empty()) return error;
    }
    return {};
  }

  // Replaces a dump that has no rate by one in microseconds.
  std::string apply_tick_rate(std::size_t index) {
    Profile profile;
    std::string error = read_dump(input_.message<TfliteMessage>(index), *input_.models, profile);
    if (!error.empty() || !profile.lacks_tick_rate() || profile.has_mixed_rates()) return error;
    profile.tick_hz = options_.input.tick_hz.value_or(0);
    losses.emplace("with --tick-hz the dump is written anew, with only the fields that are known");
    const std::string facts = encoded_facts_of(profile, profile.doubts);
    return make_message(profile, {}, facts, input_.messages[index]);
  }

  // Text and JSON have no place for a dump's facts. This points `content` at a copy without them,
  // and refuses one that would mislead, unless --allow-partial is given.
  std::string leave_out_facts(const void*& content) {
    const auto& message = *static_cast<const TfliteMessage*>(content);
    const bool allows_harm = options_.input.allow_partial;
    Profile dump;
    // Of the errors, only facts that cannot be read matter here. The subgraphs are the same with
    // and without them, so it does no harm if their roles are not settled.
    std::string error = read_dump(message, *input_.models, dump);
    if (dump.timed_by == TimedBy::unknown && !allows_harm) return error;

    GrowingArena& arena = input_.arena;
    TfliteMessage& copy = Box<TfliteMessage>().ensure(arena);
    if (!merge(message, copy, arena).ok() || !remove_facts(copy.unknown_fields, arena) ||
        (copy.runtime_profile &&
         !remove_facts(copy.runtime_profile.get()->unknown_fields, arena))) {
      return "out of memory";
    }
    content = &copy;
    Profile plain;
    read_message(copy, {}, plain);
    const std::string harm = harm_of_losing_facts(dump, plain, input_.type->loaded != nullptr);
    if (!harm.empty() && !allows_harm) {
      return "text and JSON cannot hold this dump: " + harm +
             "; use --to binary, or add --allow-partial to write it all the same";
    }

    losses.insert(std::string("the output has only TFLite's fields, and so not the count of runs") +
                  (dump.dropped_events != 0 ? ", the dropped events" : "") +
                  (dump.arena_bytes ? ", the arena's size" : "") + " or any tick rate");
    if (dump.whole_run) losses.insert(loss_of_whole_runs(dump));
    convert_to_microseconds(dump);
    const double exact = dump.run().total(Metric::time);
    const double change = exact > 0 ? plain.run().total(Metric::time) / exact - 1 : 0;
    constexpr double least_that_shows = 0.0005;  // in a percentage with one decimal
    if (harm.empty() && std::fabs(change) >= least_that_shows) {
      losses.insert("the output holds whole microseconds, which makes its total " +
                    percent(std::fabs(change)) + (change < 0 ? " lower" : " higher"));
    }
    return {};
  }

  std::string check_envelope_as_json() {
    for (std::size_t i = 0; i != input_.messages.size(); ++i) {
      const std::string error =
          detail::textual::why_json_cannot_hold(input_.type->descriptor(), input_.messages[i]);
      if (!error.empty()) return message_prefix(input_.messages.size() > 1, i) + error;
    }
    EnvelopeContents contents = find_profiles(options_.input, input_);
    for (EnclosedProfile& one : contents.profiles) {
      if (!one.has_unknown_facts || one.type != &known_type<TfliteMessage>()) continue;
      if (one.error.empty()) one.error = leave_out_facts(one.message);
      if (!one.error.empty()) return one.located_error();
    }
    return contents.memory_error;
  }

  const Options& options_;
  Input& input_;
};

}  // namespace

ExitStatus run_convert(const CommandContext& context) {
  const Options& options = context.options;
  Input& input = context.inputs[0];
  Converter converter(options, input);
  const bool is_in_place = context.host.is_same_file(options.files[0], options.output);
  const auto refusal_of = [](const std::string& loss) {
    return loss.empty() ? "" : "-o names this input, and " + loss + "; give -o another file";
  };
  std::string error = is_in_place ? refusal_of(converter.loss_in_reading()) : "";
  if (error.empty()) error = converter.prepare();
  if (error.empty()) error = converter.write(context.output);
  if (!context.output.status().ok()) return ExitStatus::done;  // the caller reports it
  if (error.empty() && is_in_place && !converter.losses.empty()) {
    error = refusal_of(*converter.losses.begin());
  }
  if (!error.empty()) return context.diagnostics.error(input.name, error);
  for (const std::string& loss : converter.losses) context.diagnostics.warning(input.name, loss);
  return ExitStatus::done;
}

}  // namespace profwire::tool
