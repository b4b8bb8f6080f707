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
      : readings_(readings), takes_all_(options.dump == every_dump) {}

  // Returns false if there are too many models.
  bool choose(bool takes_one) {
    ModelIndex models;
    std::map<std::size_t, std::size_t> last_of_model;
    for (std::size_t i = 0; i != readings_.size(); ++i) {
      if (!readings_[i].ok() || readings_[i].is_continued) continue;
      const std::optional<std::size_t> model = models.number_of(readings_[i].profile);
      if (!model) return false;
      const auto [last, is_new] = last_of_model.try_emplace(*model, i);
      if (!is_new && !takes_all_) shown_.erase(last->second);
      shown_.insert(last->second = i);
    }
    for (; takes_one && shown_.size() > 1; shown_.erase(shown_.begin())) {
      const Reading& other = readings_[*shown_.begin()];
      result_.warnings.push_back("leaving out " + model_title(other.profile) + "; --dump " +
                                 std::to_string(other.number) + " picks it");
    }
    return true;
  }

  LoadResult keep(Input& input) && {
    for (std::size_t i = 0; i != readings_.size(); ++i) {
      Reading& reading = readings_[i];
      if (!reading.ok()) reading.losses_before.push_back(error_text(reading));
      keep_losses(reading.losses_before, i, input);
      keep_losses(reading.losses, i + 1, input);
      if (reading.ok()) keep_profile(reading, shown_.count(i) != 0, input);
    }
    if (shown_.empty()) {
      const std::string error = error_text(readings_.back());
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
  std::string error_text(const Reading& reading) const {
    return has_several() ? error_of_dump(reading) : reading.error;
  }

  // A dump holds all that its recorder has counted, so a loss before those that are shown takes
  // nothing from them. `next` is the position of the reading that follows the losses.
  void keep_losses(const Doubts& losses, std::size_t next, Input& input) {
    const bool is_earlier = shown_.empty() || (!takes_all_ && next <= *shown_.begin());
    for (const std::string& loss : losses) {
      (is_earlier ? earlier_losses_ : doubts_).push_back(loss);
      input.losses.push_back(loss);
    }
  }

  void keep_profile(Reading& reading, bool is_shown, Input& input) {
    const std::string dump = "dump " + std::to_string(reading.number);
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
      if (continued == 0) return;
      result_.notes.push_back(
          "the mean leaves out " + detail::counted(static_cast<std::size_t>(continued), "dump") +
          " whose runs seem to be in a later one too, as from a recorder that is not reset; if "
          "they are not, give each dump a file");
      return;
    }
    std::vector<std::string> numbers;
    numbers.reserve(shown_.size());
    for (const std::size_t i : shown_) numbers.push_back(std::to_string(readings_[i].number));
    result_.notes.push_back("the log holds " + detail::counted(readings_.back().number, "dump") +
                            (numbers.size() == 1 ? "; showing dump " : "; showing dumps ") +
                            list_in_words(numbers) + ", the last whole one" +
                            (numbers.size() == 1 ? "" : " of each model") +
                            "; --dump N picks another");
  }

  Readings& readings_;
  bool takes_all_;
  std::set<std::size_t> shown_;  // positions in readings_
  LoadResult result_{{}, true};
  Doubts doubts_;
  std::vector<std::string> earlier_losses_;
  std::vector<std::string> warnings_;
  std::set<std::string> said_;
};

}  // namespace

LoadResult choose_dumps(Readings readings, const InputOptions& options, Input& input) {
  DumpChooser chooser(readings, options);
  if (!chooser.choose(options.purpose != Purpose::report)) {
    return {std::string(too_many_models_text), true};
  }
  return std::move(chooser).keep(input);
}

std::string error_of_dump(const Reading& reading) {
  const std::string name = "dump " + std::to_string(reading.number);
  return starts_with(reading.error, name + ' ') ? reading.error : name + ": " + reading.error;
}

}  // namespace profwire::tool
