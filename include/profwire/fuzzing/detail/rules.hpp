// A message's type and its options with the type erased, so that all of the mutator is compiled
// once. It uses the table engine in every build: that gives the same results as the fast one, and
// costs a harness a fraction of the time to compile.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::detail::mutation {

// It points into the options.
struct Rules {
  template <class Message>
  explicit Rules(const fuzzing::Options<Message>& given)
      : type(descriptor_of<Message>()),
        decode_features(table::decode_features<features_of<Message>>),
        encode_features(table::encode_features<features_of<Message>>),
        has_required(reaches_required<Message>),
        max_depth(given.max_depth),
        add_unknown_fields(given.add_unknown_fields),
        raw_proto2_strings(given.raw_proto2_strings),
        byte_mutator(given.byte_mutator != nullptr ? &given.byte_mutator : nullptr),
        fix_ups{given.detail_fix_ups.data(), given.detail_fix_ups.size()},
        options(&given) {
    if (given.fix_up == nullptr) return;
    last_fix_up = [](const void* erased, void* message, GrowingArena& arena) {
      static_cast<const fuzzing::Options<Message>*>(erased)->fix_up(*static_cast<Message*>(message),
                                                                    arena);
    };
  }

  const MessageDescriptor& type;
  const table::DecodeFeatures& decode_features;
  const table::EncodeFeatures& encode_features;
  bool has_required;
  std::uint32_t max_depth;
  bool add_unknown_fields;
  bool raw_proto2_strings;
  const ByteMutator* byte_mutator;
  std::size_t (*fuzzers_byte_mutator)(std::uint8_t*, std::size_t, std::size_t) = nullptr;
  Span<FixUpOfType> fix_ups;
  const void* options;
  void (*last_fix_up)(const void* options, void* message, GrowingArena& arena) = nullptr;

  bool has_fix_up() const { return last_fix_up != nullptr || fix_ups.size() != 0; }

  bool can_mutate_bytes() const {
    return byte_mutator != nullptr || fuzzers_byte_mutator != nullptr;
  }
  std::size_t mutate_bytes(std::uint8_t* data, std::size_t size, std::size_t room) const {
    return byte_mutator != nullptr ? (*byte_mutator)(data, size, room)
                                   : fuzzers_byte_mutator(data, size, room);
  }

  Node root_of(void* message) const { return {message, &type, max_depth}; }
  Node new_root(GrowingArena& arena) const { return root_of(create(type, arena)); }

  Status decode(Bytes input, void* message, Arena& arena, const DecodeOptions& how) const {
    const table::Root root{type.table, &decode_features};
    return decode_root(root, input, message, arena, how);
  }
  Result<std::size_t> encoded_size(const Node& node) const {
    EncodeOptions how;
    how.max_depth = node.depth_left;
    return table::count_bytes(node.type->table, encode_features, node.message, how);
  }
  Result<std::size_t> encode(const void* message, MutableBytes output) const {
    EncodeOptions how;
    how.max_depth = max_depth;
    return table::write_to(output, type.table, encode_features, message, how);
  }
};

}  // namespace profwire::detail::mutation
