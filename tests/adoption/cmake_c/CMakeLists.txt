cmake_minimum_required(VERSION 3.16)
project(client ${LANGUAGES})

include(../take_profwire.cmake)

add_executable(record ../record.c)
target_link_libraries(record PRIVATE profwire::c)
# So that the C++ library shows in the program if the link names it.
target_link_options(record PRIVATE -Wl,--no-as-needed)

add_library(plugin SHARED ../record.c)
target_link_libraries(plugin PRIVATE profwire::c)
