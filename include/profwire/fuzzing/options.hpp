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
namespace profwire {
namespace detail::mutation {

struct Config;

}  // namespace detail::mutation

namespace fuzzing {

template <class Message>
struct Options {
  // How many levels may be nested below the message, counted as in DecodeOptions. The default is
  // the most that libprotobuf reads. A harness skips a deeper input.
  std::uint32_t max_depth = 100;
  // Whether to generate unknown fields. An input's unknown fields are kept either way.
  bool add_unknown_fields = false;
  // Whether proto2 strings may get bytes that are not UTF-8, which decode() accepts there.
  bool raw_proto2_strings = false;
  // Whether an open enum may get a number that it does not list.
  bool unlisted_enum_numbers = true;
  // Restores your own invariants in the whole message, after each mutation and after the fix-ups of
  // add_fix_up(). It must leave the message valid, and must change nothing when it is run again on
  // its own result.
  std::function<void(Message& message, GrowingArena& arena)> fix_up;
  // Mutates the bytes of single strings and numbers, as LLVMFuzzerMutate does, and is called with a
  // size of 0 to ask for a dictionary word. A PROFWIRE_FUZZ harness uses LLVMFuzzerMutate if this
  // is not set. So do libfuzzer_mutate() and libfuzzer_cross_over().
  std::function<std::size_t(std::uint8_t* data, std::size_t size, std::size_t max_size)>
      byte_mutator;

  // Adds a fix-up that runs on every message of the type `Part`, at any depth. `function` is a
  // callable void(Part&, GrowingArena&, Random&), and must keep to the same rules as fix_up. A
  // message's fix-ups run after those of its submessages, in the order in which they were added.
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

  // Lets the mutator go inside a google.protobuf.Any that holds this declared struct, and put one
  // there. The message's own parts need no such call, nor do protoc's classes.
  template <class Packed>
  void add_any_type() {
    any_types_.push_back(&detail::descriptor_of<Packed>());
  }

 private:
  friend struct detail::mutation::Config;

  struct PartFixUp {
    const detail::MessageDescriptor* type;
    std::function<void(void* part, GrowingArena& arena, Random& random)> call;
  };

  // Runs every fix-up that is for this one message of the tree. `options` is an Options.
  static void fix(const void* options, const detail::MessageDescriptor* type, void* message,
                  bool is_root, GrowingArena& arena, Random& random) {
    const Options& self = *static_cast<const Options*>(options);
    for (const PartFixUp& part : self.part_fix_ups_) {
      if (part.type == type) part.call(message, arena, random);
    }
    if (is_root && self.fix_up != nullptr) self.fix_up(*static_cast<Message*>(message), arena);
  }

  std::vector<PartFixUp> part_fix_ups_;
  std::vector<const detail::MessageDescriptor*> any_types_;
};

}  // namespace fuzzing
}  // namespace profwire
PROFWIRE_DETAIL_END_UNTRACED
