// Turns a failed decode into a sentence with the offset, the field's path and the cause. The
// library's explain() and the tool both use it.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/formats/detail/explain.hpp>

#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// In these functions, `base` is the offset of `input` in its file, and is added to the offsets
// shown.

// Explains stats.error. Pre: `stats` was collected from `input` alone, and has an error.
std::string explain_wire_error(Bytes input, const WireStats& stats, const OptionNames& option_names,
                               std::size_t base = 0);

// Explains stats.first_conflict. Pre: `stats` was collected from `input` alone, and has a conflict.
std::string explain_conflict(Bytes input, const WireStats& stats, std::size_t base = 0);

// Explains the status with which decoding `input` failed. It says what is wrong, while
// diagnose_damage names how that came about. For a missing required field it decodes again, and
// so needs as much stack as decoding does.
std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& option_names,
                           std::size_t base = 0);

// Whether the status means that the input is invalid, and not that a limit or the system refused
// it.
bool is_invalid_input(Status status);

}  // namespace profwire::detail::diagnose
