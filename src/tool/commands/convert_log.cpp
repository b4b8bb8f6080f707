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

// Makes a message of `bytes`, or without those of the profile in microseconds, with the facts
// merged in. Returns an error, or an empty string.
std::string make_message(Profile& profile, std::string bytes, const std::string& facts,
                         Input& input, const void*& made) {
  Status status;
  if (bytes.empty()) {
    convert_to_microseconds(profile);
    round_to_microseconds(profile);
    const TfliteMessage ops = tflite_message_of(profile, profile.arena);
    status = input.type->encode(&ops, bytes, unchecked_encoding());
  }
  TfliteMessage& message = Box<TfliteMessage>().ensure(input.arena);
  made = &message;
  DecodeOptions options;
  options.copy_strings = true;
  if (status.ok())
    status = input.type->decode(Bytes(bytes += facts), &message, input.arena, options);
  return status.ok() ? "" : detail::diagnose::cause_of_status(status);
}

// The message that benchmark_model logs comes out as the very bytes that it would have saved,
// unless that would mislead.
bool needs_facts(const Input::Logged& logged, const Doubts& doubts) {
  const Profile& profile = logged.profile;
  return profile.timed_by == TimedBy::device || !doubts.empty() || profile.dump_number != 0 ||
         (profile.whole_run &&
          (logged.message_bytes.empty() || cover_of_ops(profile) < least_cover_without_facts));
}

}  // namespace

std::string make_messages_of_log(Input& input, LossTexts& losses) {
  const auto last = std::find_if(input.logged.rbegin(), input.logged.rend(), [](const auto& one) {
    return one.is_shown;
  });
  for (Input::Logged& logged : input.logged) {
    if (!logged.is_shown) continue;
    Profile& profile = logged.profile;
    if (profile.whole_model) return lacks_ops_text(profile, "convert");
    if (profile.lacks_tick_rate() && !profile.recorder) {
      return "the log gives ticks and no tick rate, and the output needs microseconds; give the "
             "rate with --tick-hz";
    }
    if (profile.lacks_tick_rate())
      losses.emplace("the dump has no tick rate, so the fields for microseconds hold ticks");
    // The last dump also carries what is wrong with the log as a whole.
    const bool is_last = &logged == &*last;
    const Doubts& doubts = is_last ? input.doubts : profile.doubts;
    const std::string facts = needs_facts(logged, doubts) ? encoded_facts_of(profile, doubts) : "";
    if (facts.empty() && profile.whole_run)
      losses.emplace("the output is the logged message alone, without the console's whole runs");
    std::string error = make_message(profile,
                                     std::move(logged.message_bytes),
                                     facts,
                                     input,
                                     input.messages.emplace_back());
    if (!error.empty()) return error;
  }
  if (input.messages.size() != input.logged.size())
    losses.emplace("the output holds one dump; --delimited writes them all");
  return {};
}

std::string convert_ticks_of_dumps(std::uint32_t tick_hz, Input& input, LossTexts& losses) {
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    Profile profile;
    if (!holds_a_dump(input, i)) continue;
    std::string error = read_dump(input.message<TfliteMessage>(i), *input.models, profile);
    if (error.empty() && profile.lacks_tick_rate() && !profile.has_mixed_rates()) {
      profile.tick_hz = tick_hz;
      error = make_message(profile,
                           {},
                           encoded_facts_of(profile, profile.doubts),
                           input,
                           input.messages[i]);
      losses.emplace(
          "with --tick-hz the dump is written anew, and keeps only the fields that profwire knows");
    }
    if (!error.empty()) return error;
  }
  return {};
}

}  // namespace profwire::tool
