# The compiler's default is a 64-bit CPU, so code that misses these flags does not link.
set(cpu_flags -march=rv32imac -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
if(CPU_IN MATCHES "^(c|both)$")
  string(JOIN " " CMAKE_C_FLAGS_INIT ${cpu_flags})
endif()
if(CPU_IN MATCHES "^(cxx|both)$")
  set(CMAKE_CXX_COMPILER riscv64-unknown-elf-g++)
  string(JOIN " " CMAKE_CXX_FLAGS_INIT ${cpu_flags})
endif()
