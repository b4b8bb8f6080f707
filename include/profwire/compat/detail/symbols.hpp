// The stand-ins have protoc's names in the source, but other symbols, so that a linker never takes
// one for the other.
//
// A class gets an ABI tag. Unlike an inline namespace, the tag lets a program declare the class
// again, and it also enters the symbol of a variable of that type and of a function that returns
// it. Lists, enums and free functions stand in the inline namespace profwire_stand_in, which has
// the tag. Without tags, as under PROFWIRE_PORTABLE, the classes stand there too.
#pragma once

#include <profwire/wire/detail/build.hpp>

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
