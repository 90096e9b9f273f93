# The programs that the Vitest suites of this folder build and run. See README.md.

if(ANONATTEST_VALGRIND)
  # A compiler with a sysroot of its own does not look where the system keeps valgrind's headers.
  find_path(VALGRIND_HEADERS valgrind/memcheck.h REQUIRED)
  target_compile_options(anonattest_sources INTERFACE "-idirafter${VALGRIND_HEADERS}")
endif()

# Compiling a scheme's unit takes most of the time, so each program links only its own.
add_library(shared_units STATIC ../src/ca/ca.c ../src/ca/signed_file.c ../src/hash/sha2.c ../src/util/memory.c)
target_link_libraries(shared_units PUBLIC anonattest_sources)

# A probe includes its scheme's unit, to reach the static functions. DAA's also serves its C tests.
add_library(daa_unit OBJECT probe/daa/probe.c)
target_link_libraries(daa_unit PUBLIC shared_units)
add_executable(probe probe/probe.c)
add_executable(daa_probe)
target_link_libraries(probe PRIVATE shared_units)
target_link_libraries(daa_probe PRIVATE daa_unit)
foreach(program probe daa_probe)
  if(EMSCRIPTEN)
    set_target_properties(${program} PROPERTIES SUFFIX .wasm)
    target_sources(${program} PRIVATE ../../wasm/src/runtime.c)
    target_link_options(${program} PRIVATE -sEXPORTED_FUNCTIONS=_probe_line,_probe_answer -sINITIAL_MEMORY=8MB
      -sSTACK_SIZE=256KB)
  elseif(NOT CMAKE_CROSSCOMPILING)
    target_sources(${program} PRIVATE probe/main.c)
  endif()
endforeach()
if(EMSCRIPTEN)
  return()
elseif(CMAKE_CROSSCOMPILING)
  set_target_properties(daa_unit daa_probe PROPERTIES EXCLUDE_FROM_ALL ON)
  add_subdirectory(bare)
  return()
endif()

add_library(epid_unit OBJECT ../src/fp256bn.c)
target_link_libraries(epid_unit PUBLIC shared_units)

# The harness and the given sources, which call only the library's public interface.
function(add_test_program name scheme)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} harness/harness.c ${sources})
  target_include_directories(${name} PRIVATE harness)
  target_compile_definitions(${name} PRIVATE VECTORS="${PROJECT_SOURCE_DIR}/../tests/vectors/${scheme}/")
  target_link_libraries(${name} PRIVATE ${scheme}_unit)
endfunction()

foreach(suite api constant_time)
  if(suite STREQUAL api OR ANONATTEST_VALGRIND)
    add_test_program(${suite}_test epid harness/fixtures.c ${suite}/*.c)
    add_test_program(daa_${suite}_test daa harness/daa_fixtures.c ${suite}/daa/*.c)
  endif()
endforeach()
add_test(NAME api COMMAND api_test)
add_test(NAME daa_api COMMAND daa_api_test)
