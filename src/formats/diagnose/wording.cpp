#include "formats/diagnose/wording.hpp"

#include <system_error>

namespace profwire::detail::diagnose {
namespace {

std::string cause_of_kind(const WireError& error, const OptionNames& option_names) {
  switch (error.kind) {
    case WireErrorKind::truncated: break;
    case WireErrorKind::overruns_message:
      return "the field is malformed: it runs " +
             (error.value != 0 ? counted(error.value, "byte") + ' ' : "") +
             "past the end of the message that holds it";
    case WireErrorKind::field_number_zero: return "the tag is malformed: no field has the number 0";
    case WireErrorKind::bad_wire_type:
      return "the tag is malformed: there is no wire type " + std::to_string(error.value);
    case WireErrorKind::tag_too_long: return "the tag is malformed: it is wider than 32 bits";
    case WireErrorKind::varint_too_long:
      return "the varint is malformed: it is longer than 10 bytes";
    case WireErrorKind::length_too_large:
      return "the length is malformed: it is over 2 GiB - 1, or longer than 5 bytes";
    case WireErrorKind::incomplete_packed_value:
      return "the packed list is malformed: a value in it is not whole";
    case WireErrorKind::invalid_utf8: return invalid_utf8_cause(error.value);
    case WireErrorKind::too_deep: return too_deep_cause(error.value, option_names);
    case WireErrorKind::stray_group_end:
      return "the tag is malformed: it ends a group that is not open";
    case WireErrorKind::unclosed_group:
      return "the group is malformed: its message ends before it does";
  }
  return to_string(StatusCode::truncated);
}

}  // namespace

std::string too_deep_cause(std::uint64_t max_depth, const OptionNames& option_names) {
  return ("nesting is deeper than " + counted(max_depth, "level") + "; raise ")
      .append(option_names.max_depth);
}

std::string memory_limit_cause(std::size_t max_memory, const OptionNames& option_names) {
  return ("the message needs more than " + counted(max_memory, "byte") + " of memory; raise ")
      .append(option_names.max_memory);
}

std::string missing_required_cause(const OptionNames& option_names) {
  return "the required field is missing; " + std::string(option_names.allow_partial) +
         " accepts that";
}

std::string invalid_utf8_cause(std::uint64_t index) {
  return "the string is not valid UTF-8 from its byte " + std::to_string(index) +
         " on, which proto3 forbids";
}

std::string cut_off_cause(std::uint64_t end, std::uint64_t missing_bytes) {
  return "the input is cut off: it ends after " + counted(end, "byte") + ", at least " +
         std::to_string(missing_bytes) + " too soon; copy it again once its writer has finished";
}

std::string cause_of_wire_error(const WireStats& stats, const OptionNames& option_names,
                                std::size_t base) {
  if (stats.error->kind == WireErrorKind::truncated) {
    return cut_off_cause(base + stats.size, stats.error->missing_bytes);
  }
  std::string cause = cause_of_kind(*stats.error, option_names);
  if (stats.error->missing_bytes != 0) {
    cause +=
        " (the input also seems to be cut off, by " + counted(stats.error->missing_bytes, "byte");
    cause += ')';
  }
  return cause;
}

std::string cause_of_status(Status status) {
  if (status.system_error() != 0) return std::generic_category().message(status.system_error());
  if (status.code() == StatusCode::out_of_memory) return "the arena or the heap is out of memory";
  return status.message();
}

}  // namespace profwire::detail::diagnose
