// The message types that the tool reads, chosen at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/formats/detail/explain.hpp>

namespace profwire::tool {

// Its address stands for the type. Not const, so that no linker folds two of them into one.
template <class Message>
inline char type_tag = 0;

struct KnownType {
  const void* tag;
  const detail::MessageDescriptor& (*descriptor)();
  detail::DecodeFunction decode;
  Status (*encode)(const void* message, std::string& bytes, const EncodeOptions& options);

  std::string_view name() const { return descriptor().full_name; }
};

// Today's OpLogEntry comes before 2016's, which has the same name.
detail::Span<KnownType> known_types();

// The rows of file_types.hpp.
struct RootType {
  const KnownType* type;
  int rank;
};
std::vector<RootType> root_types();

// Pre: Message is one of the project's.
template <class Message>
const KnownType& known_type() {
  const KnownType* type = known_types().begin();
  while (type->tag != &type_tag<Message>) ++type;
  return *type;
}

}  // namespace profwire::tool
