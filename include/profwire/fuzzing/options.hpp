// The last, optional argument of the fuzzing functions. Set members by name: later releases may add
// more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/fields/detail/features.hpp>
#include <profwire/fuzzing/random.hpp>
#include <profwire/hosted/growing_arena.hpp>

namespace profwire {
namespace detail::mutation {

struct FixUpOfType {
  const MessageDescriptor* type;
  std::function<void(void* message, GrowingArena& arena, fuzzing::Random& random)> call;
};

using ByteMutator =
    std::function<std::size_t(std::uint8_t* data, std::size_t size, std::size_t max_size)>;

}  // namespace detail::mutation

namespace fuzzing {

template <class Message>
struct Options {
  // Counted as in DecodeOptions. The default is the most that libprotobuf reads. A harness skips a
  // deeper input.
  std::uint32_t max_depth = 100;
  // Also make up fields that the declaration does not know. Those of an input are kept either way.
  bool add_unknown_fields = false;
  // Also put bytes that are not UTF-8 in proto2 strings, where decode() lets them through.
  bool raw_proto2_strings = false;
  // Restores the invariants of your own, as the last step. It must leave the message valid, and
  // change nothing when it sees its own result again.
  std::function<void(Message& message, GrowingArena& arena)> fix_up;
  // Shares the work of making strings and numbers: size_t(uint8_t* data, size_t size, size_t
  // max_size). Give LLVMFuzzerMutate, which knows the dictionary and what the code under test
  // compared its input with.
  detail::mutation::ByteMutator byte_mutator;

  // Adds a fix-up for each message of the type `Part`, wherever it lies, under the same rules as
  // fix_up. It is a callable void(Part&, GrowingArena&, Random&). A message's fix-ups run after
  // those of its submessages, in the order that they were added.
  template <class Part, class Function>
  void add_fix_up(Function function) {
    static_assert(detail::reaches_message<Message, Part>,
                  "This fix-up would never run: the message holds no part of that type");
    static_assert(std::is_invocable_v<Function&, Part&, GrowingArena&, Random&>,
                  "add_fix_up<Part> takes a callable void(Part&, GrowingArena&, fuzzing::Random&)");
    detail_fix_ups.push_back(
        {&detail::descriptor_of<Part>(),
         [call = std::move(function)](void* part, GrowingArena& arena, Random& random) mutable {
           call(*static_cast<Part*>(part), arena, random);
         }});
  }

  // Not for use. It is public only so that Options stays an aggregate.
  std::vector<detail::mutation::FixUpOfType> detail_fix_ups = {};
};

}  // namespace fuzzing
}  // namespace profwire
