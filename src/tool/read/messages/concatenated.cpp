#include "tool/read/messages/concatenated.hpp"

#include <cstddef>
#include <map>

#include <profwire/wire/reader.hpp>

#include "formats/common/phrases.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

std::string detect_concatenated_messages(Bytes message, const detail::MessageDescriptor& type) {
  // `items` counts the elements of all lists so far. For each singular field, `items_before` keeps
  // that count as it was at the field's first occurrence.
  std::map<std::uint32_t, std::size_t> items_before;
  std::size_t items = 0;
  const detail::FieldDescriptor* repeated = nullptr;
  std::size_t items_between = 0;
  bool has_two_submessages = false;
  for (Reader reader(message, UINT32_MAX); !has_two_submessages && reader.next();) {
    const detail::FieldDescriptor* const field = type.find(reader.number());
    if (field == nullptr) continue;
    if (!field->is_singular()) {
      ++items;
      continue;
    }
    const auto [first, is_new] = items_before.try_emplace(field->number, items);
    if (is_new) continue;
    // A message of another type may have its submessages where this type has a string.
    has_two_submessages =
        field->type == detail::FieldType::message || !detail::diagnose::is_text(reader.payload());
    if (has_two_submessages || items_between == 0) {
      repeated = field;
      items_between = items - first->second;
    }
  }
  // A scalar that is set twice is harmless if all list elements lie between its two occurrences, or
  // none do: then no two lists were joined.
  if (!has_two_submessages && (items_between == 0 || items_between == items)) return {};
  return "the input holds " + detail::quoted_excerpt(repeated->name) +
         " twice, as if several messages were joined, and their figures would be mixed; give each "
         "a file of its own, or a length in front and use --delimited";
}

std::size_t end_of_ordered_fields(Bytes message) {
  std::uint32_t last = 0;
  for (Reader reader(message, UINT32_MAX); reader.next(); last = reader.number()) {
    if (reader.number() < last) return reader.offset();
  }
  return message.size();
}

std::string detect_mixed_types(std::vector<Bytes> messages, bool is_stream,
                               const detail::diagnose::Candidates& candidates,
                               std::uint32_t max_depth) {
  using namespace detail::diagnose;
  if (!is_stream) {
    const Bytes whole = messages[0];
    const std::size_t end = end_of_ordered_fields(whole);
    if (end == whole.size()) return {};
    messages = {Bytes(whole.data(), end), Bytes(whole.data() + end, whole.size() - end)};
  }
  const detail::MessageDescriptor* earlier = nullptr;
  for (std::size_t i = 0; i != messages.size(); ++i) {
    const WireStats own = best_readings({messages[i]}, candidates, max_depth).front();
    if (!fits(own) || own.known < fields_beyond_chance) continue;
    if (earlier == nullptr) earlier = own.type;
    if (fits(wire_stats_of(messages[i], *earlier, max_depth))) continue;
    return is_stream ? mixed_types_error(i, own.type->full_name, earlier->full_name)
                     : concatenated_types_error(earlier->full_name, own.type->full_name);
  }
  return {};
}

}  // namespace profwire::tool
