// What the output of top and diff has in common: how many rows are shown, and the shared columns,
// keys and phrases.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/selection.hpp"
#include "tool/write/records.hpp"
#include "tool/write/table.hpp"

namespace profwire::tool {

// These are the limits when -n is not given. They keep a table to about a screenful.
inline constexpr std::size_t rows_in_a_table = 20;
inline constexpr std::size_t rows_in_a_breakdown = 5;
inline constexpr std::size_t breakdowns_in_a_table = 8;

inline void add_breakdowns_left_out(std::size_t count, std::size_t limit, TextTable& table) {
  if (count <= limit) return;
  table.add_blank_line();
  table.add_sentence(
      {{counted(count - limit, "more breakdown") + "; --format json lists all", Style::dim}});
}

inline Record breakdown_entries(const Section& section) {
  const RoleSpec& role = role_spec(section.role);
  return {{"kind", role.kind},
          {"name", text_or_null(section.name)},
          {"in_total", role.accounting == Accounting::in_the_total}};
}

inline void add_models_left_out(const Profile& profile, JsonWriter& json) {
  if (profile.models_left_out.empty()) return;
  json.begin_array("models_left_out");
  for (const std::string& name : profile.models_left_out)
    json.add_record({{"name", text_or_null(name)}});
  json.end();
}

inline Column name_column(Grouping by) {
  if (by == Grouping::type) return {"TYPE", Column::Kind::type_name};
  return {by == Grouping::op ? "OP" : "SCOPE", Column::Kind::op_name};
}

inline std::string matching_text(std::string_view filter) {
  return "Matching " + detail::quoted_excerpt(filter);
}

inline std::string more_rows_text(std::size_t count) {
  return "… " + with_commas(static_cast<double>(count)) + " more";
}

// Whether the name already shows the type, so that a TYPE column would add nothing. Examples are
// "Delegate/CONV_2D:4", "net___4___Conv" and "AllocateTensors/0".
inline bool name_tells_type(std::string_view name, std::string_view type) {
  if (name == type) return true;
  const std::string_view stem = split_index(name).stem;
  return starts_with(stem, type) || ends_with(stem, type);
}

}  // namespace profwire::tool
