#include "tool/read/schema.hpp"

#include <profwire/dynamic/detail/any_type.hpp>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

KnownType loaded_type(const detail::MessageDescriptor& type) {
  return {nullptr, nullptr, &type, detail::decode_as, detail::encode_as};
}

std::string Schema::load(const std::string& path, Host& host) {
  detail::HeapBuffer bytes;
  if (const Status status = host.read(path, bytes); !status.ok()) {
    return cause_of_failed_read(status);
  }
  std::string error = set_.load({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  for (const auto* const type : set_.messages()) types_.push_back(loaded_type(*type));
  return error.empty() && types_.empty() ? "the set declares no message" : error;
}

const KnownType* Schema::find(std::string_view name, std::string& error) const {
  take_prefix(name, ".");
  const std::string ending = '.' + std::string(name);
  const KnownType* found = nullptr;
  std::vector<std::string> matches;
  const std::string_view package = name.substr(0, name.rfind('.') + 1);
  std::vector<std::string> in_package;
  for (const KnownType& type : types_) {
    if (type.name() == name) return &type;
    if (ends_with(type.name(), ending)) {
      found = &type;
      matches.emplace_back(type.name());
    }
    if (starts_with(type.name(), package)) in_package.emplace_back(type.name());
  }
  if (matches.size() == 1) return found;
  const std::string shown = detail::quoted_excerpt(name);
  error = "the set has no message " + shown;
  if (!in_package.empty()) error += ", but it has " + list_in_words(in_package);
  if (!matches.empty())
    error = shown + " is short for " + list_in_words(matches) + "; give the full name";
  return nullptr;
}

}  // namespace profwire::tool
