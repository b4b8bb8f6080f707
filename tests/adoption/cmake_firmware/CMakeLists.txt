# examples/firmware_c for QEMU's RISC-V board. CPU_IN says where the flags for the CPU are given.
cmake_minimum_required(VERSION 3.16)
project(firmware ${LANGUAGES})

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Werror -Wall -Wstrict-prototypes -Werror=implicit-int -Wpadded)

add_library(cpu INTERFACE)
if(CPU_IN STREQUAL directory)
  add_compile_options(${cpu_flags})
  add_link_options(${cpu_flags})
elseif(CPU_IN STREQUAL target)
  target_compile_options(cpu INTERFACE ${cpu_flags})
  target_link_options(cpu INTERFACE ${cpu_flags})
endif()

include(../take_profwire.cmake)
if(CPU_IN STREQUAL target)
  target_link_libraries(profwire-c PRIVATE cpu)
endif()
if(LIBRARY_ONLY)
  return()
endif()

add_executable(firmware.elf ../firmware_c/main.c)
target_link_libraries(firmware.elf PRIVATE profwire::c cpu)
target_link_options(firmware.elf PRIVATE --crt0=minimal
  LINKER:--defsym=__flash=0x80000000,--defsym=__flash_size=2M
  LINKER:--defsym=__ram=0x80200000,--defsym=__ram_size=2M,--defsym=__stack_size=64K)
