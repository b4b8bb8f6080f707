// Turns a failed decode into a sentence with the offset, the field's path and the cause. The
// library's explain() and the tool both use it. `base` is the offset of `input` in its file.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/formats/detail/explain.hpp>

#include "formats/diagnose/wire_stats.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// Explains the first error or, if there is none, the first conflict of wire types.
// Pre: `stats` was collected from `input` alone, and is not sound.
std::string explain_fault(Bytes input, const WireStats& stats, const OptionNames& names,
                          std::size_t base = 0);

// Explains the status with which decoding `input` failed. For a missing required field it decodes
// again, and so needs as much stack as decoding does.
std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& names,
                           std::size_t base = 0);

// Whether the input is invalid, as opposed to refused by a limit or by the system.
bool is_invalid_input(Status status);

}  // namespace profwire::detail::diagnose
