// The words of an explanation, which the library and the tool share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/values/status.hpp>

#include "formats/common/phrases.hpp"
#include "formats/diagnose/wire_stats.hpp"

namespace profwire::detail::diagnose {

// What the reader of an explanation calls each remedy.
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

// Pre: the survey has a fault. `base` is the offset of its message in the file.
std::string cause_of_wire_error(const WireStats& stats, const OptionNames& option_names,
                                std::size_t base);

// All that can be said from the status alone, the system's words for an errno included.
std::string cause_of_status(Status status);

}  // namespace profwire::detail::diagnose
