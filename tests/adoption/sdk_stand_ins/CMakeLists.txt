# Stands in for the three things of Zephyr's that zephyr/CMakeLists.txt uses.
cmake_minimum_required(VERSION 3.16)
project(zephyr_stand_in C CXX)

add_library(zephyr_interface INTERFACE)
# The program links only if the recorder got these too.
target_compile_options(zephyr_interface INTERFACE -std=c99 -Dprofwire_init=init_for_board)

add_executable(record ../record.c)
target_link_libraries(record PRIVATE zephyr_interface -Wl,--no-as-needed)

function(zephyr_include_directories folder)
  target_include_directories(zephyr_interface INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
endfunction()
function(zephyr_append_cmake_library library)
  target_link_libraries(record PRIVATE ${library})
endfunction()

set(CONFIG_PROFWIRE y)
add_subdirectory("${SOURCE}/zephyr" module)
