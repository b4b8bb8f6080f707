#include "tool/cli/census.hpp"

#include <algorithm>

#include "formats/diagnose/locate.hpp"
#include "formats/diagnose/survey.hpp"

namespace profwire::tool {

Census take_census(const KnownType& type, const std::vector<const void*>& messages) {
  Census census;
  for (const void* const message : messages) {
    std::string bytes;
    census.status = type.encode(message, bytes, unchecked_encoding());
    if (!census.status.ok()) break;
    const auto survey = detail::diagnose::survey_of(bytes, type.descriptor(), UINT32_MAX);
    if (census.unknown_fields == 0 && survey.first_unknown) {
      census.first_unknown =
          detail::diagnose::path_at(bytes, type.descriptor(), *survey.first_unknown);
    }
    census.depth = std::max(census.depth, survey.depth);
    census.fields += survey.known + survey.doubtful;
    census.unknown_fields += survey.unknown();
  }
  return census;
}

bool is_empty_message(const KnownType& type, const void* message) {
  const detail::MessageDescriptor& descriptor = type.descriptor();
  const auto is_unset = [&](const detail::FieldDescriptor& field) {
    return field.count(message) == 0;
  };
  return descriptor.unknown_fields(message).empty() &&
         std::all_of(descriptor.fields.begin(), descriptor.fields.end(), is_unset);
}

EncodeOptions unchecked_encoding() {
  EncodeOptions options;
  options.max_depth = UINT32_MAX;
  options.allow_partial = true;
  return options;
}

}  // namespace profwire::tool
