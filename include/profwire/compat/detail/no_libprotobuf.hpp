// The stand-ins and libprotobuf define the same names, so one source file cannot include both. This
// header makes the compiler's first error say so, whichever of the two is included first.
#pragma once

#include <profwire/wire/detail/standard.hpp>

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
