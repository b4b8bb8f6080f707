#include "schemas/subjects.hpp"

#include <type_traits>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/merge.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/hosted/encode_to.hpp>

#include "support/every_feature.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

using EveryFeatureTypes =
    TypeList<every2::Part, every2::Pair, every2::Defaults, every2::Everything, every3::Empty,
             every3::Leaf, every3::Branch, every3::Lists, every3::Maps, every3::Everything>;

template <class Message>
Subject subject_for(Type<Message> /*type*/) {
  const detail::MessageDescriptor& descriptor = detail::descriptor_of<Message>();
  std::string peer_name(descriptor.full_name);
  if (std::is_same_v<Message, tfprof_legacy::OpLog> ||
      std::is_same_v<Message, tfprof_legacy::OpLogEntry>) {
    peer_name.insert(peer_name.rfind('.'), "_legacy");
  }
  return {&descriptor,
          peer_name,
          [](Bytes input, void* message, Arena& arena, const DecodeOptions& options) {
            return decode(input, *static_cast<Message*>(message), arena, options);
          },
          [](const void* message, std::string& bytes, const EncodeOptions& options) {
            return encode_to(*static_cast<const Message*>(message), bytes, options);
          },
          [](const void* from, void* into, Arena& arena) {
            return merge(*static_cast<const Message*>(from), *static_cast<Message*>(into), arena);
          }};
}

}  // namespace

const std::vector<Subject>& subjects() {
  static const std::vector<Subject> all = [] {
    std::vector<Subject> list;
    const auto add = [&](auto type) { list.push_back(subject_for(type)); };
    AllTypes::for_each(add);
    EveryFeatureTypes::for_each(add);
    return list;
  }();
  return all;
}

}  // namespace profwire::test
