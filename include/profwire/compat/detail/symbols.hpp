// Keeps the stand-ins apart from libprotobuf. They have its names, so one source file cannot
// include both, and the compiler's first error says so. But they have other symbols, so one program
// can.
//
// A class gets an ABI tag. Unlike an inline namespace, the tag lets a program declare the class
// again, and it also enters the symbol of a variable of that type and of a function that returns
// it. Lists, enums and free functions stand in the inline namespace profwire_stand_in, which has
// the tag. Without tags, as under PROFWIRE_PORTABLE, the classes stand there too.
#pragma once

#include <profwire/wire/detail/build.hpp>

#define PROFWIRE_DETAIL_STAND_INS

#if defined(GOOGLE_PROTOBUF_VERSION) || defined(PROTOBUF_VERSION) || \
    defined(GOOGLE_PROTOBUF_PORT_H__)
#error "profwire's stand-ins cannot share a source file with libprotobuf"
// A compiler carries on after #error, and would print hundreds of other errors. A missing file
// stops it.
#include <profwire stand-ins or libprotobuf, not both>
#endif

#ifdef __GNUC__
// This catches libprotobuf being included later. Its headers, and all that protoc generates,
// mention RepeatedPtrFieldBase before they use a name that the stand-ins define. No other code has
// a reason to mention it.
// clang-format off
// NOLINTNEXTLINE(readability-identifier-naming)
#define RepeatedPtrFieldBase \
  _Pragma("GCC error \"profwire's stand-ins cannot share a source file with libprotobuf\"")
// clang-format on
#endif

#if PROFWIRE_DETAIL_BUILTINS
#define PROFWIRE_DETAIL_STAND_IN __attribute__((abi_tag("profwire")))
#define PROFWIRE_DETAIL_BEGIN_CLASSES
#define PROFWIRE_DETAIL_END_CLASSES
#else
#define PROFWIRE_DETAIL_STAND_IN
#define PROFWIRE_DETAIL_BEGIN_CLASSES inline namespace profwire_stand_in {
#define PROFWIRE_DETAIL_END_CLASSES }
#endif

// The tag also holds wherever the namespace is opened again.
namespace google::protobuf {
inline namespace profwire_stand_in PROFWIRE_DETAIL_STAND_IN {}
}  // namespace google::protobuf
