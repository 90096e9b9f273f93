cmake_minimum_required(VERSION 3.20)
project(anonattest LANGUAGES C)

# src/config.h explains each switch.
set(ANONATTEST_FIELD word32 CACHE STRING "Field back end: word32 or simd128")
set(ANONATTEST_MULTIPLES compact CACHE STRING "Strategy for multiples: compact or tables")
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
if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()

# What it takes to compile the sources, for the library and for programs that include them.
add_library(anonattest_sources INTERFACE)
target_include_directories(anonattest_sources INTERFACE include src)
target_compile_features(anonattest_sources INTERFACE c_std_11)
target_compile_options(anonattest_sources INTERFACE
  -Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
string(TOUPPER "ANONATTEST_FIELD_${ANONATTEST_FIELD};ANONATTEST_MULTIPLES_${ANONATTEST_MULTIPLES}" switches)
foreach(switch SPECIAL_REDUCTION GT_TWO_TABLES SHA256_ONLY CHECKED VALGRIND)
  if(ANONATTEST_${switch})
    list(APPEND switches ANONATTEST_${switch})
  endif()
endforeach()
target_compile_definitions(anonattest_sources INTERFACE ${switches})

add_library(anonattest STATIC src/fp256bn.c src/ca/ca.c src/hash/sha2.c src/util/memory.c)
target_include_directories(anonattest PUBLIC include)
target_link_libraries(anonattest PRIVATE anonattest_sources)

include(GNUInstallDirs)
install(TARGETS anonattest ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/anonattest DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(ANONATTEST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
