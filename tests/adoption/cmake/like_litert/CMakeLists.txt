# Links by the names that LiteRT's programs use.
profwire_add_litert_targets()

add_executable(like_litert EXCLUDE_FROM_ALL ../../as_with_protoc.cpp)
target_link_libraries(like_litert PRIVATE
  benchmark_result_proto example_proto feature_proto model_runtime_info_proto profiling_info_proto
  libprotobuf protobuf::libprotobuf)
