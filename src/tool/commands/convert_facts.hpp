// Text and JSON have no place for a dump's facts, so `convert` leaves them out or refuses.
#pragma once

#include <string>

#include "tool/commands/convert_log.hpp"

namespace profwire::tool {

// Points `content` at a copy without the facts, in the input's arena. Returns an error if that
// would mislead, unless `allows_harm` is set, and otherwise an empty string.
// Pre: `content` is a TfliteMessage that is a dump.
std::string leave_out_facts(Input& input, const void*& content, bool allows_harm,
                            LossTexts& losses);

}  // namespace profwire::tool
