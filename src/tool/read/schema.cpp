#include "tool/read/schema.hpp"

#include <algorithm>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/detail/table/encode.hpp>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {
namespace {

Status decode_by_table(const detail::MessageDescriptor& type, Bytes input, void* message,
                       Arena& arena, const DecodeOptions& options) {
  const detail::table::Root root{type.table, &detail::table::decode_features<detail::feature::all>};
  return detail::decode_root(root, input, message, arena, options);
}

Status encode_by_table(const detail::MessageDescriptor& type, const void* message,
                       std::string& bytes, const EncodeOptions& options) {
  using namespace detail::table;
  const EncodeFeatures& features = encode_features<detail::feature::all>;
  const Result<std::size_t> size = count_bytes(type.table, features, message, options);
  if (!size.ok()) return size.status();
  bytes.resize(*size);
  return write_to(MutableBytes(bytes), type.table, features, message, options).status();
}

// Counts the letters that two names share at the start and at the end of their last parts.
std::ptrdiff_t likeness_of_names(std::string_view one, std::string_view other) {
  const std::string a = in_lower_case(one.substr(one.rfind('.') + 1));
  const std::string b = in_lower_case(other.substr(other.rfind('.') + 1));
  return (std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin()) +
         (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

}  // namespace

KnownType loaded_type(const detail::MessageDescriptor& type) {
  return {nullptr, nullptr, &type, decode_by_table, encode_by_table};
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
  std::vector<std::string> nearest;
  std::ptrdiff_t most_alike = 0;
  for (const KnownType& type : types_) {
    if (type.name() == name) return &type;
    if (ends_with(type.name(), ending)) {
      found = &type;
      matches.emplace_back(type.name());
    }
    const std::ptrdiff_t likeness = likeness_of_names(type.name(), name);
    if (likeness > most_alike) nearest.clear();
    if (likeness >= most_alike) nearest.emplace_back(type.name());
    most_alike = std::max(most_alike, likeness);
  }
  if (matches.size() == 1) return found;
  const std::string shown = detail::quoted_excerpt(name);
  error = matches.empty()
              ? "the set has no message " + shown + ", but it has " + list_in_words(nearest)
              : shown + " is short for " + list_in_words(matches) + "; give the full name";
  return nullptr;
}

}  // namespace profwire::tool
