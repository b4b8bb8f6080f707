// The edit that goes inside a google.protobuf.Any, whose message is held as bytes.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/generator.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// In mutator.hpp.
inline Result<std::size_t> mutate(const Config& config, Bytes input, MutableBytes output,
                                  std::uint64_t seed, GrowingArena& arena,
                                  std::size_t trim_above = SIZE_MAX);

// The type that a URL or a bare name stands for, or null.
inline const MessageDescriptor* type_at(const Config& config, Str url) {
  std::size_t start = url.size();
  while (start != 0 && url.data()[start - 1] != '/') --start;
  const Str name = TextMaker::slice(url, start, url.size());
  for (const TypeList& types : {config.added_types, config.related_types}) {
    for (const MessageDescriptor* type : types) {
      if (compare_text(name_of(*type), name) == 0) return type;
    }
  }
  return config.find_type != nullptr ? config.find_type(name) : nullptr;
}

// Prefers a type that one of the fuzzer's words names, and then one that the user has added.
inline const MessageDescriptor& random_any_type(Generator& generator) {
  const Config& config = generator.config;
  for (int tries = 0; tries != 4; ++tries) {
    const MessageDescriptor* const named = type_at(config, generator.values.fuzzers_word());
    if (named != nullptr) return *named;
  }
  const bool takes_added = config.added_types.size() != 0 && !generator.random.one_in(8);
  return *generator.random.pick(takes_added ? config.added_types : config.related_types);
}

// Mutates the message that an Any holds. One whose type is not known is first given a type, and so
// now and then is any other. Returns false if nothing can be changed. Pre: is_any(*any.type).
inline bool edit_any(const TreeNode& any, Generator& generator, bool must_shrink) {
  if (any.depth_left == 0) return false;
  const FieldRef url{any, &any.type->fields[0]};
  const FieldRef value{any, &any.type->fields[1]};
  Config inner = generator.config;
  inner.type = type_at(inner, is_set(url) ? url.get(0).text : Str());
  inner.has_required = true;
  inner.max_depth = any.depth_left - 1;
  inner.has_fix_up = false;
  inner.max_attempts = 1;  // or those of Anys within Anys would multiply
  Str bytes = is_set(value) ? value.get(0).text : Str();
  if (must_shrink && (inner.type == nullptr || bytes.empty())) return false;
  if (!must_shrink && (inner.type == nullptr || generator.random.one_in(16))) {
    inner.type = &random_any_type(generator);
    bytes = {};
  }

  // The other half of the room is for the rest of the input.
  const std::size_t room =
      must_shrink ? bytes.size() - 1 : (bytes.size() + generator.max_size) / 2 + 1;
  const MutableBytes output(&or_abort(
                                static_cast<std::uint8_t*>(generator.arena.allocate(room + 1))),
                            room);
  const Result<std::size_t> size =
      mutate(inner, {bytes.data(), bytes.size()}, output, generator.random.bits(), generator.arena);
  if (!size.ok()) return false;
  if (bytes.empty()) {
    const TextMaker texts(generator.random, generator.arena);
    url.put(generator.arena, {}, {0, texts.join("type.googleapis.com/", name_of(*inner.type))});
  }
  value.put(generator.arena, {}, {0, make_str(output.data(), *size)});
  return true;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
