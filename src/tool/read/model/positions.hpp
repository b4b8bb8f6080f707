// Finds which op of which model each event of a run, or of a stage, is.
//
// The events must be whole runs of the models' subgraphs 0, with the program's own events anywhere
// among them. Where runs differ, several rows have one position.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

// An event is an op if it has a type of TFLite's or TFLite Micro's, or one that a model has.
class OpTypes {
 public:
  explicit OpTypes(const Models& models);
  bool is_op(const Row& row) const {
    return !row.is_stage && (types_.count(row.type) != 0 || is_builtin_op(row.type));
  }

 private:
  std::set<std::string_view> types_;
};

struct PositionFit {
  std::string error;                    // if it is set, the rest is empty
  std::set<std::size_t> models;         // those that may have run
  std::vector<const Layer*> layers;     // for each row; null unless it can be only one op
  const Row* unsure = nullptr;          // the first row that may be several
  bool is_unsure_of_the_model = false;  // and those are of several models
};

// `tried` holds positions in `models`. If `may_be_cut`, the last ops may be missing.
PositionFit fit_positions(const Models& models, const std::vector<std::size_t>& tried,
                          const OpTypes& types, const Section& section, bool may_be_cut);

}  // namespace profwire::tool
