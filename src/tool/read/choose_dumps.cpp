#include "tool/read/choose_dumps.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/profile/same_model.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

class DumpChooser {
 public:
  DumpChooser(Readings& readings, const InputOptions& options)
      : readings_(readings),
        is_for_report_(options.purpose == Purpose::report),
        takes_all_(options.dump == every_dump ||
                   (options.delimited && options.purpose == Purpose::rewrite)) {}

  // Returns false if there are too many models.
  bool choose() {
    ModelIndex models;
    std::map<std::size_t, std::size_t> last_of_model;
    for (std::size_t i = 0; i != readings_.size(); ++i) {
      if (!readings_[i].ok() || (readings_[i].is_continued && (is_for_report_ || !takes_all_)))
        continue;
      const std::optional<std::size_t> model = models.number_of(readings_[i].profile);
      if (!model) return false;
      names_.emplace(readings_[i].profile.name_of_model());
      if (has_several()) readings_[i].profile.dump_number = readings_[i].number;
      const auto [last, is_new] = last_of_model.try_emplace(*model, i);
      if (!is_new && !takes_all_) shown_.erase(last->second);
      shown_.insert(last->second = i);
    }
    for (; !is_for_report_ && !takes_all_ && shown_.size() > 1; shown_.erase(shown_.begin())) {
      const Reading& other = readings_[*shown_.begin()];
      result_.warnings.push_back("leaving out " + model_title(other.profile) + "; --dump " +
                                 std::to_string(other.number) + " picks it");
    }
    return true;
  }

  LoadResult keep(Input& input) && {
    for (std::size_t i = 0; i != readings_.size(); ++i) {
      Reading& reading = readings_[i];
      if (!reading.ok())
        reading.losses_before.push_back(
            {error_text(reading, input), std::string(reading.profile.name_of_model())});
      keep_losses(reading.losses_before, i, input);
      keep_losses(reading.losses, i + 1, input);
      if (!reading.ok()) continue;
      const bool is_shown = shown_.count(i) != 0;
      // The op may have been of a model whose last dump came before.
      if (!is_shown && !reading.failure_before.empty() && i > *shown_.begin())
        doubts_.push_back(reading.failure_before);
      keep_profile(reading, is_shown, input);
    }
    if (shown_.empty()) {
      const std::string error = error_text(readings_.back(), input);
      earlier_losses_.erase(std::remove(earlier_losses_.begin(), earlier_losses_.end(), error),
                            earlier_losses_.end());
      result_.error = (has_several() ? "no dump can be used: " : "") + error;
    } else if (has_several()) {
      note_choice();
    }
    add_last_few(result_.warnings, std::move(earlier_losses_), "earlier dumps cannot be used");
    add_last_few(result_.warnings, std::move(warnings_), "warnings were raised");
    add_last_few(result_.doubts, std::move(doubts_), "doubts were raised");
    return std::move(result_);
  }

 private:
  bool has_several() const { return readings_.size() > 1; }
  std::string error_text(const Reading& reading, const Input& input) const {
    if (input.envelope.profile_count > 1)
      return input.dump_name(reading.number) + ": " + reading.error;
    return has_several() ? error_of_dump(reading) : reading.error;
  }

  // A dump holds all that its recorder has counted, so a loss before those that are shown takes
  // nothing from them, unless it is of a model that has no other dump. `next` is the position of
  // the reading that follows the losses.
  void keep_losses(const std::vector<Loss>& losses, std::size_t next, Input& input) {
    const bool is_earlier = !takes_all_ && !shown_.empty() && next <= *shown_.begin();
    for (const auto& [text, model] : losses) {
      const bool is_made_up_for = is_earlier && (model.empty() || names_.count(model) != 0);
      (is_made_up_for || shown_.empty() ? earlier_losses_ : doubts_).push_back(text);
      input.losses.push_back(text);
    }
  }

  void keep_profile(Reading& reading, bool is_shown, Input& input) {
    const std::string dump = input.dump_name(reading.number);
    Profile& profile = reading.profile;
    if (is_shown) {
      for (const std::string& doubt : profile.doubts) {
        doubts_.push_back(has_several() ? (dump + ": ").append(doubt) : doubt);
      }
      // These are mostly about a flag or the counter, and the same for every dump.
      for (const std::string& warning : profile.warnings) {
        if (said_.insert(warning).second) warnings_.push_back(warning);
      }
      for (const std::string& note : reading.notes) {
        if (said_.insert(note).second) result_.notes.push_back(note);
      }
    }
    input.logged.push_back({has_several() ? input.name + ", " + dump : input.name,
                            std::move(profile),
                            is_shown,
                            std::move(reading.message_bytes)});
  }

  void note_choice() {
    if (takes_all_) {
      const auto continued = std::count_if(readings_.begin(), readings_.end(), [](const auto& one) {
        return one.is_continued;
      });
      if (continued == 0 || !is_for_report_) return;
      result_.notes.push_back(
          "the mean leaves out " + detail::counted(static_cast<std::size_t>(continued), "dump") +
          " whose runs seem to be in a later one too, as from a recorder that is not reset; if "
          "they are not, give each dump a file");
      return;
    }
    std::vector<std::string> numbers;
    numbers.reserve(shown_.size());
    for (const std::size_t i : shown_) numbers.push_back(std::to_string(readings_[i].number));
    result_.notes.push_back(
        "the log holds " + detail::counted(readings_.back().number, "dump") +
        (numbers.size() == 1 ? "; showing dump " : "; showing dumps ") + list_in_words(numbers) +
        ", the last whole one" + (numbers.size() == 1 ? "" : " of each model") +
        "; --dump N picks another" +
        (names_.count("") != 0 ? ", and dumps with no name and the same ops count as one model"
                               : ""));
  }

  Readings& readings_;
  bool is_for_report_;
  bool takes_all_;
  std::set<std::size_t> shown_;  // positions in readings_
  LoadResult result_{{}, true};
  Doubts doubts_;
  std::vector<std::string> earlier_losses_;
  std::vector<std::string> warnings_;
  std::set<std::string> said_;
  std::set<std::string> names_;  // of the models that have a whole dump
};

}  // namespace

LoadResult choose_dumps(Readings readings, const InputOptions& options, Input& input) {
  DumpChooser chooser(readings, options);
  if (!chooser.choose()) {
    return {std::string(too_many_models_text), true};
  }
  return std::move(chooser).keep(input);
}

std::string error_of_dump(const Reading& reading) {
  const std::string name = "dump " + std::to_string(reading.number);
  return starts_with(reading.error, name + ' ') ? reading.error : name + ": " + reading.error;
}

}  // namespace profwire::tool
