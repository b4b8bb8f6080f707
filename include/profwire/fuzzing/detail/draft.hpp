// A message while it is being made or changed: from bytes to a tree, and back within a size bound.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/fix_ups.hpp>
#include <profwire/fuzzing/detail/generator.hpp>
#include <profwire/fuzzing/detail/pruning.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class Draft {
 public:
  // `message` is an empty one of the rules' type.
  Draft(void* message, std::uint64_t seed, const Rules& rules, std::size_t max_size,
        GrowingArena& arena)
      : root(rules.root_of(message)), generator(seed, rules, max_size, arena), rules_(rules) {}

  const Node root;
  Generator generator;

  // Takes what it can from any bytes. Its strings then point into them.
  void salvage(Bytes input) {
    DecodeOptions lenient;
    lenient.allow_partial = true;
    lenient.max_depth = rules_.max_depth;
    input_size_ = input.size();
    if (rules_.decode(input, root.message, generator.arena, lenient).ok()) return;

    if (lenient.max_depth < default_max_depth) lenient.max_depth = default_max_depth;
    const Status status = rules_.decode(input, root.message, generator.arena, lenient);
    if (!status.ok()) {
      const Bytes sound = sound_fields_of({input.data(), status.offset()}, lenient.max_depth);
      static_cast<void>(rules_.decode(sound, root.message, generator.arena, lenient));  // or empty
    }
    repair(root);
  }

  // Makes the message valid, fixed up and no larger than the bound, and returns its size.
  Result<std::size_t> finish() {
    const std::size_t max_size = generator.max_size;
    std::size_t odds = SIZE_MAX;
    for (int halvings_left = 32;;) {
      if (!make_valid()) return Status(StatusCode::too_deep);
      const Result<std::size_t> size = rules_.encoded_size(root);
      if (!size.ok() || *size <= max_size) return size;
      if (odds == 1) return Status(StatusCode::buffer_too_small);
      // Gently at first, as dropping a submessage drops all that it holds.
      const std::size_t by_excess = *size / (*size - max_size) * 2;
      odds = by_excess < odds / 2 ? by_excess : odds / 2;
      if (odds <= 2) odds = --halvings_left != 0 ? 2 : 1;
      thin_out(generator.random, root, {odds, odds});
    }
  }

  // As finish(), but returns the encoded message, which lies in the arena.
  Result<Bytes> finish_as_bytes() {
    // Most mutants fit in a little more than their input took, and then need no counting.
    const std::size_t guess = input_size_ + 512;
    const Result<Bytes> bytes =
        finish_if_it_fits(guess < generator.max_size ? guess : generator.max_size);
    if (bytes.ok()) return bytes;
    const Result<std::size_t> size = finish();
    return size.ok() ? encode(*size) : size.status();
  }

  // The same with no thinning out: it fails if the message takes more than `room` bytes.
  Result<Bytes> finish_if_it_fits(std::size_t room) {
    return make_valid() ? encode(room) : Status(StatusCode::too_deep);
  }

 private:
  // Sets missing required fields, and drops what is too deep or cannot be completed. False if the
  // node itself cannot be.
  bool repair(const Node& node) {
    UnknownFields& unknown = node.unknown_fields();
    if (sound_fields_of(unknown.bytes(), node.depth_left).size() != unknown.bytes().size())
      unknown.clear();
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      if (field.required && place.size() == 0 && place.is_in_reach()) generator.put_new(place);
      if (field.levels_to_value() == 0) continue;
      place.erase_if([&](std::size_t index) {
        return !place.is_in_reach() || (place.holds_messages() && !repair(place.child_at(index)));
      });
      if (field.required && place.size() == 0) return false;
    }
    return true;
  }

  bool make_valid() {
    if (rules_.has_required && !repair(root)) return false;
    if (rules_.has_fix_up()) fix_up(rules_, root, generator.arena, generator.random.bits());
    return true;
  }

  Result<Bytes> encode(std::size_t room) const {
    auto* const buffer = static_cast<std::uint8_t*>(generator.arena.allocate(room + 1));
    if (buffer == nullptr) abort_for_memory();
    const Result<std::size_t> size = rules_.encode(root.message, {buffer, room});
    return size.ok() ? Result<Bytes>({buffer, *size}) : size.status();
  }

  const Rules& rules_;
  std::size_t input_size_ = 0;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
