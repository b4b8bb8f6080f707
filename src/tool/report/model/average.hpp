// Several profiles of one model, as one.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

// The mean for one run. A row counts as zero in a profile that lacks it, so that the rows still add
// up to the mean of the totals. Another signature has its own runs, and is the mean of those.
class Average {
 public:
  // `weight` is the number of runs behind the sections. Pre: their places are in one Tree.
  void add(const std::vector<Section>& sections, double weight);
  std::vector<Section> finish() &&;

 private:
  // Section, name, type and place, and how many rows before it in its profile had the same.
  using RowKey = std::tuple<std::size_t, std::string_view, std::string_view, Tree::Id, std::size_t>;
  using SectionKey = std::tuple<Role, std::string_view, std::size_t>;

  void add_rows(const Section& section, std::size_t position, double weight);

  // Within the profiles. One that does not give it is taken to vary as those that do.
  struct Variance {
    double sum = 0;
    double known_weight = 0;
    double weight = 0;
  };

  // Weighted sums; in place of a spread, that of the time's square.
  std::vector<Section> sums_;
  std::vector<std::vector<Variance>> variances_;  // for each row of each
  std::vector<double> own_weights_;               // for each
  std::map<SectionKey, std::size_t> section_positions_;
  std::map<RowKey, std::size_t> row_positions_;
  double weight_ = 0;
};

}  // namespace profwire::tool::report
