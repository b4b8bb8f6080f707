# ESP-IDF first includes a component in a script, where most commands are errors.
macro(idf_component_register)
  cmake_parse_arguments(given "" "" "SRCS;INCLUDE_DIRS" ${ARGN})
  return()
endmacro()

set(ESP_PLATFORM 1)
include("${COMPONENT_DIR}/CMakeLists.txt")
if(NOT EXISTS "${given_SRCS}" OR NOT EXISTS "${COMPONENT_DIR}/${given_INCLUDE_DIRS}/profwire/recorder.h")
  message(FATAL_ERROR "The component registered '${given_SRCS}' and '${given_INCLUDE_DIRS}'")
endif()
