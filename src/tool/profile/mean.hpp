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

class Mean {
 public:
  // `input` names the profile's file or dump; the messages of one stream share that name. Returns
  // why the profile has no mean with the others, or an empty string.
  // Pre: the profile has rows.
  std::string add(const std::string& input, const Profile& profile);

  // Prints what is odd about the inputs taken together. The result has those doubts, and not the
  // doubts of the single profiles. `noun` is what to call one of them.
  Profile finish(std::string_view file, std::string_view noun, Diagnostics& diagnostics) &&;

 private:
  std::string start_input(const std::string& input, const Profile& profile);
  void add_runs(const Profile& profile);
  void add_facts(const Profile& profile);
  Doubts doubts_about_inputs() const;

  Profile mean_;  // until finish(), its facts are those of the profiles so far
  Average average_{mean_};

  // The input that the others must agree with, and what its run has.
  std::string_view first_input_;
  bool has_times_ = false;
  bool has_only_types_ = false;

  std::string_view input_;  // the current one
  std::size_t input_count_ = 0;
  PerMetric<std::size_t> inputs_with_metric_;
  PerMetric<bool> input_has_metric_;
  bool has_several_sources_ = false;
  bool has_unknown_runs_ = false;
  bool some_lack_whole_run_ = false;
  std::size_t fewest_rows_ = SIZE_MAX;
  std::string_view input_without_time_;  // one whose total is zero
  // The row count and name of the shortest input among those that may have been cut off.
  std::pair<std::size_t, std::string_view> shortest_maybe_cut_{SIZE_MAX, {}};
  // The time of the slowest run, and the name of its input.
  std::pair<double, std::string_view> slowest_{0, {}};
  std::string other_model_name_;  // a name that differs from the first, if any
};

}  // namespace profwire::tool
