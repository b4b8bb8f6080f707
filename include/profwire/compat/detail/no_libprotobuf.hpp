// The stand-ins and libprotobuf define the same names, so one source file cannot have both. This
// says so in the first error, whichever comes first.
#pragma once

#include <profwire/wire/detail/standard.hpp>

#define PROFWIRE_DETAIL_STAND_INS

#if defined(GOOGLE_PROTOBUF_VERSION) || defined(PROTOBUF_VERSION) || \
    defined(GOOGLE_PROTOBUF_PORT_H__)
#error "profwire's stand-ins cannot share a source file with libprotobuf"
// A compiler goes on after #error, with hundreds more. It stops at a file that it cannot find.
#include <profwire stand-ins or libprotobuf, not both>
#endif

#ifdef __GNUC__
// libprotobuf's headers, and all that protoc generates, name this class of theirs before they use a
// name that the stand-ins have taken. No other code has a reason to.
// clang-format off
// NOLINTNEXTLINE(readability-identifier-naming)
#define RepeatedPtrFieldBase \
  _Pragma("GCC error \"profwire's stand-ins cannot share a source file with libprotobuf\"")
// clang-format on
#endif
