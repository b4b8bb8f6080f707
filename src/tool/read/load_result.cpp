#include "tool/read/load_result.hpp"

namespace profwire::tool {

std::size_t memory_budget_of(const InputOptions& options, const Input& input) {
  return options.max_memory.value_or(detail::memory_budget({}, input.size));
}

DecodeOptions decode_options_of(const InputOptions& options, const Input& input) {
  DecodeOptions limits;
  limits.max_depth = options.max_depth;
  limits.max_memory = memory_budget_of(options, input);
  limits.allow_partial = options.allow_partial;
  return limits;
}

std::string cause_of_failed_read(Status status) {
  if (status.code() == StatusCode::too_large) return "the input is larger than 2 GiB - 1";
  return detail::diagnose::cause_of_status(status);
}

std::string message_prefix(bool is_stream, std::size_t index) {
  return is_stream ? "message " + std::to_string(index + 1) + ", " : "";
}

std::string ambiguous_type_error(const std::vector<const KnownType*>& types) {
  std::string text = "it could be ";
  for (const KnownType* const type : types) {
    if (type != types.front()) text += type == types.back() ? " or " : ", ";
    text += type->name();
  }
  return text + "; choose one with --type";
}

std::string mixed_types_error(std::size_t index, std::string_view its_type,
                              std::string_view earlier_type) {
  return "message " + std::to_string(index + 1) + " is a " + std::string(its_type) +
         ", and follows a " + std::string(earlier_type) +
         "; a stream holds messages of one type, so give each type a file of its own";
}

std::string concatenated_types_error(std::string_view one, std::string_view other) {
  return "the input holds a " + std::string(one) + " and a " + std::string(other) +
         ", as if several messages were joined; give each a file of its own";
}

std::string read_as_suffix(const KnownType& type) {
  return " (read as " + std::string(type.name()) + ')';
}

std::string better_type_suffix(const KnownType& type, const InputOptions& options) {
  return "; it reads as " + std::string(type.name()) + ", so " + leave_out_type(options);
}

std::string leave_out_type(const InputOptions& options) {
  if (options.schema == nullptr) return "leave out --type";
  return "leave out --schema and --type, or in diff give the envelope alone its type, with "
         "--old-type or --new-type";
}

}  // namespace profwire::tool
