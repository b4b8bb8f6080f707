// The classes under test: protoc's with WITH_PROTOC, and otherwise the stand-ins. Nothing else in
// this folder may know which.
#pragma once

#ifdef WITH_PROTOC
#include <benchmark_result.pb.h>
#include <model_runtime_info.pb.h>
#include <prof_dag.pb.h>
#include <tf_example.pb.h>
#else
#include "caffe2/proto/prof_dag.pb.h"
#include "tensorflow/core/example/example.pb.h"
#include "tensorflow/lite/profiling/proto/profiling_info.pb.h"
#include "tflite/profiling/proto/model_runtime_info.pb.h"
#include "tflite/tools/benchmark/proto/benchmark_result.pb.h"
#endif
#include "google/protobuf/map.h"
#include "google/protobuf/repeated_field.h"

#ifdef WITH_PROTOC
// Makes libprotobuf write every map in key order. It leaves this friend for tests to define.
inline void google::protobuf::internal::MapTestForceDeterministic() {
  io::CodedOutputStream::SetDefaultSerializationDeterministic();
}
#endif

namespace twin {

inline void write_maps_in_key_order() {
#ifdef WITH_PROTOC
  google::protobuf::internal::MapTestForceDeterministic();
#endif
}

// Returns how many fields the message has. Only protoc's classes can tell; with the stand-ins this
// returns `known`, the number that the test visits. So the two outputs differ if the test has left
// a field out.
template <class Message>
int field_count([[maybe_unused]] int known) {
#ifdef WITH_PROTOC
  return Message::descriptor()->field_count();
#else
  return known;
#endif
}

}  // namespace twin
