#include "tool/common/type_names.hpp"

#include <set>

#include <profwire/schemas/tfprof_log_legacy.hpp>

#include "tool/common/strings.hpp"

namespace profwire::tool {

std::string_view unique_name(const KnownType& type) {
  return type.tag == &type_tag<tfprof_legacy::OpLogEntry> ? "tfprof_legacy.OpLogEntry"
                                                          : type.name();
}

const KnownType* find_type(std::string_view name) {
  const std::string wanted = (starts_with(name, ".") ? "" : ".") + std::string(name);
  const KnownType* found = nullptr;
  for (const KnownType& type : known_types()) {
    if (!ends_with("." + std::string(unique_name(type)), wanted)) continue;
    // "OpLogEntry" matches two types, and means the one that keeps its own name.
    if (found == nullptr || unique_name(type) == type.name()) found = &type;
  }
  return found;
}

std::string list_of_types() {
  std::set<std::string_view> names;
  for (const KnownType& type : known_types()) names.insert(unique_name(type));
  std::string list;
  for (const std::string_view name : names) list.append("  ").append(name).append("\n");
  return list;
}

}  // namespace profwire::tool
