// The stand-ins' folder is on the include path, and so is libprotobuf. A file may use either, but
// not both. See ../misuse/check.sh.
#ifdef STAND_INS_FIRST  // error: stand-ins cannot share a source file with libprotobuf
#include "tflite/profiling/proto/profiling_info.pb.h"
#endif

#ifdef LIST_FIRST  // error: stand-ins cannot share a source file with libprotobuf
#include "google/protobuf/repeated_field.h"
#endif

#ifdef MAP_FIRST  // error: stand-ins cannot share a source file with libprotobuf
#include "google/protobuf/map.h"
#endif

#include <google/protobuf/struct.pb.h>

#ifdef STAND_INS_LAST  // error: stand-ins cannot share a source file with libprotobuf
#include "caffe2/proto/prof_dag.pb.h"
#endif

#include "google/protobuf/repeated_field.h"

// Only the real list has this.
std::size_t space_used(const google::protobuf::RepeatedField<int>& list) {
  return list.SpaceUsedExcludingSelfLong();
}
