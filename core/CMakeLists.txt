cmake_minimum_required(VERSION 3.20)
project(anonattest LANGUAGES C)

# src/config.h explains each switch.
set(ANONATTEST_FIELD word32 CACHE STRING "Field back end: word32 or simd128")
set(ANONATTEST_MULTIPLES compact CACHE STRING "Strategy for multiples: compact or tables")
set(ANONATTEST_ACCELERATOR none CACHE STRING "Hardware for word32: none, engine or pka")
option(ANONATTEST_ASSEMBLY "Use assembly kernels on Cortex-M0+ and Cortex-M4" ON)
option(ANONATTEST_SPECIAL_REDUCTION "word32: reduce with the shape of the prime" OFF)
option(ANONATTEST_GT_TWO_TABLES "Powers in GT in the least RAM" OFF)
option(ANONATTEST_SHA256_ONLY "Leave out the other hashes" OFF)
option(ANONATTEST_CHECKED "Track and assert the bounds of the field (for tests)" OFF)
option(ANONATTEST_VALGRIND "Tell valgrind of each declassification (for tests)" OFF)
option(ANONATTEST_BUILD_TESTS "Build the test programs" OFF)

if(NOT ANONATTEST_FIELD MATCHES "^(word32|simd128)$")
  message(FATAL_ERROR "ANONATTEST_FIELD is '${ANONATTEST_FIELD}': choose word32 or simd128")
endif()
if(NOT ANONATTEST_MULTIPLES MATCHES "^(compact|tables)$")
  message(FATAL_ERROR "ANONATTEST_MULTIPLES is '${ANONATTEST_MULTIPLES}': choose compact or tables")
endif()
if(NOT ANONATTEST_ACCELERATOR MATCHES "^(none|engine|pka)$")
  message(FATAL_ERROR "ANONATTEST_ACCELERATOR is '${ANONATTEST_ACCELERATOR}': choose none, engine or pka")
endif()
if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()

# What it takes to compile the sources, for the library and for programs that include them.
add_library(anonattest_sources INTERFACE)
target_include_directories(anonattest_sources INTERFACE include src)
target_compile_features(anonattest_sources INTERFACE c_std_11)
target_compile_options(anonattest_sources INTERFACE
  -Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
set(switches)
foreach(choice FIELD MULTIPLES ACCELERATOR)
  string(TOUPPER "ANONATTEST_${choice}_${ANONATTEST_${choice}}" switch)
  list(APPEND switches ${switch})
endforeach()
foreach(switch ASSEMBLY SPECIAL_REDUCTION GT_TWO_TABLES SHA256_ONLY CHECKED VALGRIND)
  if(ANONATTEST_${switch})
    list(APPEND switches ANONATTEST_${switch})
  endif()
endforeach()
target_compile_definitions(anonattest_sources INTERFACE ${switches})

add_library(anonattest STATIC
  src/fp256bn.c src/daa_fp256bn.c src/bls12_381.c src/daa_bls12_381.c
  src/ca/ca.c src/ca/signed_file.c src/hash/sha2.c src/util/memory.c)
if(ANONATTEST_ASSEMBLY AND NOT EMSCRIPTEN)
  # As a C source, it is given the flags that name the processor, wherever they were set.
  set_source_files_properties(src/field/kernels/assembly.S PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
  target_sources(anonattest PRIVATE src/field/kernels/assembly.S)
endif()
target_include_directories(anonattest PUBLIC include)
target_link_libraries(anonattest PRIVATE anonattest_sources)

include(GNUInstallDirs)
install(TARGETS anonattest ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/anonattest DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(ANONATTEST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
