#include "tool/read/load.hpp"

#include <map>
#include <set>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/profile/same_model.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

// Several devices may share the console, so the dump that continues one need not be the next.
bool has_a_continuation(const Readings& readings, std::size_t index) {
  for (std::size_t i = index + 1; i != readings.size() && i - index <= most_devices; ++i) {
    if (readings[i].ok() && is_continued_by(readings[index].profile, readings[i].profile)) {
      return true;
    }
  }
  return false;
}

struct DumpChoice {
  bool takes_all = false;
  std::set<std::size_t> shown = {};  // positions in the readings
  std::set<std::string> names = {};  // of the models that have a whole dump
};

std::string note_on_shown(const std::set<std::size_t>& shown, const Readings& readings) {
  std::vector<std::string> numbers;
  numbers.reserve(shown.size());
  for (const std::size_t i : shown) numbers.push_back(std::to_string(readings[i].number));
  return "the log holds " + detail::counted(readings.back().number, "dump") +
         (numbers.size() == 1 ? "; showing dump " : "; showing dumps ") + list_in_words(numbers) +
         ", the last whole one of each model; --dump N picks another";
}

// Moves the profiles into the input, and what was said about them into the result.
void hand_over(Readings& readings, const DumpChoice& choice, Input& input, LoadResult& result) {
  const bool has_several = readings.size() > 1;
  const std::set<std::size_t>& shown = choice.shown;
  Doubts doubts;
  std::vector<std::string> harmless;
  // A dump holds all that its recorder has counted, so a loss before those that are shown takes
  // nothing from them, unless it is of a model that has no other dump. `next` is the position of
  // the reading that follows the loss.
  const auto keep_loss = [&](const Loss& loss, std::size_t next) {
    const bool is_harmless =
        shown.empty() || (!choice.takes_all && next <= *shown.begin() &&
                          (loss.model.empty() || choice.names.count(loss.model) != 0));
    (is_harmless ? harmless : doubts).push_back(loss.text);
    input.losses.push_back(loss.text);
  };
  // Warnings and notes are mostly about a flag or the counter, and the same for every dump.
  std::set<std::string> said;
  std::vector<std::string> warnings;
  const auto say_once = [&said](const auto& texts, std::vector<std::string>& list) {
    for (const std::string& text : texts) {
      if (said.insert(text).second) list.push_back(text);
    }
  };
  for (std::size_t i = 0; i != readings.size(); ++i) {
    Reading& reading = readings[i];
    for (const Loss& loss : reading.losses_before) keep_loss(loss, i);
    const std::string dump = input.dump_name(reading.number);
    const bool is_shown = shown.count(i) != 0;
    if (is_shown) {
      const std::string prefix = has_several ? dump + ": " : "";
      for (const std::string& doubt : reading.profile.doubts) doubts.push_back(prefix + doubt);
      say_once(reading.profile.warnings, warnings);
      say_once(reading.notes, result.notes);
    }
    if (reading.ok()) {
      const std::string name = has_several ? input.name + ", " + dump : input.name;
      input.logged.push_back(
          {name, std::move(reading.profile), is_shown, std::move(reading.message_bytes)});
    } else {
      const bool needs_name = has_several || input.envelope.profile_count > 1;
      const std::string error = needs_name ? error_of_dump(dump, reading) : reading.error;
      if (shown.empty() && i + 1 == readings.size()) {
        result.error = (has_several ? "no dump can be used: " : "") + error;
      } else {
        keep_loss({error, std::string(reading.profile.name_of_model())}, i);
      }
    }
    for (const Loss& loss : reading.losses) keep_loss(loss, i + 1);
  }
  add_last_few(result.warnings, std::move(harmless), "faults concern no dump that is shown");
  add_last_few(result.warnings, std::move(warnings), "warnings were raised");
  add_last_few(result.doubts, std::move(doubts), "doubts were raised");
}

}  // namespace

void choose_dumps(Readings readings, const InputOptions& options, Input& input,
                  LoadResult& result) {
  const bool is_for_report = options.purpose == Purpose::report;
  DumpChoice choice{options.dump == every_dump ||
                    (options.delimited && options.purpose == Purpose::rewrite)};
  std::size_t continued = 0;  // how many are left out since a later one has their runs
  ModelIndex models;
  std::map<std::size_t, std::size_t> last_of_model;
  for (std::size_t i = 0; i != readings.size(); ++i) {
    if (!readings[i].ok()) continue;
    if ((is_for_report || !choice.takes_all) && has_a_continuation(readings, i)) {
      ++continued;
      continue;
    }
    const std::optional<std::size_t> model = models.number_of(readings[i].profile);
    if (!model) {
      result.error = too_many_models_text;
      return;
    }
    choice.names.emplace(readings[i].profile.name_of_model());
    if (readings.size() > 1) readings[i].profile.dump_number = readings[i].number;
    const auto [last, is_new] = last_of_model.try_emplace(*model, i);
    if (!is_new && !choice.takes_all) choice.shown.erase(last->second);
    choice.shown.insert(last->second = i);
  }
  // Only a report shows several models.
  while (!is_for_report && !choice.takes_all && choice.shown.size() > 1) {
    const Reading& other = readings[*choice.shown.begin()];
    result.warnings.push_back("leaving out " + model_title(other.profile) + "; --dump " +
                              std::to_string(other.number) + " picks it");
    choice.shown.erase(choice.shown.begin());
  }
  hand_over(readings, choice, input, result);
  if (!result.ok() || readings.size() == 1) return;
  if (!choice.takes_all) {
    result.notes.push_back(note_on_shown(choice.shown, readings));
  } else if (continued != 0) {
    result.notes.push_back(
        "the mean leaves out " + detail::counted(continued, "dump") +
        " whose runs seem to be in a later one too, as from a recorder that is not reset; if "
        "they are not, give each dump a file");
  }
}

std::string error_of_dump(const std::string& name, const Reading& reading) {
  return starts_with(reading.error, name + ' ') ? reading.error : name + ": " + reading.error;
}

}  // namespace profwire::tool
