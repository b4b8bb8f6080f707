// The causes of errors in words. The library and the tool share them.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

#include <profwire/values/status.hpp>

#include "formats/common/phrases.hpp"

namespace profwire::detail::diagnose {

// An explanation may suggest an option. These are the library's names, and the tool has its own.
struct OptionNames {
  const char* max_depth = "max_depth";
  const char* max_memory = "max_memory";
  const char* allow_partial = "allow_partial";
  const char* delimited = "DelimitedReader";
};

inline std::string too_deep_cause(std::uint64_t max_depth, const OptionNames& names) {
  return "nesting is deeper than " + counted(max_depth, "level") + "; raise " + names.max_depth;
}

inline std::string memory_limit_cause(std::uint64_t max_memory, const OptionNames& names) {
  return "the message needs more than " + counted(max_memory, "byte") + " of memory; raise " +
         names.max_memory;
}

inline std::string missing_required_cause(const OptionNames& names) {
  return std::string("the required field is missing; ") + names.allow_partial + " accepts that";
}

inline std::string invalid_utf8_cause(std::uint64_t index) {
  return "the string is not valid UTF-8 from its byte " + std::to_string(index) +
         " on, which proto3 forbids";
}

inline std::string cut_off_cause(std::uint64_t end, std::uint64_t missing_bytes) {
  return "the input is cut off: it ends after " + counted(end, "byte") + ", at least " +
         std::to_string(missing_bytes) + " too soon; copy it again once its writer has finished";
}

// Describes a status with no look at the input. For an errno it gives the system's text.
inline std::string cause_of_status(Status status) {
  if (status.system_error() != 0) return std::generic_category().message(status.system_error());
  if (status.code() == StatusCode::out_of_memory) return "the arena or the heap is out of memory";
  return status.message();
}

}  // namespace profwire::detail::diagnose
