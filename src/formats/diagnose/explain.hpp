// Explaining a failed decode in the library's words or in the tool's.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/formats/detail/explain.hpp>

#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// Throughout, `base` is the offset of `input` in its file.

// Pre: `survey` is of `input` alone, and has a fault.
std::string explain_wire_error(Bytes input, const WireStats& stats, const OptionNames& option_names,
                               std::size_t base = 0);

// What is wrong in the message itself: diagnose_damage tells how it may have come about. For a
// missing required field it decodes again, and so needs the stack that decoding does.
std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& option_names,
                           std::size_t base = 0);

// Whether the bytes are at fault, and not a limit or the machine.
bool is_invalid_input(Status status);

}  // namespace profwire::detail::diagnose
