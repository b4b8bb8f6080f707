// The codec for a type that an input chooses, so that each harness is compiled once for all types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <profwire/codec/equal.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "support/harness.hpp"

namespace profwire::fuzz {

struct MessageType {
  const detail::MessageDescriptor& (*descriptor)();
  Status (*decode)(Bytes input, void* message, Arena& arena, const DecodeOptions& options);
  Result<std::size_t> (*encoded_size)(const void* message, const EncodeOptions& options);
  Result<std::size_t> (*encode)(const void* message, MutableBytes out,
                                const EncodeOptions& options);
  Status (*encode_stream)(const void* message, std::string& out, const EncodeOptions& options);
  Status (*merge)(const void* from, void* into, Arena& arena, const WalkOptions& options);
  Status (*check_required)(const void* message, const WalkOptions& options);
  Equality (*equal)(const void* a, const void* b, const WalkOptions& options);
  std::size_t (*mutate)(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed);
};

// The types that producers write as whole files, and two that use every feature.
namespace with_fast_engine {
detail::Span<MessageType> engine_types();
}
namespace with_table_engine {
detail::Span<MessageType> engine_types();
}
// The fast engine's, and then the table engine's.
const std::vector<MessageType>& message_types();

inline const MessageType* selected_type(const Case& input) {
  return &message_types()[input.selector % message_types().size()];
}

// Pre: it is one of them.
inline const MessageType& type_described_by(const detail::MessageDescriptor& descriptor) {
  const MessageType* type = message_types().data();
  while (&type->descriptor() != &descriptor) ++type;
  return *type;
}

// A message of such a type, with its arena.
class AnyMessage {
 public:
  explicit AnyMessage(const MessageType& the_type)
      : type(the_type), storage_(type.descriptor().size()) {}

  const MessageType& type;
  GrowingArena arena;

  void* get() { return storage_.data(); }
  const void* get() const { return storage_.data(); }

  Status decode(Bytes input, const DecodeOptions& options) {
    return type.decode(input, get(), arena, options);
  }
  // Required fields may be missing.
  std::string encoded(bool sort_maps = false) const;
  bool operator==(const AnyMessage& other) const { return type.equal(get(), other.get(), {}); }
  // As after a failure: no field is set and no memory is held.
  bool is_untouched() const { return arena.used() == 0 && *this == AnyMessage(type); }

 private:
  std::vector<unsigned char> storage_;
};

template <class Options = DecodeOptions>
Options partial() {
  Options options;
  options.allow_partial = true;
  return options;
}

inline bool same_status(Status a, Status b) {
  return a.code() == b.code() && a.offset() == b.offset() && a.field_number() == b.field_number();
}

inline std::string text_of(Status status) {
  return std::string(status.message()) + " in " + std::to_string(status.field_number()) + " at " +
         std::to_string(status.offset()) + '\n';
}

// The type's small sample files, and random messages.
std::vector<std::string> sample_messages(const MessageType& type);
// Those of every type, as inputs.
std::vector<std::string> message_seeds();

}  // namespace profwire::fuzz
