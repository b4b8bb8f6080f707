// A message's type and its fuzzing::Options, with the type erased so that the mutator is compiled
// once for all messages. It decodes and encodes with the table engine in every build, which gives
// the same results as the fast engine and compiles in a fraction of the time.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/fuzzing/detail/tree.hpp>
#include <profwire/fuzzing/options.hpp>

#if PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#endif

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::mutation {

using TypeList = Span<const MessageDescriptor*>;

struct Config {
  const UntypedOptions& options;
  const MessageDescriptor* type;
  bool has_required;  // at any depth
  // What a google.protobuf.Any is likely to hold, how to find any other type that the program has,
  // and the types of Options::add_any_type.
  TypeList related_types;
  const MessageDescriptor* (*find_type)(Str full_name) = nullptr;
  TypeList added_types = {options.any_types_.data(), options.any_types_.size()};
  std::uint32_t max_depth = options.max_depth;
  // Calls Options::fix_up, if that is set. It is null if no fix-up of either kind is to run.
  void (*fix_root)(const UntypedOptions&, void* message, GrowingArena&) = nullptr;
  std::size_t (*libfuzzer_mutate)(std::uint8_t*, std::size_t, std::size_t) = nullptr;
  bool favours_references = true;

  bool can_mutate_bytes() const { return libfuzzer_mutate != nullptr || options.byte_mutator; }
  std::size_t mutate_bytes(std::uint8_t* data, std::size_t size, std::size_t max_size) const {
    size = options.byte_mutator ? options.byte_mutator(data, size, max_size)
                                : libfuzzer_mutate(data, size, max_size);
#if PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer)
    // libFuzzer is built without MSan, which therefore does not know what it has written.
    __msan_unpoison(&size, sizeof size);
    __msan_unpoison(data, lesser(size, max_size));
#endif
    return size;
  }

  TreeNode root_of(void* message) const { return {message, type, max_depth}; }
  TreeNode new_root(GrowingArena& arena) const { return root_of(new_message(*type, arena)); }

  // A fix-up may add submessages, which need their own fix-ups. So rounds are repeated until one
  // visits as many messages as the round before. The limit stops fix-ups that add for ever.
  void fix_up(const TreeNode& root, GrowingArena& arena, std::uint64_t seed) const {
    if (!fixes_parts()) return fix_root(options, root.message, arena);
    constexpr int max_rounds = 8;
    fuzzing::Random random(seed);
    std::size_t count_before = 0;
    for (int round = 0; round != max_rounds; ++round) {
      const std::size_t used = arena.used();
      const std::size_t count = fix_parts(root, arena, random);
      fix_root(options, root.message, arena);
      // Equal counts can mislead: the first round may have replaced one message by another, whose
      // fix-up adds submessages in the second. Any allocation in that round earns a third.
      if (count == count_before && (round != 1 || arena.used() == used)) return;
      count_before = count;
    }
  }

  bool fixes_parts() const { return !options.part_fix_ups_.empty(); }

  // Submessages come first, so that a fix-up can rely on them. Returns the number of messages.
  std::size_t fix_parts(const TreeNode& node, GrowingArena& arena, fuzzing::Random& random) const {
    std::size_t count = 1;
    for (const FieldRef& ref : fields_of(node)) {
      for (std::size_t index = 0; index < ref.child_count() && ref.has_room(); ++index)
        count += fix_parts(ref.child_at(index), arena, random);
    }
    for (const auto& part : options.part_fix_ups_) {
      if (part.type == node.type) part.call(node.message, arena, random);
    }
    return count;
  }
};

template <class... Messages>
TypeList descriptors_of(MessageList<Messages...> /*messages*/) {
  static const MessageDescriptor* const all[] = {&descriptor_of<Messages>()...};
  return {all, sizeof...(Messages)};
}

// For a declared struct, with no fix-ups.
template <class Message>
Config config_of(const UntypedOptions& options) {
  static_assert(is_message<Message>, "This takes a declared struct. Only a harness takes a class");
  const TypeList parts = descriptors_of(MessagesWithin<Message>{});
  return {options, &descriptor_of<Message>(), reaches_required<Message>, parts};
}

template <class Message>
Config config_with_fix_ups(const fuzzing::Options<Message>& options) {
  Config config = config_of<Message>(options);
  if (!options.fix_up && !config.fixes_parts()) return config;
  config.fix_root = [](const UntypedOptions& untyped, void* message, GrowingArena& arena) {
    const auto& fix_up = static_cast<const fuzzing::Options<Message>&>(untyped).fix_up;
    if (fix_up) fix_up(*static_cast<Message*>(message), arena);
  };
  return config;
}

inline Result<std::size_t> encoded_size_of(const TreeNode& node) {
  EncodeOptions options;
  options.max_depth = node.depth_left;
  const auto& features = table::encode_features<feature::all>;
  return table::count_bytes(node.type->table, features, node.message, options);
}

// Fails if the message takes more than `capacity` bytes.
inline Result<Bytes> encode_in(GrowingArena& arena, const TreeNode& node, std::size_t capacity) {
  EncodeOptions options;
  options.max_depth = node.depth_left;
  const auto& features = table::encode_features<feature::all>;
  const MutableBytes room = new_bytes(capacity, arena);
  const auto size = table::write_to(room, node.type->table, features, node.message, options);
  return size.ok() ? Result<Bytes>({room.data(), *size}) : size.status();
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNTRACED
