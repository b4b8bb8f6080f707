// The typed shell around the mutator: from bytes to a tree, and back within a size bound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/fuzzing/detail/generator.hpp>
#include <profwire/fuzzing/options.hpp>
#include <profwire/wire/reader.hpp>

namespace profwire::detail::mutation {

// The whole top-level fields that lie before `fault`.
inline Bytes fields_before(Bytes input, std::size_t fault) {
  Reader reader(Bytes(input.data(), fault));
  while (reader.next()) continue;
  return {input.data(), reader.offset()};
}

template <class Message>
EncodeOptions encode_options(const fuzzing::Options<Message>& options) {
  EncodeOptions limits;
  limits.max_depth = options.max_depth;
  return limits;
}

inline namespace PROFWIRE_DETAIL_ENGINE {

template <class Message>
class Draft {
 public:
  Draft(std::uint64_t seed, std::size_t max_size, GrowingArena& arena,
        const fuzzing::Options<Message>& options)
      : generator(seed,
                  {max_size,
                   options.add_unknown_fields,
                   options.raw_proto2_strings,
                   options.byte_mutator},
                  arena),
        options_(options) {}

  Message message;
  Generator generator;

  Node root() { return {&message, &descriptor_of<Message>(), options_.max_depth}; }

  // Takes what it can from any bytes, and points into none of them.
  void salvage(Bytes input) {
    DecodeOptions lenient;
    lenient.allow_partial = true;
    lenient.copy_strings = true;
    if (options_.max_depth > lenient.max_depth) lenient.max_depth = options_.max_depth;
    const Status status = profwire::decode(input, message, generator.arena, lenient);
    if (!status.ok()) {
      const Bytes sound = fields_before(input, status.offset());
      static_cast<void>(profwire::decode(sound, message, generator.arena, lenient));  // or empty
    }
    generator.repair(root());
  }

  // Makes the message valid, fixed up and no larger than the bound, and returns its size.
  Result<std::size_t> finish() {
    const std::size_t max_size = generator.settings.max_size;
    std::size_t odds = SIZE_MAX;
    for (int halvings_left = 32;;) {
      if (!generator.repair(root())) return Status(StatusCode::too_deep);
      if (options_.fix_up != nullptr) options_.fix_up(message, generator.arena);
      const Result<std::size_t> size =
          profwire::encoded_size(message, mutation::encode_options(options_));
      if (!size.ok() || *size <= max_size) return size;
      if (odds == 1) return Status(StatusCode::buffer_too_small);
      // Gently at first, as dropping a submessage drops all that it holds.
      const std::size_t by_excess = *size / (*size - max_size) * 2;
      odds = by_excess < odds / 2 ? by_excess : odds / 2;
      if (odds <= 2) odds = --halvings_left != 0 ? 2 : 1;
      generator.thin_out(root(), odds);
    }
  }

  // As finish(), and then `bytes` holds the message.
  Status finish_as(std::vector<std::uint8_t>& bytes) {
    const Result<std::size_t> size = finish();
    if (!size.ok()) return size.status();
    bytes.resize(*size);
    return profwire::encode(message, bytes, mutation::encode_options(options_)).status();
  }

 private:
  const fuzzing::Options<Message>& options_;
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail::mutation
