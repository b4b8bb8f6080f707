# Links by the names that LiteRT's programs use.
profwire_add_litert_targets()
set(schemas
  benchmark_result_proto example_proto feature_proto model_runtime_info_proto profiling_info_proto)
set(libraries libprotobuf protobuf::libprotobuf)

add_executable(like_litert EXCLUDE_FROM_ALL ../../as_with_protoc.cpp)
target_link_libraries(like_litert PRIVATE ${schemas} ${libraries})

# Each of ours is enough by itself.
if(WAY STREQUAL package)
  set(libraries)
endif()
foreach(name IN LISTS schemas libraries)
  get_target_property(linked ${name} INTERFACE_LINK_LIBRARIES)
  if(NOT linked STREQUAL profwire::compat)
    message(FATAL_ERROR "${name} links ${linked}")
  endif()
endforeach()
