# Defines the targets that LiteRT's CMake build otherwise makes with protoc and libprotobuf, under
# the same names. Each gives the stand-ins for protoc's headers.
function(profwire_add_litert_targets)
  foreach(schema profiling_info model_runtime_info benchmark_result feature example)
    add_library(${schema}_proto INTERFACE)
    target_link_libraries(${schema}_proto INTERFACE profwire::compat)
  endforeach()

  # An imported target is seen only in this folder and below, so a project around LiteRT can still
  # have the real library. If it already has, LiteRT links that, and uses none of it.
  foreach(name libprotobuf protobuf::libprotobuf)
    if(NOT TARGET ${name})
      add_library(${name} INTERFACE IMPORTED)
      set_target_properties(${name} PROPERTIES INTERFACE_LINK_LIBRARIES profwire::compat)
    endif()
  endforeach()

  # CMake would search an installed package's headers after the real library's.
  get_target_property(is_installed profwire::compat IMPORTED)
  if(is_installed)
    set_target_properties(profwire::compat PROPERTIES IMPORTED_NO_SYSTEM TRUE)
  endif()
endfunction()
