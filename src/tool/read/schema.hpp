// The message types of --schema, which the tool learns at run time from a descriptor set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/dynamic/detail/loaded_schema.hpp>

#include "tool/common/known_types.hpp"
#include "tool/io/host.hpp"

namespace profwire::tool {

// Gives a type of a descriptor set the table engine to decode and encode it.
KnownType loaded_type(const detail::MessageDescriptor& type);

class Schema {
 public:
  // Returns an error without the file's name, or an empty string.
  std::string load(const std::string& path, Host& host);

  // Finds a type by its full name, or by its last parts if no other type has them too. If there is
  // none, it returns null and sets `error`.
  const KnownType* find(std::string_view name, std::string& error) const;

  const detail::LoadedSchema& set() const { return set_; }

 private:
  detail::LoadedSchema set_;
  std::vector<KnownType> types_;
};

}  // namespace profwire::tool
