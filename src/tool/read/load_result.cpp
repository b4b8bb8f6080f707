#include "tool/read/load_result.hpp"

namespace profwire::tool {

std::size_t memory_budget_of(const InputOptions& options, const Input& input) {
  return options.max_memory.value_or(detail::memory_budget({}, input.size));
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

std::string better_type_suffix(const KnownType& type) {
  return "; it reads as " + std::string(type.name()) + ", so leave out --type";
}

}  // namespace profwire::tool
