// Computes the weighted mean of the sections of several profiles of one model.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// A row counts as zero in a profile that lacks it, so that the rows still add up to the mean of the
// totals. The sections of another signature are the exception: they are weighted by that
// signature's own runs, and only over the profiles that have them.
class Average {
 public:
  // Names and call sites are copied into `mean`, so that a profile need not outlive its add().
  explicit Average(Profile& mean) : mean_(mean) {}

  // `weight` is the profile's number of runs.
  void add(const Profile& profile, double weight);
  std::vector<Section> finish() &&;

  // Returns the mean's copy of a name, which it makes only once.
  std::string_view keep(std::string_view name);

 private:
  // Rows are matched by their section's position, name, type and call site. The last number tells
  // apart rows that share all four: it is 0 for the first in a profile, 1 for the second, and so
  // on. Sections are matched in the same way, by role and name.
  using RowKey = std::tuple<std::size_t, std::string_view, std::string_view, Tree::Id, std::size_t>;
  using SectionKey = std::tuple<Role, std::string_view, std::size_t>;

  void add_rows(const Section& section, std::size_t position, double weight);

  // The weighted sums from which a row's standard deviation is computed. Its variance is the
  // variance between the profiles' times plus the mean of the variances that they recorded. A
  // profile that recorded none is assumed to vary as much as those that did.
  struct VarianceSums {
    double squared_times = 0;    // the sum of weight * time²
    double recorded = 0;         // the sum of weight * stddev²
    double recorded_weight = 0;  // the weight of the profiles whose stddev is known
    double weight = 0;           // the weight of the profiles that have the row
  };

  Profile& mean_;
  std::set<std::string_view> names_;  // those that the mean already has
  std::vector<Tree::Id> call_sites_;  // the mean's id for each of the current profile's
  // Until finish(), the figures, calls and parts of these rows are weighted sums.
  std::vector<Section> sums_;
  std::vector<std::vector<VarianceSums>> variances_;  // indexed by section, then by row
  std::vector<double> own_weights_;                   // indexed by section
  std::map<SectionKey, std::size_t> section_positions_;
  std::map<RowKey, std::size_t> row_positions_;
  double weight_ = 0;
};

}  // namespace profwire::tool
