#include "formats/diagnose/wording.hpp"

#include <system_error>

namespace profwire::detail::diagnose {
namespace {

std::string cause_of_flaw(const Fault& fault, const Vocabulary& words) {
  switch (fault.flaw) {
    case Flaw::cut_off: break;
    case Flaw::overruns_message:
      return "the field is malformed: it runs " +
             (fault.value != 0 ? counted(fault.value, "byte") + ' ' : "") +
             "past the end of the message that holds it";
    case Flaw::field_number_zero: return "the tag is malformed: no field has the number 0";
    case Flaw::bad_wire_type:
      return "the tag is malformed: there is no wire type " + std::to_string(fault.value);
    case Flaw::tag_too_long: return "the tag is malformed: it is wider than 32 bits";
    case Flaw::varint_too_long: return "the varint is malformed: it is longer than 10 bytes";
    case Flaw::length_too_large:
      return "the length is malformed: it is over 2 GiB - 1, or longer than 5 bytes";
    case Flaw::ragged_packed_run: return "the packed list is malformed: a value in it is not whole";
    case Flaw::invalid_utf8: return invalid_utf8_cause(fault.value);
    case Flaw::too_deep: return too_deep_cause(fault.value, words);
    case Flaw::stray_group_end: return "the tag is malformed: it ends a group that is not open";
    case Flaw::unclosed_group: return "the group is malformed: its message ends before it does";
  }
  return to_string(StatusCode::truncated);
}

}  // namespace

std::string too_deep_cause(std::uint64_t max_depth, const Vocabulary& words) {
  return ("nesting is deeper than " + counted(max_depth, "level") + "; raise ")
      .append(words.max_depth);
}

std::string memory_limit_cause(std::size_t max_memory, const Vocabulary& words) {
  return ("the message needs more than " + counted(max_memory, "byte") + " of memory; raise ")
      .append(words.max_memory);
}

std::string missing_required_cause(const Vocabulary& words) {
  return "the required field is missing; " + std::string(words.allow_partial) + " accepts that";
}

std::string invalid_utf8_cause(std::uint64_t index) {
  return "the string is not valid UTF-8 from its byte " + std::to_string(index) +
         " on, which proto3 forbids";
}

std::string cut_off_cause(std::uint64_t end, std::uint64_t missing_bytes) {
  return "the input is cut off: it ends after " + counted(end, "byte") + ", at least " +
         std::to_string(missing_bytes) + " too soon; copy it again once its writer has finished";
}

std::string cause_of_fault(const Survey& survey, const Vocabulary& words, std::size_t base) {
  if (survey.fault->flaw == Flaw::cut_off) {
    return cut_off_cause(base + survey.size, survey.fault->missing_bytes);
  }
  std::string cause = cause_of_flaw(*survey.fault, words);
  if (survey.fault->missing_bytes != 0) {
    cause +=
        " (the input also seems to be cut off, by " + counted(survey.fault->missing_bytes, "byte");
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
