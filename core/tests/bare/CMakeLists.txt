# The probe for other processors. It has no C library, and runs under QEMU's user mode.

set(kernels "${PROJECT_SOURCE_DIR}/src/field/kernels/assembly.S")
set_source_files_properties("${kernels}" TARGET_DIRECTORY probe PROPERTIES
  LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
target_sources(probe PRIVATE main.c runtime.c "${kernels}")
target_link_options(probe PRIVATE -nostdlib -static LINKER:--entry=start,--gc-sections)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_link_libraries(probe PRIVATE gcc)
else()
  target_link_options(probe PRIVATE -fuse-ld=lld)
endif()
