#include "tool/cli/field_counts.hpp"

#include <algorithm>

#include "formats/diagnose/locate.hpp"
#include "formats/diagnose/wire_stats.hpp"

namespace profwire::tool {

FieldCounts count_fields(const KnownType& type, const std::vector<const void*>& messages) {
  FieldCounts counts;
  for (const void* const message : messages) {
    std::string bytes;
    counts.status = type.encode(message, bytes, unchecked_encoding());
    if (!counts.status.ok()) break;
    const auto stats = detail::diagnose::wire_stats_of(bytes, type.descriptor(), UINT32_MAX);
    if (counts.unknown_fields == 0 && stats.first_unknown) {
      counts.first_unknown =
          detail::diagnose::path_at(bytes, type.descriptor(), *stats.first_unknown);
    }
    counts.depth = std::max(counts.depth, stats.depth);
    counts.fields += stats.known + stats.suspicious;
    counts.unknown_fields += stats.unknown();
  }
  return counts;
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
