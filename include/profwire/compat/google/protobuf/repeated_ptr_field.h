// Stands in for libprotobuf's header of this name. A source file that has already included a header
// of libprotobuf's gets the real one, so that it can be built with the same include path.
#pragma once

#if defined(GOOGLE_PROTOBUF_PORT_H__) && defined(__GNUC__) && !defined(PROFWIRE_DETAIL_STAND_INS)
#pragma GCC system_header
#include_next <google/protobuf/repeated_ptr_field.h>
#else
#include <profwire/compat/detail/lists.hpp>
#endif
