// Instantiates the codec once for every known type, which is slow to compile.
#include "tool/common/known_types.hpp"

#include <array>
#include <tuple>

#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/fields/detail/features.hpp>
#include <profwire/schemas/tf_example.hpp>

#include "tool/common/file_types.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

template <class... Messages>
constexpr auto erase_each(detail::MessageList<Messages...> /*list*/) {
  return std::array{make_known_type<Messages>()...};
}

template <class... Files>
constexpr auto with_their_parts(const std::tuple<FileType<Files>...>& /*files*/) {
  return erase_each(detail::MessagesWithin<Files..., tf::Example, tf::SequenceExample>{});
}

// Those that are not in `file_types` are tried only when --type names them.
constexpr auto all_known_types = with_their_parts(file_types);

}  // namespace

Status KnownType::decode_new(Bytes input, const void*& message, Arena& arena,
                             const DecodeOptions& options) const {
  const std::size_t used = arena.used();
  if (used > *options.max_memory) return Status(StatusCode::memory_limit);
  void* const created = descriptor().create(arena);
  if (created == nullptr) return Status(StatusCode::out_of_memory);
  message = created;
  const detail::MemoryLimit limit(arena, *options.max_memory - used);
  return decode(input, created, arena, options);
}

std::string KnownType::encoded(const void* message) const {
  std::string bytes;
  return encode(message, bytes, unchecked_encoding()).ok() ? bytes : "";
}

detail::Span<KnownType> known_types() { return {all_known_types.data(), all_known_types.size()}; }

std::vector<RootType> root_types() {
  std::vector<RootType> roots;
  for_each_file_type([&](auto type) {
    roots.push_back({&known_type<typename decltype(type)::Message>(), type.rank});
  });
  return roots;
}

std::string_view unique_name(const KnownType& type) {
  return type.tag == &type_tag<tfprof_legacy::OpLogEntry> ? "tfprof_legacy.OpLogEntry"
                                                          : type.name();
}

KnownType loaded_type(const detail::MessageDescriptor& type) {
  return {nullptr, nullptr, &type, detail::decode_as, detail::encode_as};
}

const KnownType* find_type(std::string_view name, detail::Span<KnownType> types) {
  take_prefix(name, ".");
  const std::string ending = '.' + std::string(name);
  std::vector<const KnownType*> matches;
  for (const KnownType& type : types) {
    if (unique_name(type) == name) return &type;
    // "OpLogEntry" means the type that keeps its own name.
    if (unique_name(type) == type.name() && ends_with(type.name(), ending))
      matches.push_back(&type);
  }
  return matches.size() == 1 ? matches[0] : nullptr;
}

}  // namespace profwire::tool
