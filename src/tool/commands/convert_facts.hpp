// Text and JSON have no place for a dump's facts, so `convert` leaves them out or refuses.
#pragma once

#include <cstddef>
#include <string>

#include "tool/commands/convert_log.hpp"

namespace profwire::tool {

// Replaces the input's message number `index` by one without its facts. Returns an error if that
// would mislead, unless `allows_harm` is set, and otherwise an empty string.
// Pre: holds_a_dump(input, index).
std::string leave_out_facts(Input& input, std::size_t index, bool allows_harm, LossTexts& losses);

}  // namespace profwire::tool
