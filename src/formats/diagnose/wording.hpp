// The causes of errors in words. The library and the tool share them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/values/status.hpp>

#include "formats/common/phrases.hpp"
#include "formats/diagnose/wire_stats.hpp"

namespace profwire::detail::diagnose {

// An explanation may suggest an option, and the library and the tool call it by different names:
// max_depth is --max-depth in the tool.
struct OptionNames {
  std::string_view max_depth;
  std::string_view max_memory;
  std::string_view allow_partial;
  std::string_view delimited;
};

inline constexpr OptionNames library_option_names = {"max_depth",
                                                     "max_memory",
                                                     "allow_partial",
                                                     "DelimitedReader"};

std::string too_deep_cause(std::uint64_t max_depth, const OptionNames& option_names);
std::string memory_limit_cause(std::size_t max_memory, const OptionNames& option_names);
std::string missing_required_cause(const OptionNames& option_names);
std::string invalid_utf8_cause(std::uint64_t index);
std::string cut_off_cause(std::uint64_t end, std::uint64_t missing_bytes);

// Describes stats.error, which must be set. `base` is the message's offset in its file.
std::string cause_of_wire_error(const WireStats& stats, const OptionNames& option_names,
                                std::size_t base);

// Describes a status with no look at the input. For an errno it gives the system's text.
std::string cause_of_status(Status status);

}  // namespace profwire::detail::diagnose
