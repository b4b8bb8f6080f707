// Prints a real profile as text, with code that was written for protoc's classes.
#include <iostream>

#include "google/protobuf/repeated_field.h"
#include "tensorflow/lite/profiling/proto/profiling_info.pb.h"

int main() {
  tflite::profiling::BenchmarkProfilingData profile;
  if (!profile.ParseFromIstream(&std::cin)) return 1;
  std::cout << profile.DebugString();
}
