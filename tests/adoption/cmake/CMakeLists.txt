cmake_minimum_required(VERSION 3.16)
project(client CXX)

include(../take_profwire.cmake)

add_executable(count_ops ../count_ops.cpp)
target_link_libraries(count_ops PRIVATE profwire::profwire)

add_executable(print_text EXCLUDE_FROM_ALL ../print_text.cpp)
target_link_libraries(print_text PRIVATE profwire::formats)

add_executable(as_with_protoc EXCLUDE_FROM_ALL ../as_with_protoc.cpp)
target_link_libraries(as_with_protoc PRIVATE profwire::compat)

# In one of the ways, this project builds a libprotobuf of its own.
if(WAY STREQUAL package)
  file(WRITE "${CMAKE_BINARY_DIR}/real/google/protobuf/repeated_field.h" "#error not the stand-in\n")
  add_library(libprotobuf INTERFACE)
  add_library(protobuf::libprotobuf ALIAS libprotobuf)
  target_include_directories(libprotobuf INTERFACE "${CMAKE_BINARY_DIR}/real")
endif()
add_subdirectory(like_litert)
if(NOT WAY STREQUAL package AND (TARGET protobuf::libprotobuf OR TARGET libprotobuf))
  message(FATAL_ERROR "The project around LiteRT would take the stand-ins for libprotobuf")
endif()
