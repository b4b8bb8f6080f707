#include "tool/commands/convert_log.hpp"

#include <algorithm>
#include <utility>

#include "formats/diagnose/wording.hpp"
#include "tool/commands/profiles.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/profiles.hpp"
#include "tool/write/facts.hpp"
#include "tool/write/tflite_message.hpp"

namespace profwire::tool {
namespace {

// Sets the input's message number `index` to `bytes`, or without those to the profile in
// microseconds, with the facts after it.
std::string make_message(Profile& profile, std::string bytes, const std::string& facts,
                         Input& input, std::size_t index) {
  Status status;
  if (bytes.empty()) {
    convert_to_microseconds(profile);
    round_to_microseconds(profile);
    const TfliteMessage ops = tflite_message_of(profile, profile.arena);
    status = input.type->encode(&ops, bytes, unchecked_encoding());
  }
  TfliteMessage& message = Box<TfliteMessage>().ensure(input.arena);
  input.messages[index] = &message;
  DecodeOptions options;
  options.copy_strings = true;
  if (status.ok())
    status = input.type->decode(Bytes(bytes += facts), &message, input.arena, options);
  return status.ok() ? "" : detail::diagnose::cause_of_status(status);
}

}  // namespace

std::string make_message_of_log(Input& input, Diagnostics& diagnostics) {
  const auto logged = std::find_if(input.logged.begin(), input.logged.end(), [](const auto& one) {
    return one.is_shown;
  });
  Profile& profile = logged->profile;
  if (profile.whole_model) return lacks_ops_text(profile, "convert");
  if (profile.lacks_tick_rate()) {
    if (!profile.recorder) {
      return "the log gives ticks and no tick rate, and the output needs microseconds; give the "
             "rate with --tick-hz";
    }
    diagnostics.warning(input.name,
                        "the dump has no tick rate, so the fields for microseconds hold ticks; "
                        "--tick-hz gives the rate");
  }
  // The message that benchmark_model logs comes out as the very bytes that it would have saved.
  const bool is_plain = profile.timed_by != TimedBy::device && input.doubts.empty() &&
                        (!profile.whole_run || !logged->message_bytes.empty());
  if (is_plain && profile.whole_run) {
    diagnostics.warning(input.name, "the logged message has no field for the console's whole runs");
  }
  input.messages = {nullptr};
  return make_message(profile,
                      std::move(logged->message_bytes),
                      is_plain ? "" : encoded_facts_of(profile, input.doubts),
                      input,
                      0);
}

std::string convert_ticks_of_dumps(Input& input) {
  for (std::size_t i = 0; input.tick_hz && i != input.messages.size(); ++i) {
    Profile profile;
    if (!holds_a_dump(input, i)) continue;
    std::string error = read_dump(input.message<TfliteMessage>(i), input.models, profile);
    if (error.empty() && profile.lacks_tick_rate()) {
      profile.tick_hz = input.tick_hz.value_or(0);
      error = make_message(profile, {}, encoded_facts_of(profile, profile.doubts), input, i);
    }
    if (!error.empty()) return error;
  }
  return {};
}

}  // namespace profwire::tool
