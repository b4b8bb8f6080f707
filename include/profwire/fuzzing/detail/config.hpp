// A message's type and its fuzzing::Options, with the type erased so that the mutator is compiled
// once for all messages. It decodes and encodes with the table engine in every build, which gives
// the same results as the fast engine and compiles in a fraction of the time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::detail::mutation {

// A Config points into the options that it was made from, so those must outlive it.
struct Config {
  template <class Message>
  explicit Config(const fuzzing::Options<Message>& given)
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
    root_fix_up = [](const void* erased, void* message, GrowingArena& arena) {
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
  // The user's byte mutator is preferred to libFuzzer's. Either may be null.
  const std::function<std::size_t(std::uint8_t*, std::size_t, std::size_t)>* byte_mutator;
  std::size_t (*libfuzzer_mutate)(std::uint8_t*, std::size_t, std::size_t) = nullptr;
  Span<FixUpOfType> fix_ups;
  const void* options;
  // Calls Options::fix_up, given `options`. It is null if that is not set.
  void (*root_fix_up)(const void* options, void* message, GrowingArena& arena) = nullptr;

  bool has_fix_up() const { return root_fix_up != nullptr || fix_ups.size() != 0; }

  bool can_mutate_bytes() const { return byte_mutator != nullptr || libfuzzer_mutate != nullptr; }
  std::size_t mutate_bytes(std::uint8_t* data, std::size_t size, std::size_t max_size) const {
    return byte_mutator != nullptr ? (*byte_mutator)(data, size, max_size)
                                   : libfuzzer_mutate(data, size, max_size);
  }

  TreeNode root_of(void* message) const { return {message, &type, max_depth}; }
  TreeNode new_root(GrowingArena& arena) const { return root_of(create(type, arena)); }

  Status decode(Bytes input, void* message, Arena& arena,
                const DecodeOptions& codec_options) const {
    const table::Root root{type.table, &decode_features};
    return decode_root(root, input, message, arena, codec_options);
  }
  Result<std::size_t> encoded_size(const TreeNode& node) const {
    EncodeOptions codec_options;
    codec_options.max_depth = node.depth_left;
    return table::count_bytes(node.type->table, encode_features, node.message, codec_options);
  }
  Result<std::size_t> encode(const void* message, MutableBytes output) const {
    EncodeOptions codec_options;
    codec_options.max_depth = max_depth;
    return table::write_to(output, type.table, encode_features, message, codec_options);
  }
};

}  // namespace profwire::detail::mutation
