// Copies a profile from standard input to standard output, with one field changed. With neither
// macro it copies the bytes alone, which is the size that the other two are measured from.
#include <cstdio>
#include <string>

#if defined(WITH_PROTOC)
#include <tflite_profiling.pb.h>
#elif defined(WITH_STAND_INS)
#include "tflite/profiling/proto/profiling_info.pb.h"
#endif

int main() {
  std::string bytes;
  for (int c = std::getchar(); c != EOF; c = std::getchar()) bytes += static_cast<char>(c);
#if defined(WITH_PROTOC) || defined(WITH_STAND_INS)
  tflite::profiling::BenchmarkProfilingData profile;
  if (!profile.ParseFromString(bytes)) return 1;
  profile.set_model_name("renamed");
  bytes = profile.SerializeAsString();
#ifdef WITH_TEXT
  bytes += profile.DebugString();
#endif
#endif
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 1;
}
