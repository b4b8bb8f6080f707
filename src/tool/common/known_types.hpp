// The message types that the tool can read, with their C++ types erased so that one can be chosen
// at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/formats/detail/explain.hpp>

namespace profwire::tool {

// The address of this variable identifies the type. It is not const, so that no linker merges two
// of them.
template <class Message>
inline char type_tag = 0;

struct KnownType {
  const void* tag;
  const detail::MessageDescriptor& (*descriptor)();
  detail::DecodeFunction decode;
  Status (*encode)(const void* message, std::string& bytes, const EncodeOptions& options);

  std::string_view name() const { return descriptor().full_name; }
};

// Options that check neither depth nor required fields. A message that was loaded has already
// passed the checks that the user asked for.
inline EncodeOptions unchecked_encoding() {
  EncodeOptions options;
  options.max_depth = UINT32_MAX;
  options.allow_partial = true;
  return options;
}

// In a stream in the text format, each message follows a comment line such as "# message 2".
inline constexpr std::string_view message_heading = "# message ";

// The types of file_types.hpp and of tf_example.hpp, and every message inside them, in no
// particular order.
detail::Span<KnownType> known_types();

// A row of `file_types` in file_types.hpp, with its type erased.
struct RootType {
  const KnownType* type;
  int rank;
};
std::vector<RootType> root_types();

// Pre: Message is among known_types().
template <class Message>
const KnownType& known_type() {
  const KnownType* type = known_types().begin();
  while (type->tag != &type_tag<Message>) ++type;
  return *type;
}

}  // namespace profwire::tool
