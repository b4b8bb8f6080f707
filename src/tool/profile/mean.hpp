// Makes one profile of several files, dumps or messages: their mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Holds the profiles that are given together to one producer and one kind of row.
class LikenessCheck {
 public:
  // Returns why the profile does not measure as those before it do, or an empty string.
  std::string add(const std::string& input, const Profile& profile);

 private:
  std::string kind_;  // the producer and the kind of row
  TimedBy timed_by_ = TimedBy::unknown;
  std::string first_;  // describes the input that the others must agree with
};

// Each profile is weighted by its runs. A row counts as zero in a profile that lacks it, so that
// the rows still add up to the mean of the totals. Only the sections of another signature are
// weighted by that signature's own runs, over the profiles that have them.
class Mean {
 public:
  // `input` names the profile's file or dump; the messages of one stream share that name. Returns
  // why the profile has no mean with the others, or an empty string. It need not outlive the call.
  // Pre: the profile has rows, is of the others' model, and has passed a LikenessCheck with them.
  std::string add(const std::string& input, const Profile& profile);

  // Prints what is odd about the inputs taken together. The result has those doubts, and not the
  // doubts of the single profiles. `noun` is what to call one of them.
  // Pre: at least two were added.
  Profile finish(std::string_view file, std::string_view noun, Diagnostics& diagnostics) &&;

 private:
  // A row's variance is that between the profiles' times plus the mean of the variances that they
  // recorded. A profile that recorded none is assumed to vary as much as those that did.
  struct RowSum {
    Row row;                     // its figures, calls and parts are weighted sums
    double squared_times = 0;    // the sum of weight * time²
    double recorded = 0;         // the sum of weight * stddev²
    double recorded_weight = 0;  // the weight of the profiles whose stddev is known
    double weight = 0;           // the weight of the profiles that have the row
  };
  // Rows are matched by name, type and call site, and sections by role and name. The last number
  // counts those in one profile that have the rest in common.
  using RowKey = std::tuple<std::string_view, std::string_view, Tree::Id, std::size_t>;
  using SectionKey = std::tuple<Role, std::string_view, std::size_t>;
  struct SectionSum {
    Section section;
    std::vector<RowSum> rows = {};
    std::map<RowKey, std::size_t> positions = {};
    double own_weight = 0;
  };

  // Returns the mean's copy of a name, which it makes only once.
  std::string_view keep(std::string_view name);
  void add_sections(const Profile& profile, double weight);
  void add_rows(const Section& section, double weight, SectionSum& sum);
  void add_facts(const Profile& profile);
  Section mean_of(SectionSum& sum) const;

  Profile mean_;  // until finish(), its facts are those of the profiles so far
  std::set<std::string_view> names_;
  std::vector<Tree::Id> call_sites_;  // the mean's id for each of the current profile's
  std::vector<SectionSum> sums_;
  std::map<SectionKey, std::size_t> positions_;
  double weight_ = 0;

  std::map<std::string, PerMetric<bool>> metrics_of_inputs_;
  bool has_unknown_runs_ = false;
  bool some_lack_whole_run_ = false;
  std::size_t fewest_rows_ = SIZE_MAX;
  std::string input_without_time_;  // one whose total is zero
  // The row count and name of the shortest input among those that may have been cut off.
  std::pair<std::size_t, std::string> shortest_maybe_cut_{SIZE_MAX, {}};
};

}  // namespace profwire::tool
