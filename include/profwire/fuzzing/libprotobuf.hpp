// Fuzzing code that takes protoc's classes. It is for programs that link libprotobuf, and no other
// header of ours includes it. It lets PROFWIRE_FUZZ take such a class, and it has the macros and
// post-processors of libprotobuf-mutator, so that it can stand in for that library's
// libfuzzer_macro.h.
//
// Required fields that a file lacks get their defaults. Groups and extensions are unknown fields:
// they are kept, but never made or mutated. An Any may hold any type in the program, but one
// outside the message's .proto file and its imports must be named in a seed or a dictionary. The
// lite runtime has no descriptors, and is not supported.
#pragma once

#include <profwire/fuzzing.hpp>

#include <functional>
#include <utility>

#include <profwire/fuzzing/detail/protoc_classes.hpp>

// libfuzzer_macro.h includes these, and harnesses rely on that.
#include <google/protobuf/any.pb.h>
#include <google/protobuf/util/message_differencer.h>

// `parameter` is that of the body, such as `const acme::Job& job`. The corpus of the first two is
// in text format. All three give an enum only its listed values, and a proto2 string any bytes.
#define DEFINE_PROTO_FUZZER(parameter) DEFINE_TEXT_PROTO_FUZZER(parameter)
#define DEFINE_TEXT_PROTO_FUZZER(parameter) PROFWIRE_DETAIL_PROTO_FUZZER(true, parameter)
#define DEFINE_BINARY_PROTO_FUZZER(parameter) PROFWIRE_DETAIL_PROTO_FUZZER(false, parameter)

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): the names are the peer's
#define PROFWIRE_DETAIL_PROTO_FUZZER(has_text_files, parameter)                         \
  [[maybe_unused]] static inline void TestOneProtoInput(parameter);                     \
  using FuzzerProtoType =                                                               \
      decltype(::profwire::detail::mutation::class_taken_by(TestOneProtoInput));        \
  using PostProcessorRegistration =                                                     \
      ::protobuf_mutator::libfuzzer::PostProcessorRegistration<FuzzerProtoType>;        \
  [[maybe_unused]] static inline void profwire_fuzz_body(FuzzerProtoType& pw_message) { \
    TestOneProtoInput(pw_message);                                                      \
  }                                                                                     \
  static ::profwire::fuzzing::Options<FuzzerProtoType> profwire_fuzz_options() {        \
    return ::profwire::detail::mutation::options_like_the_peers<FuzzerProtoType>();     \
  }                                                                                     \
  using ProfwireHarness =                                                               \
      ::profwire::detail::mutation::ClassHarness<FuzzerProtoType, has_text_files>;      \
  PROFWIRE_DETAIL_FUZZ_HOOKS                                                            \
  static void TestOneProtoInput(parameter)

namespace protobuf_mutator {
namespace protobuf = ::google::protobuf;
namespace libfuzzer {
// The inner namespace keeps these apart from libprotobuf-mutator's own, if that is still linked.
inline namespace profwire_stand_in {

// From now on, `callback` is called for each message of this type, from the leaves up and inside an
// Any too: once after each mutation, and once for an input that the mutator did not just make.
inline void RegisterPostProcessor(
    const protobuf::Descriptor* type,
    std::function<void(protobuf::Message* message, unsigned seed)> callback) {
  profwire::detail::mutation::post_processors().push_back({type, std::move(callback)});
}

template <class Class>
struct PostProcessorRegistration {
  PostProcessorRegistration(const std::function<void(Class* message, unsigned seed)>& callback) {
    RegisterPostProcessor(Class::descriptor(),
                          [callback](protobuf::Message* message, unsigned seed) {
                            callback(static_cast<Class*>(message), seed);
                          });
  }
};

}  // namespace profwire_stand_in
}  // namespace libfuzzer
}  // namespace protobuf_mutator
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
