if(CONFIG_PROFWIRE)
  add_subdirectory(.. profwire)
  # zephyr_interface holds the flags for the board.
  target_link_libraries(profwire-c PRIVATE zephyr_interface)
  zephyr_append_cmake_library(profwire-c)
  zephyr_include_directories(../include)
endif()
