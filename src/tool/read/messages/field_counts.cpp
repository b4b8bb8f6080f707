#include "tool/read/messages/field_counts.hpp"

#include <algorithm>

#include "formats/common/message_walker.hpp"
#include "formats/diagnose/locate.hpp"
#include "formats/diagnose/wire_stats.hpp"

namespace profwire::tool {
namespace {

class FieldCounter : public detail::MessageVisitor {
 public:
  FieldCounter(const detail::MessageWalker& walker, FieldCounts& counts)
      : walker_(walker), counts_(counts) {}

  void begin_field(const detail::FieldDescriptor& field) {
    counts_.depth = std::max(counts_.depth, walker_.depth() + field.levels_to_value());
    if (field.packed) ++counts_.fields;
  }

  void begin_value(const detail::FieldDescriptor& field, const detail::AnyValue& /*key*/) {
    if (!field.packed) counts_.fields += field.shape == detail::Shape::map ? 2 : 1;
  }

  // Unknown fields are still encoded, and not all of them are unknown to the schema: the decoder
  // also keeps a closed enum's undeclared number there. That one counts as a declared field.
  bool unknown_fields(const detail::MessageDescriptor& type, Bytes fields,
                      std::uint32_t depth_left) {
    const auto stats = detail::diagnose::wire_stats_of(fields, type, depth_left);
    if (counts_.unknown_fields == 0 && stats.first_unknown) {
      counts_.first_unknown =
          detail::diagnose::path_at(fields, type, *stats.first_unknown, walker_.path());
    }
    counts_.depth = std::max(counts_.depth, walker_.depth() + stats.depth);
    counts_.fields += stats.known + stats.not_text;
    counts_.unknown_fields += stats.unknown();
    return true;
  }

 private:
  const detail::MessageWalker& walker_;
  FieldCounts& counts_;
};

}  // namespace

FieldCounts count_fields(const detail::MessageDescriptor& type,
                         const std::vector<const void*>& messages) {
  FieldCounts counts;
  for (const void* const message : messages) {
    detail::MessageWalker walker(type, message, UINT32_MAX);
    FieldCounter counter(walker, counts);
    static_cast<void>(walker.walk(counter));  // With no limit on depth, it cannot fail.
  }
  return counts;
}

bool is_empty_message(const detail::MessageDescriptor& type, const void* message) {
  const auto is_unset = [&](const detail::FieldDescriptor& field) {
    return field.count(message) == 0;
  };
  return type.unknown_fields(message).empty() &&
         std::all_of(type.fields.begin(), type.fields.end(), is_unset);
}

}  // namespace profwire::tool
