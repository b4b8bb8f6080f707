// Options, the last and optional argument of every fuzzing function. Set its members by name, since
// later releases may add more.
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

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::mutation {

// The members of fuzzing::Options that are the same for every type of message.
struct UntypedOptions {
  // How many levels may be nested below the message, counted as in DecodeOptions. The default is
  // the most that libprotobuf reads. A harness skips a deeper input.
  std::uint32_t max_depth = 100;
  // Whether to generate unknown fields. An input's unknown fields are kept either way.
  bool add_unknown_fields = false;
  // Whether proto2 strings may get bytes that are not UTF-8, which decode() accepts there.
  bool raw_proto2_strings = false;
  // Whether an open enum may get a number that it does not list.
  bool unlisted_enum_numbers = true;
  // Mutates the bytes of single strings and numbers, as LLVMFuzzerMutate does, and is called with a
  // size of 0 to ask for a dictionary word. A harness uses LLVMFuzzerMutate if this is not set.
  std::function<std::size_t(std::uint8_t* data, std::size_t size, std::size_t max_size)>
      byte_mutator;

  // Lets the mutator go inside a google.protobuf.Any that holds this declared struct, and put one
  // there. The message's own parts need no such call, nor do protoc's classes.
  template <class Packed>
  void add_any_type() {
    any_types_.push_back(&descriptor_of<Packed>());
  }

 protected:
  friend struct Config;

  struct PartFixUp {
    const MessageDescriptor* type;
    std::function<void(void* part, GrowingArena& arena, fuzzing::Random& random)> call;
  };

  std::vector<PartFixUp> part_fix_ups_;
  std::vector<const MessageDescriptor*> any_types_;
};

}  // namespace profwire::detail::mutation

namespace profwire::fuzzing {

// A fix-up restores an invariant of yours. Fix-ups run after each mutation, and again before a
// harness's body, so each must leave the message valid and change nothing in its own result. They
// run from the leaves up, in the order in which they were added, with fix_up last, and not inside
// an Any. If they add submessages they all run again, up to eight times.
template <class Message>
struct Options : detail::mutation::UntypedOptions {
  // The fix-up of the whole message. A class has only this one, which runs as a post-processor
  // does.
  std::function<void(Message& message, GrowingArena& arena)> fix_up;

  // Adds a fix-up for every message of the type `Part`, at any depth. `function` is a callable
  // void(Part&, GrowingArena&, Random&). The replay of an input gives it the same random numbers.
  template <class Part, class Function>
  void add_fix_up(Function function) {
    static_assert(detail::is_message<Message>,
                  "For a class, set fix_up or use a PostProcessorRegistration");
    static_assert(detail::reaches_message<Message, Part>,
                  "This fix-up would never run: the message holds no part of that type");
    static_assert(std::is_invocable_v<Function&, Part&, GrowingArena&, Random&>,
                  "add_fix_up<Part> takes a callable void(Part&, GrowingArena&, fuzzing::Random&)");
    part_fix_ups_.push_back(
        {&detail::descriptor_of<Part>(),
         [call = std::move(function)](void* part, GrowingArena& arena, Random& random) mutable {
           call(*static_cast<Part*>(part), arena, random);
         }});
  }
};

}  // namespace profwire::fuzzing
PROFWIRE_DETAIL_END_UNTRACED
