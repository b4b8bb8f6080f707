# For add_subdirectory and FetchContent: profwire::profwire, ::formats, ::compat and ::c. It is
# also the ESP-IDF component. Meson builds the tool and the tests, and installs.
cmake_minimum_required(VERSION 3.16...4.0)

set(recorder_source "${CMAKE_CURRENT_LIST_DIR}/src/c/recorder.cpp")
# The parent's warnings are for its own code, and may be only for C. GCC objects to those before it
# has read -w, unless -Wp hands that over first.
set(no_warnings -w -Wno-error -Wp,-w)
# With exceptions on, the recorder would need the C++ run time.
set(recorder_options
  -std=c++17 -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections ${no_warnings})

# ESP-IDF reads a component twice, first as a script, which can define no targets. ESP_PLATFORM is
# also set where another component adds this folder, and that one wants the usual targets.
if(ESP_PLATFORM AND COMPONENT_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
  idf_component_register(SRCS "${recorder_source}" INCLUDE_DIRS include)
  set_source_files_properties("${recorder_source}" PROPERTIES COMPILE_OPTIONS "${recorder_options}")
  return()
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(profwire NONE)
  message(FATAL_ERROR "This file is for add_subdirectory and FetchContent. Meson builds the tool:\n"
    "  meson setup build && meson compile -C build\n"
    "See docs/installing.md.")
endif()

# No language is enabled here. One that the parent left out would get a guessed compiler, and none of
# the flags that name the CPU.
add_library(profwire-headers INTERFACE)
add_library(profwire::profwire ALIAS profwire-headers)
target_include_directories(profwire-headers INTERFACE include)
target_compile_features(profwire-headers INTERFACE cxx_std_17)
# GCC 8 keeps <filesystem>, which saving uses, in a library of its own. Bare metal needs none.
if((UNIX OR WIN32) AND CMAKE_CXX_COMPILER_ID MATCHES "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 9)
  target_link_libraries(profwire-headers INTERFACE stdc++fs)
endif()

# As in the installed package, so that the libraries can go into a shared one.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

foreach(language C CXX)
  set(${language}_takes_gcc_options FALSE)
  if(CMAKE_${language}_COMPILER_LOADED AND CMAKE_${language}_COMPILER_ID MATCHES "GNU|Clang"
      AND NOT MSVC)
    set(${language}_takes_gcc_options TRUE)
  endif()
endforeach()

if(cxx_std_17 IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  file(GLOB_RECURSE formats_sources CONFIGURE_DEPENDS src/formats/*.cpp)
  add_library(profwire-formats STATIC EXCLUDE_FROM_ALL ${formats_sources})
  add_library(profwire::formats ALIAS profwire-formats)
  target_include_directories(profwire-formats PRIVATE src)
  target_link_libraries(profwire-formats PUBLIC profwire-headers)
  if(CXX_takes_gcc_options)
    # Whatever the parent asks for, reading and printing floats needs infinities and subnormals.
    target_compile_options(profwire-formats PRIVATE -fno-fast-math ${no_warnings})
  endif()

  add_library(profwire-compat INTERFACE)
  add_library(profwire::compat ALIAS profwire-compat)
  target_include_directories(profwire-compat INTERFACE include/profwire/compat)
  target_link_libraries(profwire-compat INTERFACE profwire-formats)
  include(packaging/profwireLiteRT.cmake)
endif()

# The header stops a build for Arm that has fallen back on the compiler's default CPU.
get_directory_property(parent_options COMPILE_OPTIONS)
if(NOT "${CMAKE_C_FLAGS};${CMAKE_CXX_FLAGS};${parent_options}" MATCHES "=arm(v4|7|9)")
  list(APPEND recorder_options "-include${CMAKE_CURRENT_LIST_DIR}/packaging/require_cpu.h")
endif()

# CMake is told that the recorder is C, and the C compiler that it is C++. So it gets the compiler
# and flags of the C that calls it, and a C program is still linked by the C driver. The exception is
# a project that names its CPU only for C++.
set(cpu_flag "(^| )(-mcpu|-march|--target)")
set(cpu_is_only_for_cxx FALSE)
if(CMAKE_CXX_COMPILER_LOADED AND CMAKE_CXX_FLAGS MATCHES "${cpu_flag}"
    AND NOT CMAKE_C_FLAGS MATCHES "${cpu_flag}")
  set(cpu_is_only_for_cxx TRUE)
endif()
if(C_takes_gcc_options AND NOT cpu_is_only_for_cxx)
  set_source_files_properties("${recorder_source}" PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-xc++;${recorder_options}")
elseif(CXX_takes_gcc_options)
  set_source_files_properties("${recorder_source}" PROPERTIES COMPILE_OPTIONS "${recorder_options}")
elseif(CMAKE_CXX_COMPILER_LOADED)
  set(CMAKE_CXX_STANDARD 17)
else()
  message(STATUS "profwire::c is left out: it needs GCC or Clang for C, or CXX among the languages")
  return()
endif()
add_library(profwire-c STATIC EXCLUDE_FROM_ALL "${recorder_source}")
add_library(profwire::c ALIAS profwire-c)
target_include_directories(profwire-c PUBLIC include)
