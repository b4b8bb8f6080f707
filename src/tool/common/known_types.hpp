// The message types that the tool can read, with their C++ types erased so that one can be chosen
// at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/explain.hpp>
#include <profwire/hosted/encode_to.hpp>

namespace profwire::tool {

// The address of this variable identifies the type. It is not const, so that no linker merges two
// of them.
template <class Message>
inline char type_tag = 0;

// Options that check neither depth nor required fields. A message that was loaded has already
// passed the checks that the user asked for.
inline EncodeOptions unchecked_encoding() {
  EncodeOptions options;
  options.max_depth = UINT32_MAX;
  options.allow_partial = true;
  return options;
}

struct KnownType {
  // A type of --schema has only `loaded` of these three, and any other has only the first two.
  const void* tag;
  const detail::MessageDescriptor& (*declared)();
  const detail::MessageDescriptor* loaded;
  detail::DecodeFunction decode_function;
  Status (*encode_function)(const detail::MessageDescriptor& type, const void* message,
                            std::string& bytes, const EncodeOptions& options);

  const detail::MessageDescriptor& descriptor() const {
    return loaded != nullptr ? *loaded : declared();
  }
  std::string_view name() const { return descriptor().full_name; }
  detail::DecodableType decodable() const { return {descriptor(), decode_function}; }

  Status decode(Bytes input, void* message, Arena& arena, const DecodeOptions& options) const {
    return decode_function(descriptor(), input, message, arena, options);
  }
  Status encode(const void* message, std::string& bytes, const EncodeOptions& options) const {
    return encode_function(descriptor(), message, bytes, options);
  }

  // Decodes into a new message. options.max_memory must be set, and is for the arena as a whole.
  Status decode_new(Bytes input, const void*& message, Arena& arena,
                    const DecodeOptions& options) const;
  // Returns the unchecked encoding of a message, or nothing if that is over 2 GiB - 1.
  std::string encoded(const void* message) const;
};

template <class Message>
constexpr KnownType make_known_type() {
  return {&type_tag<Message>,
          detail::descriptor_of<Message>,
          nullptr,
          detail::decode_erased<Message>,
          [](const detail::MessageDescriptor& /*type*/,
             const void* message,
             std::string& bytes,
             const EncodeOptions& options) {
            return encode_to(*static_cast<const Message*>(message), bytes, options);
          }};
}

// Gives a type of a descriptor set the table engine to decode and encode it.
KnownType loaded_type(const detail::MessageDescriptor& type);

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

// Returns the type's full name. The 2016 and the current OpLogEntry have the same one, so the old
// type is called tfprof_legacy.OpLogEntry.
std::string_view unique_name(const KnownType& type);

// Finds a type by its full name, or by the last parts of it, such as GraphNodeProto. Returns null
// unless there is exactly one.
const KnownType* find_type(std::string_view name, detail::Span<KnownType> types = known_types());

// Pre: Message is among known_types().
template <class Message>
const KnownType& known_type() {
  const KnownType* type = known_types().begin();
  while (type->tag != &type_tag<Message>) ++type;
  return *type;
}

}  // namespace profwire::tool
