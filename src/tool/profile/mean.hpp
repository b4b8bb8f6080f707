// Makes one profile of several files, dumps or messages: their mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/average.hpp"

namespace profwire::tool {

// Holds the profiles that are given together to one producer and one kind of row.
class LikenessCheck {
 public:
  // Returns why the profile does not measure as those before it do, or an empty string.
  std::string add(const std::string& input, const Profile& profile);

 private:
  std::string first_input_;  // the one that the others must agree with
  Profile first_;            // only what describes it
  bool has_times_ = false;
  bool has_no_ops_ = false;
  bool has_only_types_ = false;
};

class Mean {
 public:
  // `input` names the profile's file or dump; the messages of one stream share that name. Returns
  // why the profile has no mean with the others, or an empty string.
  // Pre: the profile has rows, is of the others' model, and has passed a LikenessCheck with them.
  std::string add(const std::string& input, const Profile& profile);

  // Prints what is odd about the inputs taken together. The result has those doubts, and not the
  // doubts of the single profiles. `noun` is what to call one of them.
  // Pre: at least two were added.
  Profile finish(std::string_view file, std::string_view noun, Diagnostics& diagnostics) &&;

 private:
  void add_runs(const Profile& profile);
  void add_facts(const Profile& profile);
  Doubts doubts_about_inputs() const;

  Profile mean_;  // until finish(), its facts are those of the profiles so far
  Average average_{mean_};

  std::string_view input_;  // the current one
  std::size_t input_count_ = 0;
  PerMetric<std::size_t> inputs_with_metric_;
  PerMetric<bool> input_has_metric_;
  bool has_unknown_runs_ = false;
  bool some_lack_whole_run_ = false;
  std::size_t fewest_rows_ = SIZE_MAX;
  std::string_view input_without_time_;  // one whose total is zero
  // The row count and name of the shortest input among those that may have been cut off.
  std::pair<std::size_t, std::string_view> shortest_maybe_cut_{SIZE_MAX, {}};
};

}  // namespace profwire::tool
