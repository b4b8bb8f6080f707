// A message's type and its fuzzing::Options, with the type erased so that the mutator is compiled
// once for all messages. It decodes and encodes with the table engine in every build, which gives
// the same results as the fast engine and compiles in a fraction of the time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/fuzzing/detail/binding.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/fuzzing/options.hpp>

#if PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#endif

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::mutation {

// A Config points into the options that it was made from, so those must outlive it.
struct Config {
  // For a declared struct.
  template <class Message>
  explicit Config(const fuzzing::Options<Message>& given)
      : Config(given, Binding<Message>::type()) {
    static_assert(is_message<Message>,
                  "This takes a declared struct. Only a harness takes a class");
    fixes_parts = !given.part_fix_ups_.empty();
    has_fix_up = fixes_parts || given.fix_up != nullptr;
    options = &given;
    fix = fuzzing::Options<Message>::fix;
  }

  // For any type, with no fix-ups.
  template <class Message>
  Config(const fuzzing::Options<Message>& given, const RootType& root)
      : type(&root.descriptor),
        has_required(root.reaches_required),
        max_depth(given.max_depth),
        add_unknown_fields(given.add_unknown_fields),
        raw_proto2_strings(given.raw_proto2_strings),
        unlisted_enum_numbers(given.unlisted_enum_numbers),
        added_types{given.any_types_.data(), given.any_types_.size()},
        related_types(root.related),
        find_type(root.find),
        byte_mutator(given.byte_mutator != nullptr ? &given.byte_mutator : nullptr) {}

  const MessageDescriptor* type;
  bool has_required;
  std::uint32_t max_depth;
  bool add_unknown_fields;
  bool raw_proto2_strings;
  bool unlisted_enum_numbers;
  // What a google.protobuf.Any can hold: see Options::add_any_type and RootType.
  TypeList added_types;
  TypeList related_types;
  const MessageDescriptor* (*find_type)(Str full_name);
  // The user's byte mutator is preferred to libFuzzer's. Either may be null.
  const std::function<std::size_t(std::uint8_t*, std::size_t, std::size_t)>* byte_mutator;
  std::size_t (*libfuzzer_mutate)(std::uint8_t*, std::size_t, std::size_t) = nullptr;
  bool favours_references = true;
  int max_attempts = 8;      // at an edit that changes the message
  bool fixes_parts = false;  // whether a fix-up may be for a submessage
  bool has_fix_up = false;
  // Runs the fix-ups of one message, and takes `options` first.
  const void* options = nullptr;
  void (*fix)(const void*, const MessageDescriptor*, void* message, bool is_root, GrowingArena&,
              fuzzing::Random&) = nullptr;

  bool can_mutate_bytes() const { return byte_mutator != nullptr || libfuzzer_mutate != nullptr; }
  std::size_t mutate_bytes(std::uint8_t* data, std::size_t size, std::size_t max_size) const {
    size = byte_mutator != nullptr ? (*byte_mutator)(data, size, max_size)
                                   : libfuzzer_mutate(data, size, max_size);
#if PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer)
    // libFuzzer is built without MSan, which therefore does not know what it has written.
    __msan_unpoison(&size, sizeof size);
    __msan_unpoison(data, size < max_size ? size : max_size);
#endif
    return size;
  }

  TreeNode root_of(void* message) const { return {message, type, max_depth}; }
  TreeNode new_root(GrowingArena& arena) const { return root_of(create(*type, arena)); }

  Status decode(Bytes input, void* message, Arena& arena,
                const DecodeOptions& codec_options) const {
    return decode_as(*type, input, message, arena, codec_options);
  }
  static Result<std::size_t> encoded_size(const TreeNode& node) {
    EncodeOptions codec_options;
    codec_options.max_depth = node.depth_left;
    return table::count_bytes(node.type->table, encode_features, node.message, codec_options);
  }
  Result<std::size_t> encode(const void* message, MutableBytes output) const {
    EncodeOptions codec_options;
    codec_options.max_depth = max_depth;
    return table::write_to(output, type->table, encode_features, message, codec_options);
  }

 private:
  static constexpr const table::EncodeFeatures& encode_features =
      table::encode_features<feature::all>;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNTRACED
