// Maps between message types and the names that --type takes.
#pragma once

#include <string>
#include <string_view>

#include "tool/common/known_types.hpp"

namespace profwire::tool {

// Returns the type's full name. The 2016 and the current OpLogEntry have the same one, so the old
// type is called tfprof_legacy.OpLogEntry.
std::string_view unique_name(const KnownType& type);

// Finds a type by its full name, or by the last parts of it, such as GraphNodeProto. Returns null
// if there is none.
const KnownType* find_type(std::string_view name);

// Lists the names in alphabetical order, each indented on a line of its own.
std::string list_of_types();

}  // namespace profwire::tool
