// Instantiates the codec once for every known type, which is slow to compile.
#include "tool/common/known_types.hpp"

#include <array>
#include <tuple>

#include <profwire/fields/detail/features.hpp>
#include <profwire/schemas/tf_example.hpp>

#include "tool/common/file_types.hpp"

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

detail::Span<KnownType> known_types() { return {all_known_types.data(), all_known_types.size()}; }

std::vector<RootType> root_types() {
  std::vector<RootType> roots;
  for_each_file_type([&](auto type) {
    roots.push_back({&known_type<typename decltype(type)::Message>(), type.rank});
  });
  return roots;
}

}  // namespace profwire::tool
