// A program that compiles with protoc's headers may use names of POSIX's for itself, and may have
// the macros min and max of <windows.h>. See ../misuse/check.sh.
#include <profwire/compat/detail/accessors.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
// NOLINTEND(readability-identifier-naming)

#include "tflite/profiling/proto/profiling_info.pb.h"

// It may also declare a class again.
namespace tflite::profiling {
class OpProfileData;
}
tflite::profiling::OpProfileData is_the_same_class;

// This case shows that the names below would clash.
#ifdef WITH_UNISTD  // error: different kind of
#include <unistd.h>
#endif

int link, open, pause, read, stat;
