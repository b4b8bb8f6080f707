if(CONFIG_PROFWIRE)
  add_subdirectory(.. profwire)
  # zephyr_interface holds the flags for the board.
  target_link_libraries(profwire-c PRIVATE zephyr_interface)
  # The toolchain's C++ headers need not fit the C library that Zephyr chose.
  target_compile_options(profwire-c PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-nostdinc++>)
  zephyr_append_cmake_library(profwire-c)
  zephyr_include_directories(../include)
endif()
