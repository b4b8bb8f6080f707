// The keys and the cells in which top and diff show what the model says of a row.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tool/profile/units.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {

// `prefix` goes in front of each key. `row` is null for the side of a diff that lacks it.
void add_layer_entries(const Row* row, const Unit& unit, const std::string& prefix, Record& record);

// TFLite names a row after its layer, which then has a column of its own. So this is "CONV_2D:3"
// for any producer.
std::string op_cell(const Row& row);
std::string layer_cell(const Row& row);
// The first of the tensors, as in "1x25x5x64".
std::string shape_cell(const Shapes& shapes);
// Such as "512 k", or empty.
std::string macs_cell(std::optional<double> macs);
std::string time_per_mac_heading(const Unit& unit);
std::string time_per_mac_cell(const Row& row, const Unit& unit);

}  // namespace profwire::tool
