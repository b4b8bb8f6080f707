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
        fixes_parts(!given.part_fix_ups_.empty()),
        has_fix_up(fixes_parts || given.fix_up != nullptr),
        fix([&given](const TreeNode& node, bool is_root, GrowingArena& arena,
                     fuzzing::Random& random) {
          given.fix(node.type, node.message, is_root, arena, random);
        }) {}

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
  bool fixes_parts;  // whether a fix-up may be for a submessage
  bool has_fix_up;
  // Runs the fix-ups of one message.
  std::function<void(const TreeNode& node, bool is_root, GrowingArena&, fuzzing::Random&)> fix;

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
