# Bare-metal GCC with no C library. The including file sets CPU_FAMILY (a start-up file of runtime/),
# CPU_FLAGS, CPU_OPTIMIZE, GCC_PREFIXES and GCC_PACKAGE.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR ${CPU_FAMILY})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

list(TRANSFORM GCC_PREFIXES APPEND -gcc OUTPUT_VARIABLE compilers)
find_program(CMAKE_C_COMPILER NAMES ${compilers})
if(NOT CMAKE_C_COMPILER)
  list(JOIN compilers " or " compilers)
  message(FATAL_ERROR "This board needs ${compilers} on PATH. Debian's package is ${GCC_PACKAGE}")
endif()

set(FIRMWARE_OPTIMIZE "" CACHE STRING "A flag such as -O2, in place of the CPU's usual one")
if(FIRMWARE_OPTIMIZE)
  set(CPU_OPTIMIZE ${FIRMWARE_OPTIMIZE})
endif()

add_compile_options(${CPU_FLAGS} ${CPU_OPTIMIZE} -ffreestanding -ffunction-sections -fdata-sections)
add_link_options(${CPU_FLAGS} -nostdlib LINKER:--gc-sections)
set(CMAKE_C_STANDARD_LIBRARIES -lgcc)
