cmake_minimum_required(VERSION 3.16)
project(client CXX)

include(../take_profwire.cmake)

add_executable(count_ops ../count_ops.cpp)
target_link_libraries(count_ops PRIVATE profwire::profwire)

add_executable(print_text EXCLUDE_FROM_ALL ../print_text.cpp)
target_link_libraries(print_text PRIVATE profwire::formats)

add_executable(as_with_protoc EXCLUDE_FROM_ALL ../as_with_protoc.cpp)
target_link_libraries(as_with_protoc PRIVATE profwire::compat)

add_subdirectory(like_litert)
if(TARGET protobuf::libprotobuf OR TARGET libprotobuf)
  message(FATAL_ERROR "The project around LiteRT would take the stand-ins for libprotobuf")
endif()
