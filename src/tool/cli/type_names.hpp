// The names that --type takes.
#pragma once

#include <string>
#include <string_view>

#include "tool/common/known_types.hpp"

namespace profwire::tool {

// The full name, except that 2016's OpLogEntry is tfprof_legacy.OpLogEntry.
std::string_view unique_name(const KnownType& type);

// By the full name, or by its last parts. Null if there is no such type.
const KnownType* find_type(std::string_view name);

// One indented name to a line, in alphabetical order.
std::string list_of_types();

}  // namespace profwire::tool
